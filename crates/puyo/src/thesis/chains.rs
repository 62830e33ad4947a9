//! Conjecture 5.1: the vertical pairs that a chain at width 2 leaves behind, or uses up.
//!
//! The search runs backwards from the settled field. It inserts one group at a time, each of its
//! own colour, so that every later group is broken; the last must be within reach of a falling
//! pair. All other cells are *survivors*, in endless columns, and get their colours at the end.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use hissho_job::Job;
use hissho_text::Fault;
use serde::Serialize;

use crate::field::Field;
use crate::game::{Color, within};
use crate::player::planes::{Frame, bits_needed};

const LONGEST: usize = 12;
const LARGEST_GROUP: usize = 6;
const ROWS: u32 = u64::BITS;

/// What to ask of a chain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChainGoal {
    /// The most runs of the settled field that hold two cells which the chain brought together.
    #[default]
    MostLeft,
    /// The fewest runs of two or more, as the chain begins, among the puyos that vanish.
    FewestUsed,
}

/// Which chains to search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ChainOptions {
    /// What to optimise.
    pub goal: ChainGoal,
    /// The most puyos in a group, from 4 to 6; 4 by default.
    pub largest_group: Option<u32>,
    /// The most shapes kept for each length; 30,000 by default.
    pub beam: Option<u32>,
}

/// A chain at width 2 with one group in each round, set off by a pair of two colours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ChainShape {
    /// The vertical pairs that it leaves, or uses.
    pub pairs: u32,
    /// No chain within the options does better. Otherwise the beam dropped some shapes.
    pub optimal: bool,
    /// The field just after the pair has landed, upright, on top of one column.
    pub field: String,
}

/// Rows of the left and right column.
type Cells = [u64; 2];

/// The groups, from the last to vanish.
#[derive(Clone)]
struct Shape(ArrayVec<Cells, LONGEST>);

fn top(rows: u64) -> u32 {
    ROWS - rows.leading_zeros()
}

fn below(row: u32) -> u64 {
    !u64::MAX.unbounded_shl(row)
}

fn has_group([left, right]: Cells) -> bool {
    let frame = Frame::<u128>::new(2, ROWS as usize - bits_needed(1, 0));
    frame.vanishing(u128::from(left) | u128::from(right) << ROWS) != 0
}

/// Every connected set of 4 to `largest` cells whose lowest row is 0.
fn group_shapes(largest: usize) -> Vec<Cells> {
    let is_connected = |cells: Cells| {
        let grow = |[left, right]: Cells, _| {
            [
                (left | left << 1 | left >> 1 | right) & cells[0],
                (right | right << 1 | right >> 1 | left) & cells[1],
            ]
        };
        (0..largest).fold([cells[0] & 1, cells[1] & 1], grow) == cells
    };
    let all = (0..1 << largest).flat_map(|left| (0..1 << largest).map(move |right| [left, right]));
    let size = |[left, right]: Cells| (left.count_ones() + right.count_ones()) as usize;
    all.filter(|&cells| (4..=largest).contains(&size(cells)) && is_connected(cells)).collect()
}

/// The survivors that pair up with the survivor before them, in a column with these groups.
fn upper_partners(marked: u64, height: u32) -> u64 {
    let (mut candidates, mut partners) = (marked << 1 & !marked & below(height), 0u64);
    while candidates != 0 {
        let row = candidates.trailing_zeros();
        let lower = top(!marked & below(row));
        // A run of three would count only once.
        if lower == 0 || partners >> (lower - 1) & 1 == 0 {
            partners |= 1 << row;
        }
        candidates &= candidates - 1;
    }
    partners
}

impl Shape {
    fn marked(&self) -> Cells {
        self.0.iter().fold([0; 2], |all, group| [all[0] | group[0], all[1] | group[1]])
    }

    fn newest(&self) -> Cells {
        self.0[self.0.len() - 1]
    }

    /// Inserts `group` with its lowest row at `row`, which may be below row 0. `None` if a later
    /// group would then vanish too soon.
    fn with(&self, group: Cells, row: i32) -> Option<Self> {
        let group = group.map(|rows| rows << row.max(0));
        let moved = |cells: &Cells| {
            let mut cells = cells.map(|rows| rows << (-row).max(0));
            for (rows, mut inserted) in cells.iter_mut().zip(group) {
                while inserted != 0 {
                    let under = below(inserted.trailing_zeros());
                    (*rows, inserted) =
                        (*rows & under | (*rows & !under) << 1, inserted & (inserted - 1));
                }
            }
            cells
        };
        if self.0.iter().rev().any(|later| has_group(moved(later))) {
            return None;
        }
        Some(Self(self.0.iter().map(moved).chain([group]).collect()))
    }

    /// How far the newest group is from where a falling pair could set it off.
    fn depth(&self) -> u32 {
        let reached = top(self.newest()[0] | self.newest()[1]);
        self.marked()
            .map(|rows| top(rows).saturating_sub(reached + 1))
            .into_iter()
            .min()
            .unwrap_or(0)
    }

