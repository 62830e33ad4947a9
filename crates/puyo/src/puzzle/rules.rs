//! A puzzle on the packed field: playing one pair, and whether that meets the goal.

use super::goal::{Amount, Goal, Kind, Measure};
use super::places::{self, EVERY_PLACE, FULL, PLACEMENTS, Places, UNTURNED};
use super::statement::{MOST_COLORS, Puzzle, Step};
use crate::field::Packed;
use crate::field::packed::{
    Cells, CodeBits, FIRST_COLOR_CODE, NUISANCE_CODE, Round, count, is_empty,
};
use crate::field::plain::{REAL_HEIGHT, REAL_WIDTH};
use crate::game::Color;

/// What would land above these rows is lost.
const COLUMN: u16 = (1 << REAL_HEIGHT) - 1;
const PLACEMENT_BITS: usize = 5;

/// The placements so far, the last in the lowest bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line(u128);

impl Line {
    pub(super) fn placements(self, length: usize) -> Vec<usize> {
        let placement =
            |later: usize| (self.0 >> (PLACEMENT_BITS * later)) as usize % (1 << PLACEMENT_BITS);
        (0..length).rev().map(placement).collect()
    }
}

/// A position of a puzzle.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) field: Packed,
    /// The number of pairs that are placed.
    pub(super) turn: usize,
    /// For a goal that counts from the start: the puyos so far, or a bit for each colour.
    pub(super) total: u8,
    pub(super) line: Line,
}

/// A pair, and the nuisance that drops before it.
pub(super) struct Turn {
    /// For each row of nuisance, the columns that get a puyo.
    nuisance: Vec<Cells>,
    pub(super) pair: [CodeBits; 2],
    pub(super) is_double: bool,
    /// The puyos of each colour in this pair and the later ones.
    pub(super) colors_to_come: [u32; MOST_COLORS],
    /// The nuisance that drops after this pair.
    pub(super) nuisance_to_come: u32,
}

/// Where one puyo of a placement lands: its column, as a mask on the first free cells or on the second.
#[derive(Clone, Copy)]
struct Target {
    first: Cells,
    second: Cells,
}

pub(super) struct Rules {
    pub(super) goal: Goal,
    pub(super) turns: Vec<Turn>,
    /// The codes of the puzzle's colours, and then some that no puyo has.
    pub(super) codes: [CodeBits; MOST_COLORS],
    /// The place in `codes` of the colour that the goal names, if it names one.
    pub(super) goal_color: usize,
    pub(super) start: Node,
    nuisance: CodeBits,
    targets: [[Target; 2]; PLACEMENTS],
}

fn columns(is_member: impl Fn(usize) -> bool) -> Cells {
    Cells::from_array(std::array::from_fn(
        |x| if x < REAL_WIDTH && is_member(x) { COLUMN } else { 0 },
    ))
}

impl Rules {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let place_of = |color: Color| puzzle.colors.partition_point(|&other| other < color);
        let codes = std::array::from_fn(|place| CodeBits::new(FIRST_COLOR_CODE + place));

        let mut turns: Vec<Turn> = Vec::new();
        let mut colors_to_come = [0; MOST_COLORS];
        let mut nuisance_to_come = 0;
        for &step in puzzle.steps.iter().rev() {
            match (step, turns.last_mut()) {
                (Step::Pair(pair), _) => {
                    for color in pair {
                        colors_to_come[place_of(color)] += 1;
                    }
                    turns.push(Turn {
                        nuisance: Vec::new(),
                        pair: pair.map(|color| codes[place_of(color)]),
                        is_double: pair[0] == pair[1],
                        colors_to_come,
                        nuisance_to_come,
                    });
                }
                (Step::Nuisance(counts), Some(next_turn)) => {
                    let rows = counts.into_iter().max().unwrap_or(0);
                    next_turn.nuisance.extend((0..rows).map(|row| columns(|x| counts[x] > row)));
                    nuisance_to_come += counts.into_iter().map(u32::from).sum::<u32>();
                }
                // The puzzle is over once the last pair has settled.
                (Step::Nuisance(_), None) => {}
            }
        }
        turns.reverse();

