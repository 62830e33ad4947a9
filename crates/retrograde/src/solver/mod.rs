//! Round `n` decides the positions that end in `n` plies, then marks their predecessors.
//!
//! A marked position is won in an odd round. In an even round it is lost unless it has a move to
//! a position that is still open; it cannot have one to a lost position, or it would be won.
//!
//! # Example
//!
//! Let `a` have no move, `b` move to `a` or `c`, `c` move to `b`, and `d` move to `b` or to itself.
//!
//! | round | candidates | decided | then marked |
//! | --- | --- | --- | --- |
//! | 0 | all | `a` has no move, and is lost in 0 | `b` |
//! | 1 | `b` | `b` is won in 1 | `c` and `d` |
//! | 2 | `c` and `d` | `c` is lost in 2; `d` escapes to `d`, which is open | none, as `b` is closed |
//! | 3 | none | none, so `d` is a draw | |
//!
//! The early rounds decide most positions. Where the game can, they [`sweep`] all positions instead.

mod decide;
mod saved;
mod spread;
mod sweep;

use hissho_files::Checkpoint;
use hissho_job::{Job, Reservation, Stop};

use self::sweep::{Sweeper, Swept};
use crate::board::Board;
use crate::game::{BLOCK_GROUPS, block_groups};
use crate::history::History;
use crate::share::Share;
use crate::{Census, Game, Lanes, Outcome, Peers, Sweep};

/// Blocks differ widely in work, and a long task would leave the other threads waiting.
const BLOCKS_IN_TASK: usize = 16;

/// The outcome of every position in one rank's share, held in memory.
pub struct Solution {
    /// How many positions of the whole game have each outcome.
    pub census: Census,
    /// One for each block of the share.
    pub(crate) histories: Vec<History>,
    pub(crate) share: Share,
    _memory: Reservation,
}

impl Solution {
    /// The outcome of one position of a game with this many `lanes`. It scans a whole block.
    pub fn outcome(
        &self,
        group: u64,
        lane: u32,
        lanes: u32,
        peers: &Peers<'_>,
    ) -> Result<Outcome, Stop> {
        // The rank that has the position gives its plies plus 1, or 0 for a draw. The others give 0.
        let mut code = 0;
        if self.share.groups.contains(&group) {
            let wanted = (group % BLOCK_GROUPS) as u32 * lanes + lane;
            let block = (group / BLOCK_GROUPS) as usize;
            self.histories[block - self.share.blocks.start].replay(|slot, plies| {
                if slot == wanted {
                    code = plies + 1;
                }
            });
        }
        Ok(match peers.sum([code.into()])? {
            [0] => Outcome::Draw,
            [code] => Outcome::ending_in(code as u32 - 1),
        })
    }
}

/// The bytes that [`solve`] claims at once. A byte or two for each decided position come on top.
pub fn working_memory(groups: u64, lanes: u32) -> u64 {
    groups.saturating_mul(u64::from(lanes) / 4).saturating_add(groups / 4)
}

/// Solves every position of `game` on the job's threads.
pub fn solve<G: Game>(game: &G, job: &Job) -> Result<Solution, Stop> {
    solve_among(game, &Peers::alone(), None, job)
}

/// Solves this rank's share of `game`, while the others solve theirs. The first rank may have a
/// checkpoint, from which they all go on. The finished rounds are saved there when it is due, and
/// however the work ends. The caller must [agree](Peers::agree) on the result.
pub fn solve_among<G: Game>(
    game: &G,
    peers: &Peers<'_>,
    checkpoint: Option<&Checkpoint>,
    job: &Job,
) -> Result<Solution, Stop> {
    let share = Share::new(game.groups(), peers);
    let _board_memory =
        job.reserve(working_memory(share.groups.end - share.groups.start, G::Set::COUNT))?;
    let board = Board::new(share.groups.clone())?;
    let mut solver = Solver { game, job, board, share, memory: job.empty_reservation() };
    let mut rounds = solver.restore(peers, checkpoint)?;
    let [positions] = peers.sum([solver.open_all(&rounds, checkpoint)?])?;

    job.stage("solving", Some(positions));
    let ended = peers.agree(solver.run(&mut rounds, peers, checkpoint));
    let [ranks_with_checkpoint] = peers.sum([checkpoint.is_some().into()])?;
    if ranks_with_checkpoint > 0 {
        let saved = peers.agree(solver.save(&mut rounds, peers, checkpoint));
        // Finished work is not thrown away for want of a checkpoint.
        if ended.is_err() {
            saved?;
        }
    }
    ended?;

    let Rounds { mut decided, histories, .. } = rounds;
    while decided.last() == Some(&0) {
        decided.pop();
    }
    let draws =
        positions.checked_sub(decided.iter().sum()).ok_or_else(|| saved::refuse(checkpoint))?;
    Ok(Solution {
        census: Census { draws, decided, ..Census::default() },
        histories,
        share: solver.share,
        _memory: solver.memory,
    })
}

/// All that outlasts a round. The board follows from it.
struct Rounds {
    /// For each finished round, the positions of the whole game that it decided.
    decided: Vec<u64>,
    /// One for each block of the share. They may also hold part of the next round.
    histories: Vec<History>,
    /// How many rounds are in the checkpoint.
    saved: usize,
}

struct Solver<'a, G: Game> {
    game: &'a G,
    job: &'a Job,
    share: Share,
    board: Board<G::Set>,
    /// The claim for the histories.
    memory: Reservation,
}