    /// Whether a pair on column `x` can be the newest group's top cell there and one more.
    fn is_set_off_in(&self, x: usize) -> bool {
        let (mut before, reached) = (self.newest(), top(self.newest()[x]));
        before[x] &= below(reached.saturating_sub(1));
        reached > 0 && top(self.marked()[x]) <= reached + 1 && !has_group(before)
    }

    fn heights(&self, trigger: Option<usize>) -> [u32; 2] {
        [0, 1]
            .map(|x| 1 + top(if trigger == Some(x) { self.newest()[x] } else { self.marked()[x] }))
    }

    fn count(&self, goal: ChainGoal, trigger: Option<usize>) -> u32 {
        let (marked, heights) = (self.marked(), self.heights(trigger));
        let in_column = |x: usize| match goal {
            ChainGoal::MostLeft => upper_partners(marked[x], heights[x]).count_ones(),
            ChainGoal::FewestUsed => {
                let runs = |rows: u64| (rows & rows >> 1 & !(rows << 1)).count_ones();
                self.0.iter().map(|group| runs(group[x])).sum()
            }
        };
        in_column(0) + in_column(1)
    }

    /// Each column's survivors take turns with two colours of their own, but partners share one.
    fn field(&self, trigger: usize) -> Field {
        let (marked, heights, groups) = (self.marked(), self.heights(Some(trigger)), self.0.len());
        let column = |x: usize| {
            let (first, partners) =
                ((groups + 2 * x) as Color, upper_partners(marked[x], heights[x]));
            let mut turn = 0;
            let cell =
                |row: u32| match self.0.iter().rev().position(|group| group[x] >> row & 1 == 1) {
                    Some(round) => round as Color,
                    None => {
                        turn ^= u8::from(partners >> row & 1 == 0);
                        first + turn
                    }
                };
            std::iter::once(first).chain((0..heights[x]).map(cell)).collect()
        };
        Field::new(vec![column(0), column(1)])
    }
}

/// The best chain of this length that the search finds; `None` if its beam loses them all.
pub fn best_chain(
    length: u32,
    options: &ChainOptions,
    job: &Job,
) -> Result<Option<ChainShape>, Fault> {
    let length = within("the length", length, 1, LONGEST)?;
    let largest =
        within("the largest group", options.largest_group.unwrap_or(4), 4, LARGEST_GROUP)?;
    let beam = within("the beam", options.beam.unwrap_or(30_000), 1, u32::MAX as usize)?;
    let (groups, memory) = (group_shapes(largest), job.empty_reservation());
    let merit = |count: u32| {
        if options.goal == ChainGoal::MostLeft { count as i32 } else { -(count as i32) }
    };
    // Each group must reach below the top of the one after it, so it climbs less than its size.
    let climb = |rounds: usize| (rounds * (largest - 1)) as u32;
    let (mut optimal, mut best) = (true, None::<(i32, Shape, usize)>);
    let mut layer = vec![Shape(ArrayVec::new())];
    for left in (0..length).rev() {
        job.stage(
            format!("searching round {} of {length}", length - left),
            Some(layer.len() as u64),
        );
        let mut next: Vec<(i32, Shape)> = Vec::new();
        for shape in &layer {
            job.advance(1)?;
            memory
                .resize(((layer.len() + 2 * next.len() + 1) * size_of::<(i32, Shape)>()) as u64)?;
            let highest = shape.0.last().map_or(1, |newest| top(newest[0] | newest[1]));
            let (lowest, spread) =
                (-(climb(left + 1) as i32) - 1, shape.marked().map(top).into_iter().max());
            for row in if shape.0.is_empty() { 0 } else { lowest }..highest as i32 {
                if spread.unwrap_or(0) + (-row).max(0) as u32 + largest as u32 + 2 >= ROWS {
                    optimal = false;
                    continue;
                }
                let is_first_image = |group: &&Cells| !shape.0.is_empty() || group[0] >= group[1];
                for shape in
                    groups.iter().filter(is_first_image).filter_map(|&group| shape.with(group, row))
                {
                    if left > 0 && shape.depth() <= climb(left) {
                        next.push((
                            4 * merit(shape.count(options.goal, None)) - shape.depth() as i32,
                            shape,
                        ));
                        continue;
                    }
                    for x in (0..2).filter(|&x| left == 0 && shape.is_set_off_in(x)) {
                        let merit = merit(shape.count(options.goal, Some(x)));
                        if best.as_ref().is_none_or(|(most, ..)| merit > *most) {
                            best = Some((merit, shape.clone(), x));
                        }
                    }
                }
            }
            if next.len() > 2 * beam {
                optimal &= narrow(&mut next, beam);
            }
        }
        optimal &= narrow(&mut next, beam);
        layer = next.into_iter().map(|(_, shape)| shape).collect();
    }
    Ok(best.map(|(merit, shape, x)| ChainShape {
        pairs: merit.unsigned_abs(),
        optimal,
        field: shape.field(x).to_string(),
    }))
}

/// Keeps the best `beam`, and says whether that was all of them.
fn narrow(shapes: &mut Vec<(i32, Shape)>, beam: usize) -> bool {
    let fits = shapes.len() <= beam;
    if !fits {
        shapes.select_nth_unstable_by_key(beam, |(rating, _)| Reverse(*rating));
        shapes.truncate(beam);
    }
    fits
}
