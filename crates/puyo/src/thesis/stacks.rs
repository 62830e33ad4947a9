//! Properties 5.2 and 5.3: what it costs to stack colours in one order and in its reverse, at
//! width 2, when AB, CD, ... are dealt round and round and nothing may vanish.
//!
//! A stack is a list of vertical runs; their lengths do not matter.

use arrayvec::ArrayVec;
use hissho_job::{Job, Stop};
use hissho_text::{Fault, InputError};
use serde::Serialize;

use crate::field::Field;
use crate::game::{Color, MAX_COLORS, landings, placements, within};
use crate::player::planes::Layout;

const MOST_PAIRS: usize = 24;
const FEWEST_COLORS: u32 = 3;

/// Property 5.2, over all plays whose left column is a stack of three colours or more, one run to
/// set the chain off, and the stack in reverse.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SymmetricStacks {
    /// Such plays, up to exchanging the colours of a pair.
    pub plays: u64,
    /// The one with the fewest single puyos beyond the property's bound.
    pub tightest: Option<Symmetric>,
}

/// One play of [`SymmetricStacks`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Symmetric {
    /// Its field.
    pub field: String,
    /// The puyos of the right column that have no vertical neighbour of their colour.
    pub singles: u32,
    /// The colours less 8, times the places in the stack where two different pairs' colours meet.
    pub bound: u32,
}

/// Property 5.3: the play with the fewest spare puyos in which one column holds a stack of three
/// colours or more, and the other holds its reverse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MirroredStacks {
    /// Its field.
    pub field: String,
    /// The puyos outside the two stacks.
    pub spare: u32,
}

#[derive(Clone, Copy)]
struct Run {
    color: Color,
    length: u8,
}

type Column = ArrayVec<Run, { 2 * MOST_PAIRS }>;

#[derive(Clone)]
struct Play {
    columns: [Column; 2],
    placed: usize,
}

impl Play {
    fn field(&self) -> String {
        let cells = |run: &Run| std::iter::repeat_n(run.color, run.length.into());
        Field::new(
            self.columns.iter().map(|column| column.iter().flat_map(cells).collect()).collect(),
        )
        .to_string()
    }
}

struct Walk<'a> {
    /// The different pairs.
    period: usize,
    pairs: usize,
    layout: Layout<u128>,
    steps: u64,
    job: &'a Job,
}

impl<'a> Walk<'a> {
    fn new(colors: u32, pairs: u32, job: &'a Job) -> Result<Self, InputError> {
        if within("the number of colours", colors, 4, MAX_COLORS)? % 2 == 1 {
            return Err(InputError::new("the number of colours must be even"));
        }
        let pairs = within("the number of pairs", pairs, 1, MOST_PAIRS)?;
        job.stage("searching", None);
        Ok(Self {
            period: colors as usize / 2,
            pairs,
            layout: Layout::new(2, 2 * MOST_PAIRS),
            steps: 0,
            job,
        })
    }

    fn start(&mut self, visit: &mut impl FnMut(&Play) -> bool) -> Result<(), Stop> {
        self.extend(&Play { columns: Default::default(), placed: 0 }, &mut [0; MAX_COLORS], visit)
    }

    /// Visits every longer play, and goes on from those for which `visit` says so.
    fn extend(
        &mut self,
        play: &Play,
        planes: &mut [u128; MAX_COLORS],
        visit: &mut impl FnMut(&Play) -> bool,
    ) -> Result<(), Stop> {
        const STRIDE: u64 = 4096;
        self.steps += 1;
        if self.steps.is_multiple_of(STRIDE) {
            self.job.advance(STRIDE)?;
        }
        let low = 2 * (play.placed % self.period);
        let pair = [low as Color, low as Color + 1];
        let before = [planes[low], planes[low + 1]];
        // The first time that a pair falls, its two colours are alike.
        for placement in placements(2, pair).step_by(if play.placed < self.period { 2 } else { 1 })
        {
            let mut next = Play { placed: play.placed + 1, ..play.clone() };
            for (x, color) in landings(pair, placement) {
                let height: u8 = next.columns[x].iter().map(|run| run.length).sum();
                planes[usize::from(color)] |= self.layout.cell(x, height.into());
                match next.columns[x].last_mut() {
                    Some(top) if top.color == color => top.length += 1,
                    _ => next.columns[x].push(Run { color, length: 1 }),
                }
            }
            let is_settled =
                planes[low..low + 2].iter().all(|&plane| self.layout.vanishing(plane) == 0);
            if is_settled && visit(&next) && next.placed < self.pairs {
                self.extend(&next, planes, visit)?;
            }
            planes[low..low + 2].copy_from_slice(&before);
        }
        Ok(())
    }
}

