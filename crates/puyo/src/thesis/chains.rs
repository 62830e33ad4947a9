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
use crate::player::planes::{Layout, bits_needed};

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

/// The row above the highest of `rows`, or 0 if there is none.
fn top(rows: u64) -> u32 {
    ROWS - rows.leading_zeros()
}

/// All rows below `row`.
fn below(row: u32) -> u64 {
    !u64::MAX.unbounded_shl(row)
}

fn has_group([left, right]: Cells) -> bool {
    let layout = Layout::<u128>::new(2, ROWS as usize - bits_needed(1, 0));
    layout.vanishing(u128::from(left) | u128::from(right) << ROWS) != 0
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
    let mut candidates = marked << 1 & !marked & below(height);
    let mut partners = 0u64;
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
    /// The cells of all groups.
    fn marked(&self) -> Cells {
        self.0.iter().fold([0; 2], |all, group| [all[0] | group[0], all[1] | group[1]])
    }

    /// The group that was inserted last, and so vanishes first.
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
                    *rows = *rows & under | (*rows & !under) << 1;
                    inserted = inserted & (inserted - 1);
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
        let mut before = self.newest();
        let reached = top(self.newest()[x]);
        before[x] &= below(reached.saturating_sub(1));
        reached > 0 && top(self.marked()[x]) <= reached + 1 && !has_group(before)
    }

    fn heights(&self, trigger: Option<usize>) -> [u32; 2] {
        [0, 1]
            .map(|x| 1 + top(if trigger == Some(x) { self.newest()[x] } else { self.marked()[x] }))
    }

    fn count(&self, goal: ChainGoal, trigger: Option<usize>) -> u32 {
        let marked = self.marked();
        let heights = self.heights(trigger);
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
        let marked = self.marked();
        let heights = self.heights(Some(trigger));
        let groups = self.0.len();
        let column = |x: usize| {
            let first = (groups + 2 * x) as Color;
            let partners = upper_partners(marked[x], heights[x]);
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
    let largest_group =
        within("the largest group", options.largest_group.unwrap_or(4), 4, LARGEST_GROUP)?;
    let mut search = BeamSearch {
        goal: options.goal,
        largest_group,
        groups: group_shapes(largest_group),
        beam: within("the beam", options.beam.unwrap_or(30_000), 1, u32::MAX as usize)?,
        next_layer: Vec::new(),
        is_exhaustive: true,
        best: None,
    };
    let memory = job.empty_reservation();
    let mut layer = vec![Shape(ArrayVec::new())];
    for rounds_left in (0..length).rev() {
        let round = length - rounds_left;
        job.stage(format!("searching round {round} of {length}"), Some(layer.len() as u64));
        for shape in &layer {
            job.advance(1)?;
            let shapes = layer.len() + 2 * search.next_layer.len() + 1;
            memory.resize((shapes * size_of::<RatedShape>()) as u64)?;
            search.extend(shape, rounds_left);
            if search.next_layer.len() > 2 * search.beam {
                search.narrow();
            }
        }
        search.narrow();
        layer =
            std::mem::take(&mut search.next_layer).into_iter().map(|rated| rated.shape).collect();
    }
    Ok(search.best.map(|best| ChainShape {
        pairs: best.merit.unsigned_abs(),
        optimal: search.is_exhaustive,
        field: best.shape.field(best.trigger).to_string(),
    }))
}

/// A part of a chain, with how promising it is.
struct RatedShape {
    rating: i32,
    shape: Shape,
}

/// A whole chain.
struct Finished {
    merit: i32,
    shape: Shape,
    /// The column on which a pair sets it off.
    trigger: usize,
}

struct BeamSearch {
    goal: ChainGoal,
    largest_group: usize,
    /// Every shape that a group may have.
    groups: Vec<Cells>,
    beam: usize,
    next_layer: Vec<RatedShape>,
    /// False once a shape has been dropped that might have led to the best chain.
    is_exhaustive: bool,
    best: Option<Finished>,
}

impl BeamSearch {
    /// The count of pairs, signed so that more is better.
    fn merit(&self, shape: &Shape, trigger: Option<usize>) -> i32 {
        let count = shape.count(self.goal, trigger) as i32;
        if self.goal == ChainGoal::MostLeft { count } else { -count }
    }

    /// The most rows that so many rounds can climb. Each group must reach below the top of the one
    /// after it, so it climbs less than its size.
    fn climb(&self, rounds: usize) -> u32 {
        (rounds * (self.largest_group - 1)) as u32
    }

    /// Inserts one more group into `shape` in every way, with `rounds_left` to insert after it.
    fn extend(&mut self, shape: &Shape, rounds_left: usize) {
        let rows = match shape.0.last() {
            None => 0..1,
            Some(newest) => {
                -(self.climb(rounds_left + 1) as i32) - 1..top(newest[0] | newest[1]) as i32
            }
        };
        let [left, right] = shape.marked();
        let height = top(left | right);
        for row in rows {
            if height + (-row).max(0) as u32 + self.largest_group as u32 + 2 >= ROWS {
                self.is_exhaustive = false;
                continue;
            }
            for index in 0..self.groups.len() {
                let group = self.groups[index];
                let is_mirror_image = shape.0.is_empty() && group[0] < group[1];
                if !is_mirror_image && let Some(longer) = shape.with(group, row) {
                    self.consider(longer, rounds_left);
                }
            }
        }
    }

    fn consider(&mut self, shape: Shape, rounds_left: usize) {
        if rounds_left > 0 {
            if shape.depth() <= self.climb(rounds_left) {
                let rating = 4 * self.merit(&shape, None) - shape.depth() as i32;
                self.next_layer.push(RatedShape { rating, shape });
            }
            return;
        }
        for trigger in (0..2).filter(|&x| shape.is_set_off_in(x)) {
            let merit = self.merit(&shape, Some(trigger));
            if self.best.as_ref().is_none_or(|best| merit > best.merit) {
                self.best = Some(Finished { merit, shape: shape.clone(), trigger });
            }
        }
    }

    /// Keeps only as many of the next layer's shapes as the beam holds, the best rated.
    fn narrow(&mut self) {
        if self.next_layer.len() > self.beam {
            self.next_layer.select_nth_unstable_by_key(self.beam, |rated| Reverse(rated.rating));
            self.next_layer.truncate(self.beam);
            self.is_exhaustive = false;
        }
    }
}
