//! Round `n` decides the positions that end in `n` plies, then marks their predecessors.
//!
//! A marked position is won in an odd round. In an even round it is lost unless it has a move to
//! a position that is still open; it cannot have one to a lost position, or it would be won.

use std::ops::Range;

use hissho_job::{Job, Reservation, Stop};
use rayon::prelude::*;

use crate::board::Board;
use crate::history::{Entry, History};
use crate::{BLOCK_GROUPS, Census, Game, Lanes, Outcome, block_groups};

/// The outcome of every position, held in memory.
pub struct Solution {
    /// How many positions have each outcome.
    pub census: Census,
    pub(crate) histories: Vec<History>,
    _memory: Reservation,
}

impl Solution {
    /// The outcome of one position of a game with this many `lanes`. It scans a whole block.
    pub fn outcome(&self, group: u64, lane: u32, lanes: u32) -> Outcome {
        let wanted = (group % BLOCK_GROUPS) as u32 * lanes + lane;
        let mut outcome = Outcome::Draw;
        self.histories[(group / BLOCK_GROUPS) as usize].replay(|slot, plies| {
            if slot == wanted {
                outcome = Outcome::ending_in(plies);
            }
        });
        outcome
    }
}

/// The bytes that [`solve`] claims at once. A byte or two for each decided position come on top.
pub fn working_memory(groups: u64, lanes: u32) -> u64 {
    groups.saturating_mul(u64::from(lanes) / 4).saturating_add(groups / 4)
}

/// Solves every position of `game` on the job's threads.
pub fn solve<G: Game>(game: &G, job: &Job) -> Result<Solution, Stop> {
    job.run(|| {
        let groups = game.groups();
        let _board_memory = job.reserve(working_memory(groups, G::Set::COUNT))?;
        let solver =
            Solver { game, job, board: Board::new(groups)?, memory: job.empty_reservation() };
        let mut histories = Vec::new();
        histories.resize_with(groups.div_ceil(BLOCK_GROUPS) as usize, History::default);

        let positions = solver.open_all(histories.len())?;
        job.stage("solving", Some(positions));
        let mut decided: Vec<u64> = Vec::new();
        for plies in 0.. {
            job.describe(format!("solving: ply {plies}"));
            decided.push(solver.decide(plies, &mut histories)?);
            // Positions outside the numbering are won in 1, so an empty early round ends nothing.
            if plies >= 2 && histories.iter().all(|history| history.longest() != Some(plies)) {
                break;
            }
            solver.spread(plies, &histories)?;
        }
        while decided.pop_if(|count| *count == 0).is_some() {}
        let census = Census { draws: positions - decided.iter().sum::<u64>(), decided };
        Ok(Solution { census, histories, _memory: solver.memory })
    })
}

struct Solver<'a, G: Game> {
    game: &'a G,
    job: &'a Job,
    board: Board<G::Set>,
    memory: Reservation,
}

impl<G: Game> Solver<'_, G> {
    /// Opens every position, marks those won in one, and returns how many there are.
    fn open_all(&self, blocks: usize) -> Result<u64, Stop> {
        self.job.stage("listing positions", Some(blocks as u64));
        let open_block = |block: usize| {
            let mut count = 0;
            for group in block_groups(block, self.game.groups()) {
                let positions = self.game.positions(group);
                if !positions.is_empty() {
                    self.board.set_open(group, positions);
                    self.board.mark(group, self.game.won_in_one(group, positions));
                    count += self.game.count(group, positions);
                }
            }
            self.job.advance(1).map(|()| count)
        };
        (0..blocks).into_par_iter().map(open_block).sum()
    }

    /// Records the positions that end in `plies`, and returns how many there are. They stay open
    /// until [`Self::spread`], so that blocks cannot see each other's results of the same round.
    fn decide(&self, plies: u32, histories: &mut [History]) -> Result<u64, Stop> {
        let decide_block = |entry: &mut Entry, (block, history): (usize, &mut History)| {
            let groups = block_groups(block, self.game.groups());
            let (first, mut count) = (groups.start, 0);
            self.each_decided(plies, groups, |group, set| {
                entry.push((group - first) as u32, set);
                count += self.game.count(group, set);
            });
            let before = history.bytes();
            history.append(plies, entry);
            self.memory.grow(history.bytes() - before)?;
            self.job.advance(count).map(|()| count)
        };
        histories.par_iter_mut().enumerate().map_init(Entry::default, decide_block).sum()
    }

    fn each_decided(&self, plies: u32, groups: Range<u64>, mut record: impl FnMut(u64, G::Set)) {
        let (game, board) = (self.game, &self.board);
        let open = |group: u64| board.open(group);
        let mut consider = |group: u64, candidates: G::Set| {
            let decided = match plies {
                _ if candidates.is_empty() || plies % 2 == 1 => candidates,
                0 => game.without_moves(group, candidates, open),
                _ => game.without_escape(group, candidates, open),
            };
            if !decided.is_empty() {
                record(group, decided);
            }
        };
        match plies {
            0 => groups.for_each(|group| consider(group, open(group) & !board.marks(group))),
            2 if game.omits_wins() => {
                // Nothing has marked a position whose every move leaves the numbering.
                board.take_marks(groups.clone(), |_, _| {});
                groups.for_each(|group| consider(group, open(group)));
            }
            _ => board.take_marks(groups, consider),
        }
    }

    /// Closes the positions that end in `plies` and marks their predecessors.
    fn spread(&self, plies: u32, histories: &[History]) -> Result<(), Stop> {
        const BATCH: usize = 512;
        histories.par_iter().enumerate().try_for_each_init(Vec::new, |marks, (block, history)| {
            history.frontier(plies, |group, set: G::Set| {
                let group = block as u64 * BLOCK_GROUPS + u64::from(group);
                self.board.set_open(group, self.board.open(group) & !set);
                self.game
                    .predecessors(group, set, plies, |earlier, set| marks.push((earlier, set)));
                if marks.len() >= BATCH {
                    self.board.mark_all(marks);
                }
            });
            self.board.mark_all(marks);
            self.job.check()
        })
    }
}
