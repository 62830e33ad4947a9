//! Domineering's counting lemma for Left, in the steps and the words of `docs/cgt-proofs.md`.
//!
//! A vertical pair of squares is known by its top square. Every step goes through the board row by
//! row, and takes each thing that still fits.

use crate::cgt::grid::{Cell, EAST, Grid, NORTH, SOUTH, Step, WEST};
use crate::cgt::margins::Margins;
use crate::cgt::term::Integer;

/// What a square is set aside for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Filled,
    Spare,
    /// With the gain of the block's outer column, as a domino.
    Block(i32),
    Safe,
    Domino,
    Shift,
    /// The third square of a fork.
    Prong,
}

struct Plan {
    uses: Grid<Use>,
    weights: Grid<i32>,
}

pub(super) fn margins(grid: &Grid) -> Margins {
    let uses = grid.map(|letter| if letter == b'.' { Use::Spare } else { Use::Filled });
    let weights = weights(grid);
    let total_weight: i32 = grid.cells().filter_map(|cell| weights.get(cell)).sum();
    let mut plan = Plan { uses, weights };
    let blocks = plan.place_blocks(WEST) + plan.place_blocks(EAST);
    let safe = plan.place_safe_dominoes();
    let mut dominoes = plan.place_pairs(Use::Domino, |_, _| true);
    let shifts = plan.place_shifts(&safe);

    let forks = plan.place_forks(&dominoes);
    dominoes.retain(|top| !forks.contains(top));
    let lesser_prong =
        |&top: &Cell| plan.raised_weight(top).min(plan.raised_weight(top + SOUTH + SOUTH));
    let from_forks: i32 = forks.iter().map(lesser_prong).sum();

    let mut lone = vec![8; blocks];
    let mut linked = Vec::new();
    lone.extend(shifts.into_iter().map(|cell| plan.raised_weight(cell)));
    for top in dominoes {
        let is_linked =
            [top, top + SOUTH].into_iter().any(|cell| plan.beside(cell).contains(&Use::Domino));
        let items = if is_linked { &mut linked } else { &mut lone };
        items.push(plan.gain_of_domino(top));
    }
    linked.sort_unstable_by(|one, other| other.cmp(one));

    let second = gain_in_turn(&lone, &linked, 1);
    let mut first = gain_in_turn(&lone, &linked, 0);
    if let [best, others @ ..] = &linked[..] {
        first = first.max(best + gain_in_turn(&lone, others, 1));
    }
    let sure_moves = (safe.len() + forks.len()) as i32;
    let margin =
        |gain: i32| Integer::from(sure_moves - (total_weight - from_forks - gain).div_euclid(2));
    Margins { second: Some(margin(second)), first: Some(margin(first) - 1) }
}

/// Left's gain from every third linked item, and from every second lone one after the first `skipped`.
/// `linked` has the greatest gains first.
fn gain_in_turn(lone: &[i32], linked: &[i32], skipped: usize) -> i32 {
    let (threes, left_over) = linked.as_chunks::<3>();
    let mut lone = lone.to_vec();
    lone.extend(left_over.first());
    lone.sort_unstable_by(|one, other| other.cmp(one));
    let from_lone: i32 = lone.iter().skip(skipped).step_by(2).sum();
    let from_linked: i32 = threes.iter().map(|three| three[2]).sum();
    from_lone + from_linked
}

/// 1 1 1 1 along a run of even length, and 0 2 0 2 0 along one of odd length.
fn weights(grid: &Grid) -> Grid<i32> {
    let mut weights = grid.map(|_| 0);
    for start in grid.cells().filter(|&cell| grid.at(cell) == b'.' && grid.at(cell + WEST) != b'.')
    {
        let place = |offset: i32| Cell { column: start.column + offset, ..start };
        let length = (0..).take_while(|&offset| grid.at(place(offset)) == b'.').count() as i32;
        for offset in 0..length {
            weights.set(place(offset), if length % 2 == 0 { 1 } else { offset % 2 * 2 });
        }
    }
    weights
}

impl Plan {
    fn at(&self, cell: Cell) -> Use {
        self.uses.get(cell).unwrap_or(Use::Filled)
    }

    fn weight(&self, cell: Cell) -> i32 {
        self.weights.get(cell).unwrap_or(0)
    }

    fn beside(&self, cell: Cell) -> [Use; 2] {
        [self.at(cell + WEST), self.at(cell + EAST)]
    }

    fn is_sheltered(&self, cell: Cell) -> bool {
        self.at(cell) != Use::Filled && self.beside(cell) == [Use::Filled; 2]
    }

