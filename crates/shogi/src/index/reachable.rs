//! The positions that play can reach from the start. Play ends where a king can be captured.

use hissho_job::Job;
use hissho_retrograde::{Game, Lanes, LoadedTable, Outcome, TableError};
use rayon::prelude::*;

use super::numbering::Numbering;
use super::{Index, Kings};
use crate::position::Position;

const CHUNK: usize = 1 << 10;
const SEEN: usize = 0;
const DONE: usize = 1;

/// Wins, losses and draws for the player to move. A position and the same one turned round for the
/// other player are one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reachable {
    /// With mirror images merged, where the rules allow that.
    pub merged: [u64; 3],
    /// With both images of each.
    pub both_images: [u64; 3],
}

impl Reachable {
    pub(crate) fn count<S: Lanes>(
        table_index: &Index<S>,
        table: &LoadedTable,
        job: &Job,
    ) -> Result<Self, TableError> {
        let rules = &table_index.rules;
        let kings = if rules.win_by_capture || rules.goals != [0; 2] {
            Kings::Anywhere
        } else {
            Kings::InPlay
        };
        let _memory = job.reserve(
            Numbering::count(rules, kings).saturating_mul(size_of::<[S::Shared; 2]>() as u64),
        )?;
        let index = Index::<S>::with_kings(rules, kings, job)?;
        let cells: Vec<[S::Shared; 2]> =
            (0..index.groups()).map(|_| bytemuck::Zeroable::zeroed()).collect();
        let mark = |(group, lane): (u64, u32)| {
            let seen = &cells[group as usize][SEEN];
            if (S::load(seen) & S::single(lane)).is_empty() {
                S::single(lane).merge_into(seen);
            }
        };
        mark(index.merged_slot(rules.start()));
        let sweep_chunk = |(chunk, cells): (usize, &[[S::Shared; 2]])| -> Result<Self, TableError> {
            let (mut found, mut later) = (Self::default(), Vec::new());
            for (group, cell) in ((chunk * CHUNK) as u64..).zip(cells) {
                let fresh = S::load(&cell[SEEN]) & !S::load(&cell[DONE]);
                if fresh.is_empty() {
                    continue;
                }
                (fresh | S::load(&cell[DONE])).store(&cell[DONE]);
                let placement = index.numbering.placement(group);
                for lane in fresh.lanes() {
                    let position = index.position(&placement, lane);
                    let outcome = match position.outcome_outside_table(rules) {
                        Some(outcome) => outcome,
                        None => {
                            position
                                .each_move(rules, |_, next| later.push(index.merged_slot(next)));
                            let (group, lane) = table_index.locate(&position);
                            table.outcome(group, lane)?
                        }
                    };
                    let is_own_image = index.mirror_slot((group, lane)) == Some((group, lane));
                    found.add(outcome, rules.mirror_symmetric && !is_own_image);
                }
                // Apart from making the moves, so that their cache misses overlap.
                later.drain(..).for_each(mark);
            }
            job.advance(found.merged.iter().sum())?;
            Ok(found)
        };
        job.stage("reaching positions", None);
        let mut total = Self::default();
        loop {
            let sweep = || {
                cells
                    .par_chunks(CHUNK)
                    .enumerate()
                    .map(sweep_chunk)
                    .try_reduce(Self::default, |one, other| Ok(one.plus(other)))
            };
            match job.run(sweep)? {
                found if found == Self::default() => return Ok(total),
                found => total = total.plus(found),
            }
        }
    }

    fn add(&mut self, outcome: Outcome, has_twin: bool) {
        let place = match outcome {
            Outcome::Win(_) => 0,
            Outcome::Loss(_) => 1,
            Outcome::Draw => 2,
        };
        self.merged[place] += 1;
        self.both_images[place] += 1 + u64::from(has_twin);
    }

    fn plus(self, other: Self) -> Self {
        let sum = |one: [u64; 3], other: [u64; 3]| [0, 1, 2].map(|place| one[place] + other[place]);
        Self {
            merged: sum(self.merged, other.merged),
            both_images: sum(self.both_images, other.both_images),
        }
    }
}

impl<S: Lanes> Index<S> {
    /// The slot of the mirror image, in a part that holds both.
    #[inline]
    pub(super) fn mirror_slot(&self, (group, lane): (u64, u32)) -> Option<(u64, u32)> {
        (self.rules.mirror_symmetric && self.numbering.images(group) == 1).then(|| {
            let mut placement = self.numbering.placement(group);
            let lane = self
                .mirror(&mut placement, S::single(lane))
                .lanes()
                .next()
                .expect("one lane is set");
            (self.numbering.part(placement.kings).group(&self.layouts, &placement), lane)
        })
    }

    /// One slot for a position and its mirror image.
    #[inline]
    fn merged_slot(&self, position: &Position) -> (u64, u32) {
        let slot = self.locate(position);
        self.mirror_slot(slot).map_or(slot, |image| image.min(slot))
    }
}