        let target = |(column, is_second): (usize, bool)| Target {
            first: columns(|x| x == column && !is_second),
            second: columns(|x| x == column && is_second),
        };
        let field = Packed::with_colors(&puzzle.field, &puzzle.colors).expect("a real field fits");
        Self {
            goal: puzzle.goal,
            turns,
            codes,
            goal_color: if let Kind::Color(color) = puzzle.goal.kind() {
                place_of(color)
            } else {
                0
            },
            start: Node { field, turn: 0, total: 0, line: Line::default() },
            nuisance: CodeBits::new(NUISANCE_CODE),
            targets: std::array::from_fn(|placement| places::targets(placement).map(target)),
        }
    }

    /// Drops the nuisance that is due, and gives the placements of the pair that follows.
    #[inline(always)]
    pub(super) fn begin_turn(&self, node: &mut Node) -> Places {
        let turn = &self.turns[node.turn];
        for &row in &turn.nuisance {
            node.field.fill((node.field.filled() + Cells::ONE) & row, &self.nuisance);
        }
        let distinct = if turn.is_double { UNTURNED } else { EVERY_PLACE };
        let filled = node.field.filled();
        if is_empty(filled >> (FULL - 1)) {
            return distinct;
        }
        let columns = filled.to_array();
        distinct & places::reachable(std::array::from_fn(|x| columns[x].trailing_ones()))
    }

    /// The position after a placement, and its *score*: 1 if it meets the goal, or where the longest
    /// chain is sought, the length of its own. Otherwise the score is 0.
    #[inline(always)]
    pub(super) fn play(&self, node: &Node, placement: usize) -> (Node, u8) {
        let mut field = node.field;
        let first_free = field.filled() + Cells::ONE;
        let second_free: Cells = first_free << 1;
        for (target, code) in self.targets[placement].iter().zip(&self.turns[node.turn].pair) {
            field.fill(first_free & target.first | second_free & target.second, code);
        }
        let mut total = node.total;
        let mut chain = 0;
        let mut has_met_count = false;
        while let Some(round) = field.next_round() {
            chain += 1;
            if let Goal::Count { measure, amount, of } = self.goal {
                has_met_count |= self.count_round(&field, round, measure, amount, of, &mut total);
            }
            field.remove(round.gone);
        }
        let is_clear = |kind: Kind| is_empty(self.cells_of(&field, kind));
        let score = match self.goal {
            Goal::Longest => chain,
            Goal::Clear(kind) => is_clear(kind).into(),
            Goal::Chain { length, clear } => {
                (length.is_met_by(chain.into()) && clear.is_none_or(is_clear)).into()
            }
            Goal::Count { measure: Measure::TotalColors, amount, .. } => {
                amount.is_met_by(total.count_ones()).into()
            }
            Goal::Count { measure: Measure::TotalPuyos, amount, .. } => {
                amount.is_met_by(total.into()).into()
            }
            Goal::Count { .. } => has_met_count.into(),
        };
        let line = Line(node.line.0 << PLACEMENT_BITS | placement as u128);
        (Node { field, turn: node.turn + 1, total, line }, score)
    }

    #[inline(always)]
    pub(super) fn cells_of(&self, field: &Packed, kind: Kind) -> Cells {
        match kind {
            Kind::All => field.filled(),
            Kind::Colored => field.colored(),
            Kind::Nuisance => field.cells_of(&self.nuisance),
            Kind::Color(_) => field.cells_of(&self.codes[self.goal_color]),
        }
    }

    /// Whether this round alone meets the goal. What counts from the start is added to `total` instead.
    #[inline(always)]
    fn count_round(
        &self,
        field: &Packed,
        round: Round,
        measure: Measure,
        amount: Amount,
        of: Kind,
        total: &mut u8,
    ) -> bool {
        let counted = self.cells_of(field, of);
        let colors = || {
            let mut colors = 0u8;
            for (place, code) in self.codes.iter().enumerate() {
                colors |= u8::from(!is_empty(field.cells_of(code) & round.vanishing)) << place;
            }
            colors
        };
        let mut groups = round.bonds.groups(round.vanishing & counted);
        match measure {
            Measure::Colors => amount.is_met_by(colors().count_ones()),
            Measure::Puyos => amount.is_met_by(count(round.gone & counted)),
            Measure::Groups => amount.is_met_by(groups.count() as u32),
            Measure::Connected => groups.any(|group| amount.is_met_by(count(group))),
            Measure::TotalColors => {
                *total |= colors();
                false
            }
            Measure::TotalPuyos => {
                *total = total.saturating_add(count(round.gone & counted) as u8);
                false
            }
        }
    }
}
