//! Released names that [`Solved`] has since made needless. Each is a thin wrapper.

use crate::checkpoint::Checkpoint;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::mastermind::game::Game as GuessingGame;
use crate::mastermind::solve::{attempt_from, work};
use crate::mastermind::strategy::Strategy;
use crate::puyo::solve::{self as puyo, Proof};
use crate::solved::Solved;

/// How a search ended that found a strategy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Attempt {
    /// No strategy is better.
    Proved(Strategy),
    /// The job was cancelled or reached a limit.
    #[non_exhaustive]
    Stopped {
        /// The best strategy so far.
        best: Strategy,
        /// The error that [`solve`](crate::mastermind::solve) would give, with its bounds.
        reason: Error,
    },
}

fn as_attempt(solved: Solved<Strategy>) -> Attempt {
    match solved {
        Solved::Exact(strategy) => Attempt::Proved(strategy),
        Solved::Stopped { so_far, reason } => Attempt::Stopped { best: so_far, reason },
    }
}

/// Like [`solve`](crate::mastermind::solve), but keeps the best strategy so far if the search is stopped.
pub fn attempt(
    game: &GuessingGame,
    options: &hissho_mastermind::Options,
    job: &Job,
) -> Result<Attempt> {
    attempt_from(game, options, None, job).map(as_attempt)
}

/// Like [`attempt`], but goes on from `checkpoint` and saves to it. The optimum is the same; the
/// strategy that attains it may differ.
pub fn attempt_resumably(
    game: &GuessingGame,
    options: &hissho_mastermind::Options,
    checkpoint: &Checkpoint,
    job: &Job,
) -> Result<Attempt> {
    let open = checkpoint.open(&work(game, options)?)?;
    attempt_from(game, options, Some(&open), job).map(as_attempt)
}

/// How a search ended.
#[derive(Debug)]
#[non_exhaustive]
pub enum Decision {
    /// One side wins.
    Proved(Proof),
    /// Neither side's win was proved.
    #[non_exhaustive]
    Open {
        /// What ended the search. It [knows](Error::known) `height_at_least`.
        reason: Error,
        /// The policies that the adversary cannot keep, each with the widest window tried.
        failed_policies: Vec<String>,
    },
}

/// As [`solve`](crate::puyo::solve), but the options may fix either side's method, and an open game
/// is no error.
pub fn decide(game: &puyo::Game, options: &hissho_puyo::Options, job: &Job) -> Result<Decision> {
    Ok(match puyo::attempt(game, options, job)? {
        Solved::Exact(proof) => Decision::Proved(proof),
        Solved::Stopped { so_far, reason } => Decision::Open { reason, failed_policies: so_far },
    })
}