    /// Places the blocks that have a wall on this side, and counts them.
    fn place_blocks(&mut self, wall: Step) -> usize {
        let mut count = 0;
        for top in self.uses.cells() {
            let fits = |outer: Cell| {
                self.at(outer) == Use::Spare
                    && self.at(outer + wall) == Use::Filled
                    && self.at(outer - wall) == Use::Spare
                    && !matches!(self.at(outer - wall - wall), Use::Block(_))
            };
            if fits(top) && fits(top + SOUTH) {
                let outer_gain = 2 + self.weight(top) + self.weight(top + SOUTH);
                for cell in [top, top - wall, top + SOUTH, top + SOUTH - wall] {
                    self.uses.set(cell, Use::Block(outer_gain));
                }
                count += 1;
            }
        }
        count
    }

    /// Places pairs on spare squares that `suit` them.
    fn place_pairs(&mut self, kind: Use, suit: impl Fn(&Self, Cell) -> bool) -> Vec<Cell> {
        let mut tops = Vec::new();
        for top in self.uses.cells() {
            if [top, top + SOUTH]
                .into_iter()
                .all(|cell| self.at(cell) == Use::Spare && suit(self, cell))
            {
                self.uses.set(top, kind);
                self.uses.set(top + SOUTH, kind);
                tops.push(top);
            }
        }
        tops
    }

    fn place_safe_dominoes(&mut self) -> Vec<Cell> {
        // A stretch of sheltered squares with no spare square below it is packed from the bottom.
        // So where it is odd, its top square is passed over.
        self.place_pairs(Use::Safe, |plan, cell| {
            if !plan.is_sheltered(cell) || plan.is_sheltered(cell + NORTH) {
                return plan.is_sheltered(cell);
            }
            let mut below = cell;
            while plan.is_sheltered(below) {
                below = below + SOUTH;
            }
            plan.at(below) == Use::Spare || (below.row - cell.row) % 2 == 0
        })
    }

    /// At most one for each safe domino: above it if that fits, or else below it.
    fn place_shifts(&mut self, safe: &[Cell]) -> Vec<Cell> {
        let above = self.place_shifts_among(safe.iter().map(|&top| top + NORTH).collect());
        let unshifted = safe.iter().filter(|&&top| !above.contains(&(top + NORTH)));
        let below = self.place_shifts_among(unshifted.map(|&top| top + SOUTH + SOUTH).collect());
        [above, below].concat()
    }

    fn place_shifts_among(&mut self, mut candidates: Vec<Cell>) -> Vec<Cell> {
        candidates.retain(|&cell| self.weight(cell) > 0);
        self.place_singles(Use::Shift, candidates)
    }

    /// Gives the tops of the dominoes that become forks.
    fn place_forks(&mut self, dominoes: &[Cell]) -> Vec<Cell> {
        let suits = |&&top: &&Cell| self.is_clear(top) && self.is_sheltered(top + SOUTH);
        let candidates = dominoes.iter().filter(suits).map(|&top| top + SOUTH + SOUTH).collect();
        let prongs = self.place_singles(Use::Prong, candidates);
        prongs.into_iter().map(|prong| prong + NORTH + NORTH).collect()
    }

    /// Whether nothing is set aside beside a square.
    fn is_clear(&self, cell: Cell) -> bool {
        self.beside(cell).iter().all(|&other| other == Use::Spare || other == Use::Filled)
    }

    /// Takes the candidates that are spare and clear, and have no other such just to their west.
    fn place_singles(&mut self, kind: Use, mut candidates: Vec<Cell>) -> Vec<Cell> {
        candidates.retain(|&cell| self.at(cell) == Use::Spare && self.is_clear(cell));
        let mut placed = candidates.clone();
        placed.retain(|&cell| !candidates.contains(&(cell + WEST)));
        for &cell in &placed {
            self.uses.set(cell, kind);
        }
        placed
    }

    /// The weight of an item's square, with that of a spare neighbour at the end of its run.
    fn raised_weight(&self, cell: Cell) -> i32 {
        let is_dead_end = |side: Step| {
            self.at(cell + side) == Use::Spare && self.at(cell + side + side) == Use::Filled
        };
        if is_dead_end(WEST) || is_dead_end(EAST) { 2 } else { self.weight(cell) }
    }

    fn gain_of_domino(&self, top: Cell) -> i32 {
        let mut gain = 2 + self.raised_weight(top) + self.raised_weight(top + SOUTH);
        for neighbour in [self.beside(top), self.beside(top + SOUTH)].as_flattened() {
            if let Use::Block(outer_gain) = *neighbour {
                gain = gain.min(outer_gain);
            }
        }
        gain
    }
}
