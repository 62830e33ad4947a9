//! Rounds that look at every open position. While a round decides many positions, that is far cheaper
//! than following their unmoves.
//!
//! An open position with no move to an open one is lost. A sweep finds those from the board as it is.
//!
//! An open position with a move to a lost one is won. A sweep for those needs the losses as a plane, so
//! the two kinds of round are then made as a *pair*, which borrows the board's second plane:
//!
//! 1. The round of losses reads `open` and writes `lost`.
//! 2. The round of wins reads `lost` and writes `open`.
//!
//! Neither writes the plane that its moves read, so threads cannot see each other's results.

use hissho_job::{Job, Reservation, Stop};

use super::BLOCKS_IN_TASK;
use crate::board::Planes;
use crate::game::{BLOCK_GROUPS, Sweep, Wanted};
use crate::history::{Entry, History};
use crate::{Game, Lanes};

const TASK_GROUPS: usize = BLOCKS_IN_TASK * BLOCK_GROUPS as usize;

/// A sweep costs about as much as the unmoves of one decided position in so many groups.
const GROUPS_FOR_WINS: u64 = 10;
/// Without a sweep, a round of losses must also try the moves of the positions that it marks.
const GROUPS_FOR_LOSSES: u64 = 56;

/// Which of the next two rounds had better be swept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Swept {
    Pair,
    Losses,
    Neither,
}

impl Swept {
    /// After rounds that `decided` so many positions each.
    pub(super) fn after<G: Game>(decided: &[u64], game: &G) -> Self {
        let [.., losses, wins] = *decided else { return Self::Neither };
        // The wins in 1 that lie outside the numbering are in no count.
        let follows_omitted_wins = decided.len() == 2 && game.omits_wins();
        if !decided.len().is_multiple_of(2) {
            Self::Neither
        } else if follows_omitted_wins || losses.min(wins) > game.groups() / GROUPS_FOR_WINS {
            Self::Pair
        } else if wins > game.groups() / GROUPS_FOR_LOSSES {
            Self::Losses
        } else {
            Self::Neither
        }
    }
}

/// The swept rounds of a game that one rank has to itself.
pub(super) struct Sweeper<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) sweep: &'a dyn Sweep<G::Set>,
    pub(super) job: &'a Job,
    /// The claim for the histories.
    pub(super) memory: &'a Reservation,
    pub(super) planes: Planes<'a, G::Set>,
}

impl<G: Game> Sweeper<'_, G> {
    /// Closes the positions that end in `plies`, which a round with unmoves leaves open.
    pub(super) fn close(&mut self, plies: u32, histories: &[History]) -> Result<(), Stop> {
        let blocks = self.planes.open.chunks_mut(BLOCK_GROUPS as usize).zip(histories);
        let close_block = |(open, history): (&mut [G::Set], &History)| {
            history.frontier(plies, |group, set: G::Set| {
                open[group as usize] = open[group as usize] & !set;
            });
            self.job.check()
        };
        self.job.map(blocks, close_block)?;
        Ok(())
    }

    /// Takes the second plane for the losses of pairs.
    pub(super) fn begin_pairs(&mut self) -> Result<(), Stop> {
        self.overwrite_second(|lost, _| lost.fill(G::Set::EMPTY))
    }

    /// Gives the second plane its usual meaning again.
    pub(super) fn end_pairs(&mut self) -> Result<(), Stop> {
        self.overwrite_second(<[_]>::copy_from_slice)
    }

    /// `write` is given a stretch of the second plane, and the same of the first.
    fn overwrite_second(&mut self, write: fn(&mut [G::Set], &[G::Set])) -> Result<(), Stop> {
        let Planes { open, second } = &mut self.planes;
        let chunks = second.chunks_mut(TASK_GROUPS).zip(open.chunks(TASK_GROUPS));
        self.job.map(chunks, |(second, open)| {
            write(second, open);
            self.job.check()
        })?;
        Ok(())
    }

    /// Records the positions that are lost in `plies`, and returns how many they are. They stay open.
    pub(super) fn decide_losses(
        &mut self,
        plies: u32,
        swept: Swept,
        histories: &mut [History],
    ) -> Result<u64, Stop> {
        let Self { game, sweep, job, memory, planes: Planes { open, second } } = self;
        let recorder = Recorder { game: *game, job, memory, plies };
        let find_losses = |(task, (histories, second)): (usize, (_, &mut [G::Set]))| {
            let first = task * TASK_GROUPS;
            let candidates = &open[first..][..second.len()];
            let found = sweep.find(Wanted::WithoutMove, open, first as u64, candidates);
            for &(group, set) in &found {
                // In pairs, earlier losses may stay, as every position with a move to one is closed.
                let lanes = &mut second[group as usize - first];
                *lanes = if swept == Swept::Pair { *lanes | set } else { *lanes & !set };
            }
            recorder.record(first as u64, &found, histories)
        };
        let stretches = second[..game.groups() as usize].chunks_mut(TASK_GROUPS);
        let tasks = histories.chunks_mut(BLOCKS_IN_TASK).zip(stretches).enumerate();
        Ok(job.map(tasks, find_losses)?.iter().sum())
    }

    /// Ends a pair: records the positions that are won in `plies`, closes them and the losses before,
    /// and returns how many the wins are.
    pub(super) fn decide_wins(
        &mut self,
        plies: u32,
        histories: &mut [History],
    ) -> Result<u64, Stop> {
        let Self { game, sweep, job, memory, planes: Planes { open, second: lost } } = self;
        let recorder = Recorder { game: *game, job, memory, plies };
        let find_wins = |(task, (histories, open)): (usize, (_, &mut [G::Set]))| {
            let first = task * TASK_GROUPS;
            remove(open, &lost[first..]);
            let found = sweep.find(Wanted::WithMove, lost, first as u64, open);
            for &(group, set) in &found {
                open[group as usize - first] = open[group as usize - first] & !set;
            }
            recorder.record(first as u64, &found, histories)
        };
        let stretches = open[..game.groups() as usize].chunks_mut(TASK_GROUPS);
        let tasks = histories.chunks_mut(BLOCKS_IN_TASK).zip(stretches).enumerate();
        Ok(job.map(tasks, find_wins)?.iter().sum())
    }
}

fn remove<S: Lanes>(sets: &mut [S], removed: &[S]) {
    for (set, &removed) in sets.iter_mut().zip(removed) {
        *set = *set & !removed;
    }
}

struct Recorder<'a, G> {
    game: &'a G,
    job: &'a Job,
    memory: &'a Reservation,
    plies: u32,
}

impl<G: Game> Recorder<'_, G> {
    /// Adds `decided` to the histories of the blocks from the group `first` on, and counts them.
    fn record(
        &self,
        first: u64,
        decided: &[(u64, G::Set)],
        histories: &mut [History],
    ) -> Result<u64, Stop> {
        let mut entry = Entry::default();
        let mut rest = decided;
        let mut added_bytes = 0;
        for (history, start) in histories.iter_mut().zip((first..).step_by(BLOCK_GROUPS as usize)) {
            let length = rest.partition_point(|&(group, _)| group < start + BLOCK_GROUPS);
            let (in_block, later) = rest.split_at(length);
            rest = later;
            for &(group, set) in in_block {
                entry.push((group - start) as u32, set);
            }
            let bytes_before = history.bytes();
            history.append(self.plies, &mut entry);
            added_bytes += history.bytes() - bytes_before;
        }
        self.memory.grow(added_bytes)?;
        let count = self.game.count_all(decided);
        self.job.advance(count)?;
        Ok(count)
    }
}
