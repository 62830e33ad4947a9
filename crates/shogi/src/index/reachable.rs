//! The positions that play can reach from the start. Play ends where a king can be captured.
//!
//! Each position has two bits: whether it has been reached, and whether its moves have been made. The
//! groups are swept again and again, until a sweep finds nothing that is reached and not yet expanded.

use hissho_job::Job;
use hissho_retrograde::{Game, Lanes, LoadedTable, Outcome, TableError};
use rayon::prelude::*;

use super::Index;
use super::numbering::{Kings, Numbering, Slot};
use crate::board::BySide;

const CHUNK_GROUPS: usize = 1 << 10;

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
        // The positions in which play ends count too, so they need an index that has them.
        let rules = &table_index.rules;
        let has_endings = rules.win_by_capture || rules.goals != BySide::new(0, 0);
        let kings = if has_endings { Kings::Anywhere } else { Kings::InPlay };
        let bytes = Numbering::count(rules, kings).saturating_mul(size_of::<Marks<S>>() as u64);
        let _memory = job.reserve(bytes)?;
        let index = Index::<S>::with_kings(rules, kings, job)?;
        let marks = (0..index.groups()).map(|_| Marks::new()).collect();
        let search = Search { index, marks, table_index, table, job };

        search.reach(search.index.merged_slot(search.index.locate(rules.start())));
        job.stage("reaching positions", None);
        let mut total = Self::default();
        loop {
            let found = job.run(|| search.sweep())?;
            if found == Self::default() {
                return Ok(total);
            }
            total = total.plus(found);
        }
    }

    /// Counts a position that stands for one mirror image or for two.
    fn add(&mut self, outcome: Outcome, images: u64) {
        let place = match outcome {
            Outcome::Win(_) => 0,
            Outcome::Loss(_) => 1,
            Outcome::Draw => 2,
        };
        self.merged[place] += 1;
        self.both_images[place] += images;
    }

    fn plus(mut self, other: Self) -> Self {
        for place in 0..self.merged.len() {
            self.merged[place] += other.merged[place];
            self.both_images[place] += other.both_images[place];
        }
        self
    }
}

/// The two bits of each position in one group.
struct Marks<S: Lanes> {
    reached: S::Shared,
    /// Only the thread that sweeps the group writes this.
    expanded: S::Shared,
}

impl<S: Lanes> Marks<S> {
    fn new() -> Self {
        Self { reached: bytemuck::Zeroable::zeroed(), expanded: bytemuck::Zeroable::zeroed() }
    }
}

struct Search<'a, S: Lanes> {
    /// The index that `marks` go by.
    index: Index<S>,
    marks: Vec<Marks<S>>,
    table_index: &'a Index<S>,
    table: &'a LoadedTable,
    job: &'a Job,
}

impl<S: Lanes> Search<'_, S> {
    fn reach(&self, slot: Slot) {
        let reached = &self.marks[slot.group as usize].reached;
        let lane = S::single(slot.lane);
        // Reading is far cheaper than an atomic write, and most positions have been reached before.
        if (S::load(reached) & lane).is_empty() {
            lane.merge_into(reached);
        }
    }

    /// Expands the positions that are reached and not yet expanded, and counts them.
    fn sweep(&self) -> Result<Reachable, TableError> {
        let chunks = self.marks.par_chunks(CHUNK_GROUPS).enumerate();
        chunks
            .map(|(chunk, marks)| self.sweep_chunk((chunk * CHUNK_GROUPS) as u64, marks))
            .try_reduce(Reachable::default, |one, other| Ok(one.plus(other)))
    }

    fn sweep_chunk(&self, first_group: u64, marks: &[Marks<S>]) -> Result<Reachable, TableError> {
        let mut found = Reachable::default();
        let mut successors = Vec::new();
        for (group, marks) in (first_group..).zip(marks) {
            let expanded = S::load(&marks.expanded);
            let fresh = S::load(&marks.reached) & !expanded;
            if fresh.is_empty() {
                continue;
            }
            (fresh | expanded).store(&marks.expanded);
            self.expand(group, fresh, &mut found, &mut successors)?;
            // Marking is kept apart from making the moves, so that its cache misses overlap.
            for slot in successors.drain(..) {
                self.reach(slot);
            }
        }
        self.job.advance(found.merged.iter().sum())?;
        Ok(found)
    }

    /// Counts some lanes of a group, and lists the slots that their moves lead to.
    fn expand(
        &self,
        group: u64,
        set: S,
        found: &mut Reachable,
        successors: &mut Vec<Slot>,
    ) -> Result<(), TableError> {
        let index = &self.index;
        let rules = &index.rules;
        let placement = index.numbering.placement(group);
        for lane in set.lanes() {
            let position = index.position(&placement, lane);
            let outcome = match position.outcome_outside_table(rules) {
                Some(outcome) => outcome,
                None => {
                    position.each_move(rules, |_, next| {
                        successors.push(index.merged_slot(index.locate(next)));
                    });
                    let stored = self.table_index.locate(&position);
                    self.table.outcome(stored.group, stored.lane)?
                }
            };
            let slot = Slot { group, lane };
            let has_other_image = rules.mirror_symmetric && index.mirror_slot(slot) != Some(slot);
            found.add(outcome, if has_other_image { 2 } else { 1 });
        }
        Ok(())
    }
}