fn colors_in(stack: &[Run]) -> u32 {
    stack.iter().fold(0u32, |set, run| set | 1 << run.color).count_ones()
}

/// The runs, from the first of each, that agree in colour.
fn agreement<'r>(
    one: impl Iterator<Item = &'r Run>,
    other: impl Iterator<Item = &'r Run>,
) -> usize {
    one.zip(other).take_while(|(one, other)| one.color == other.color).count()
}

/// Tries every play of up to `pairs` pairs.
pub fn symmetric_stacks(colors: u32, pairs: u32, job: &Job) -> Result<SymmetricStacks, Fault> {
    let mut walk = Walk::new(colors, pairs, job)?;
    let period = walk.period;
    let pairs = walk.pairs;
    let mut found = SymmetricStacks::default();
    walk.start(&mut |play| {
        let [left, right] = &play.columns;
        let mirrors_around = |middle: usize| {
            agreement(left[..middle].iter().rev(), left[middle + 1..].iter())
                == left.len() - 1 - middle
        };
        let stack = &left[..left.len() / 2];
        if left.len() % 2 == 1 && colors_in(stack) >= FEWEST_COLORS && mirrors_around(stack.len()) {
            let meetings =
                stack.windows(2).filter(|two| two[0].color / 2 != two[1].color / 2).count();
            let singles = right.iter().filter(|run| run.length == 1).count() as u32;
            let bound = colors.saturating_sub(8) * meetings as u32;
            found.plays += 1;
            if found
                .tightest
                .as_ref()
                .is_none_or(|best| singles + best.bound < best.singles + bound)
            {
                found.tightest = Some(Symmetric { field: play.field(), singles, bound });
            }
        }
        // Whichever run is the middle, those below it must come round again in time. A middle that
        // is still to come is no sooner than the top.
        let is_in_time = |middle: usize| {
            let mut turn = play.placed;
            let mut used = 0;
            for run in left[..2 * middle + 1 - left.len()].iter().rev() {
                while used == 2 || turn % period != usize::from(run.color / 2) {
                    turn += 1;
                    used = 0;
                }
                used += 1;
            }
            turn < pairs
        };
        left.is_empty()
            || (left.len() / 2..left.len())
                .any(|middle| mirrors_around(middle) && is_in_time(middle))
    })?;
    Ok(found)
}

/// Tries every play of up to `pairs` pairs; `None` if none has such stacks.
pub fn mirrored_stacks(
    colors: u32,
    pairs: u32,
    job: &Job,
) -> Result<Option<MirroredStacks>, Fault> {
    let mut best: Option<MirroredStacks> = None;
    Walk::new(colors, pairs, job)?.start(&mut |play| {
        let [left, right] = &play.columns;
        for (bottom, end) in
            (0..left.len()).flat_map(|bottom| (1..=right.len()).map(move |end| (bottom, end)))
        {
            let runs = agreement(left[bottom..].iter(), right[..end].iter().rev());
            let stacks = [&left[bottom..][..runs], &right[end - runs..end]];
            if colors_in(stacks[0]) >= FEWEST_COLORS {
                let used: u32 = stacks.into_iter().flatten().map(|run| u32::from(run.length)).sum();
                let spare = 2 * play.placed as u32 - used;
                if best.as_ref().is_none_or(|best| spare < best.spare) {
                    best = Some(MirroredStacks { field: play.field(), spare });
                }
            }
        }
        best.as_ref().is_none_or(|best| best.spare > 0)
    })?;
    Ok(best)
}
