//! Round `n` decides the positions that end in `n` plies, then marks their predecessors.
//!
//! A marked position is won in an odd round. In an even round it is lost unless it has a move to
//! a position that is still open; it cannot have one to a lost position, or it would be won.

use std::ops::Range;

use hissho_job::{Job, Reservation, Stop};
use rayon::prelude::*;

use crate::board::{Board, Marker};
use crate::history::{Entry, History};
use crate::{BLOCK_GROUPS, Census, Game, Lanes, Outcome, block_groups};

/// Blocks differ widely in work, and a long task would leave the other threads waiting.
const BLOCKS_IN_TASK: usize = 16;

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
                    self.board.set_unmarked(group, positions);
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
        let decide_block = |(entry, decided): &mut (Entry, Vec<_>),
                            (block, history): (usize, &mut History)| {
            let groups = block_groups(block, self.game.groups());
            let (first, mut count) = (groups.start, 0);
            self.list_decided(plies, groups, decided);
            for (group, set) in decided.drain(..) {
                self.board.set_unmarked(group, self.board.unmarked(group) & !set);
                entry.push((group - first) as u32, set);
                count += self.game.count(group, set);
            }
            let before = history.bytes();
            history.append(plies, entry);
            self.memory.grow(history.bytes() - before)?;
            self.job.advance(count).map(|()| count)
        };
        histories
            .par_iter_mut()
            .with_max_len(BLOCKS_IN_TASK)
            .enumerate()
            .map_init(Default::default, decide_block)
            .sum()
    }

    fn list_decided(&self, plies: u32, groups: Range<u64>, decided: &mut Vec<(u64, G::Set)>) {
        let (game, board) = (self.game, &self.board);
        let open = |group: u64| board.open(group);
        // Nothing has marked a position whose every move leaves the numbering.
        let takes_all = plies == 0 || (plies == 2 && game.omits_wins());
        if plies > 0 {
            board.take_marks(groups.clone(), decided);
        }
        if takes_all {
            decided.clear();
            decided.extend(
                groups
                    .map(|group| (group, board.unmarked(group)))
                    .filter(|(_, set)| !set.is_empty()),
            );
        }
        match plies {
            0 => game.keep_without_moves(decided, open),
            _ if plies.is_multiple_of(2) => game.keep_without_escape(decided, open),
            _ => {}
        }
    }

    /// Closes the positions that end in `plies` and marks their predecessors.
    fn spread(&self, plies: u32, histories: &[History]) -> Result<(), Stop> {
        let start = || (Vec::new(), Marker::new(&self.board));
        histories.par_iter().with_max_len(BLOCKS_IN_TASK).enumerate().try_for_each_init(
            start,
            |(decided, marker), (block, history)| {
                decided.clear();
                history.frontier(plies, |group, set: G::Set| {
                    let group = block as u64 * BLOCK_GROUPS + u64::from(group);
                    self.board.set_open(group, self.board.open(group) & !set);
                    decided.push((group, set));
                });
                self.game.predecessors(decided, plies, |earlier, set| marker.add(earlier, set));
                marker.flush();
                self.job.check()
            },
        )
    }
}
