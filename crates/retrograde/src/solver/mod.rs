//! Round `n` decides the positions that end in `n` plies, then marks their predecessors.
//!
//! A marked position is won in an odd round. In an even round it is lost unless it has a move to
//! a position that is still open; it cannot have one to a lost position, or it would be won.

mod decide;
mod saved;
mod spread;

use hissho_files::Checkpoint;
use hissho_job::{Job, Reservation, Stop};
use rayon::prelude::*;

use crate::board::Board;
use crate::history::History;
use crate::share::Share;
use crate::{BLOCK_GROUPS, Census, Game, Lanes, Outcome, Peers, block_groups};

/// Blocks differ with_simd in work, and a long task would leave the other threads waiting.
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
        let (wanted, mut code) = ((group % BLOCK_GROUPS) as u32 * lanes + lane, 0);
        if self.share.groups.contains(&group) {
            let history =
                &self.histories[(group / BLOCK_GROUPS) as usize - self.share.blocks.start];
            history.replay(|slot, plies| code = if slot == wanted { plies + 1 } else { code });
        }
        let [code] = peers.sum([code.into()])?;
        Ok((code as u32).checked_sub(1).map_or(Outcome::Draw, Outcome::ending_in))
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
    let solver = Solver { game, job, board, share, memory: job.empty_reservation() };
    let mut rounds = solver.restore(peers, checkpoint)?;
    let [positions] = peers.sum([solver.open_all(&rounds, checkpoint)?])?;

    job.stage("solving", Some(positions));
    let ended = peers.agree(solver.run(&mut rounds, peers, checkpoint));
    if peers.sum([checkpoint.is_some().into()])? != [0] {
        // Finished work is not thrown away for want of a checkpoint.
        peers
            .agree(solver.save(&mut rounds, peers, checkpoint))
            .or_else(|stop| ended.or(Err(stop)))?;
    }
    ended?;

    let Rounds { mut decided, histories, .. } = rounds;
    while decided.pop_if(|count| *count == 0).is_some() {}
    let draws =
        positions.checked_sub(decided.iter().sum()).ok_or_else(|| saved::refuse(checkpoint))?;
    Ok(Solution {
        census: Census { draws, decided },
        histories,
        share: solver.share,
        _memory: solver.memory,
    })
}

/// All that outlasts a round. The board follows from it.
struct Rounds {
    /// For each finished round, the positions of the whole game that it decided.
    decided: Vec<u64>,
    /// They may also hold part of the next round.
    histories: Vec<History>,
    /// How many rounds are in the checkpoint.
    saved: usize,
}

struct Solver<'a, G: Game> {
    game: &'a G,
    job: &'a Job,
    share: Share,
    board: Board<G::Set>,
    memory: Reservation,
}

impl<G: Game> Solver<'_, G> {
    /// Opens every position that no finished round decided, and returns how many positions there are.
    fn open_all(&self, rounds: &Rounds, checkpoint: Option<&Checkpoint>) -> Result<u64, Stop> {
        let (game, board) = (self.game, &self.board);
        self.job.stage("listing positions", Some(self.share.blocks.len() as u64));
        let open_block = |(block, history): (usize, &History)| {
            let (groups, mut count, mut is_sound) = (block_groups(block, game.groups()), 0, true);
            for group in groups.clone() {
                let positions = game.positions(group);
                if !positions.is_empty() {
                    board.set_open(group, positions);
                    board.set_unmarked(group, positions);
                    if rounds.decided.len() <= 1 {
                        board.mark(group, game.won_in_one(group, positions));
                    }
                    count += game.count(group, positions);
                }
            }
            history.replay(|slot, _| {
                let group = groups.start + u64::from(slot / G::Set::COUNT);
                is_sound &= groups.contains(&group) && board.close(group, slot % G::Set::COUNT);
            });
            if !is_sound {
                return Err(saved::refuse(checkpoint));
            }
            self.job.advance(1).map(|()| count)
        };
        let blocks = self.share.blocks.clone().into_par_iter().zip(&rounds.histories);
        self.job.run(|| blocks.map(open_block).sum())
    }

    fn run(
        &self,
        rounds: &mut Rounds,
        peers: &Peers<'_>,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<(), Stop> {
        self.job.advance(rounds.decided.iter().sum())?;
        loop {
            let plies = rounds.decided.len() as u32;
            if let Some(last) = plies.checked_sub(1) {
                self.spread(last, &rounds.histories, peers)?;
            }
            self.job.describe(format!("solving: ply {plies}"));
            let own = self.decide(plies, &mut rounds.histories, peers)?;
            let grew = rounds.histories.iter().any(|history| history.longest() == Some(plies));
            let is_due = checkpoint.is_some_and(Checkpoint::is_due);
            let [count, grew, is_due] = peers.sum([own, grew.into(), is_due.into()])?;
            // Positions outside the numbering are won in 1, so an empty early round ends nothing.
            if plies >= 2 && grew == 0 {
                return Ok(());
            }
            rounds.decided.push(count);
            if is_due > 0 {
                self.save(rounds, peers, checkpoint)?;
            }
            self.job.advance(count - own)?;
        }
    }
}