impl<'a, G: Game> Solver<'a, G> {
    /// Opens every position that no finished round decided, and returns how many positions there are.
    fn open_all(&self, rounds: &Rounds, checkpoint: Option<&Checkpoint>) -> Result<u64, Stop> {
        self.job.stage("listing positions", Some(self.share.blocks.len() as u64));
        let is_before_round_one = rounds.decided.len() <= 1;
        let open_block = |(block, history): (usize, &History)| -> Result<u64, Stop> {
            let count = self.open_block(block, is_before_round_one);
            if !self.close_decided(block, history) {
                return Err(saved::refuse(checkpoint));
            }
            self.job.advance(1)?;
            Ok(count)
        };
        let blocks = self.share.blocks.clone().zip(&rounds.histories);
        Ok(self.job.map(blocks, open_block)?.iter().sum())
    }

    /// Opens all positions of a block, and returns how many they are.
    fn open_block(&self, block: usize, is_before_round_one: bool) -> u64 {
        let listed = self.game.list_positions(block_groups(block, self.game.groups()));
        for &(group, positions) in &listed {
            self.board.set_open(group, positions);
            self.board.set_unmarked(group, positions);
            if is_before_round_one {
                self.board.mark(group, self.game.won_in_one(group, positions));
            }
        }
        self.game.count_all(&listed)
    }

    /// Closes what a checkpoint gave as the block's history. False unless those were open positions.
    fn close_decided(&self, block: usize, history: &History) -> bool {
        let groups = block_groups(block, self.game.groups());
        let mut is_sound = true;
        history.replay(|slot, _| {
            let group = groups.start + u64::from(slot / G::Set::COUNT);
            is_sound &= groups.contains(&group) && self.board.close(group, slot % G::Set::COUNT);
        });
        is_sound
    }

    /// Runs rounds until one decides nothing.
    fn run(
        &mut self,
        rounds: &mut Rounds,
        peers: &Peers<'_>,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<(), Stop> {
        self.job.advance(rounds.decided.iter().sum())?;
        let sweep = self.sweep(peers)?;
        loop {
            let own_count = match &sweep {
                Some(sweep) => self.next_rounds(&**sweep, rounds, peers, checkpoint)?,
                None => self.round_with_unmoves(rounds, peers)?,
            };
            let plies = rounds.decided.len() as u32;
            // A game may store positions that it does not count, so the count cannot tell this.
            let decided_any =
                rounds.histories.iter().any(|history| history.longest() == Some(plies));
            let save_is_due = checkpoint.is_some_and(Checkpoint::is_due);
            let [count, ranks_that_decided, ranks_due] =
                peers.sum([own_count, decided_any.into(), save_is_due.into()])?;
            // Positions outside the numbering are won in 1, so an empty early round ends nothing.
            if plies >= 2 && ranks_that_decided == 0 {
                return Ok(());
            }
            rounds.decided.push(count);
            if ranks_due > 0 {
                self.save(rounds, peers, checkpoint)?;
            }
            self.job.advance(count - own_count)?;
        }
    }

    /// The game's sweep, if it has one and there is memory for it. It needs the whole board.
    fn sweep(&self, peers: &Peers<'_>) -> Result<Option<Box<dyn Sweep<G::Set> + 'a>>, Stop> {
        if peers.count > 1 {
            return Ok(None);
        }
        match self.game.sweep(self.job) {
            Err(Stop::Memory { .. }) => Ok(None),
            other => other,
        }
    }

    /// Makes the next round but for its count, and returns this rank's share of that.
    fn round_with_unmoves(&self, rounds: &mut Rounds, peers: &Peers<'_>) -> Result<u64, Stop> {
        let plies = rounds.decided.len() as u32;
        if let Some(last) = plies.checked_sub(1) {
            self.spread(last, &rounds.histories, peers)?;
        }
        self.job.describe(format!("solving ply {plies}"));
        self.decide(plies, &mut rounds.histories, peers)
    }

    /// Sweeps whole pairs of rounds for as long as that pays. Then it makes one more round, in the
    /// cheaper way, as [`round_with_unmoves`](Self::round_with_unmoves) does.
    fn next_rounds(
        &mut self,
        sweep: &dyn Sweep<G::Set>,
        rounds: &mut Rounds,
        peers: &Peers<'_>,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<u64, Stop> {
        let Self { game, job, .. } = *self;
        if Swept::after(&rounds.decided, game) != Swept::Neither {
            self.sweeper(sweep).close(rounds.decided.len() as u32 - 1, &rounds.histories)?;
        }
        if Swept::after(&rounds.decided, game) == Swept::Pair {
            self.sweeper(sweep).begin_pairs()?;
            while Swept::after(&rounds.decided, game) == Swept::Pair {
                let plies = rounds.decided.len() as u32;
                let mut sweeper = self.sweeper(sweep);
                job.describe(format!("solving ply {plies}"));
                rounds.decided.push(sweeper.decide_losses(
                    plies,
                    Swept::Pair,
                    &mut rounds.histories,
                )?);
                job.describe(format!("solving ply {}", plies + 1));
                rounds.decided.push(sweeper.decide_wins(plies + 1, &mut rounds.histories)?);
                if checkpoint.is_some_and(Checkpoint::is_due) {
                    self.save(rounds, peers, checkpoint)?;
                }
            }
            self.sweeper(sweep).end_pairs()?;
        }
        if Swept::after(&rounds.decided, game) == Swept::Neither {
            return self.round_with_unmoves(rounds, peers);
        }
        let plies = rounds.decided.len() as u32;
        job.describe(format!("solving ply {plies}"));
        self.sweeper(sweep).decide_losses(plies, Swept::Losses, &mut rounds.histories)
    }

    fn sweeper<'s>(&'s mut self, sweep: &'s dyn Sweep<G::Set>) -> Sweeper<'s, G> {
        let planes = self.board.planes();
        Sweeper { game: self.game, sweep, job: self.job, memory: &self.memory, planes }
    }
}
