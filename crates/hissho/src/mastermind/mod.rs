//! Mastermind and Wordle. Colours are `1` to `9` and then letters; with exactly ten, `0` to `9`.
//!
//! ```
//! use hissho::{Job, mastermind};
//!
//! let mut options = mastermind::Options::default();
//! options.objective = mastermind::Objective::Worst;
//! let strategy = mastermind::solve(&mastermind::Game::new(4, 6)?, &options, &Job::default())?;
//! assert_eq!(strategy.worst(), 5);
//! # Ok::<(), hissho::Error>(())
//! ```

mod game;
mod listing;
mod strategy;

use std::time::Duration;

use hissho_mastermind::Failure;
pub use hissho_mastermind::{Advice, Heuristic, Objective, Options};
use hissho_text::counted;
use serde::Serialize;

pub use self::game::Game;
pub use self::listing::verify_listing;
pub use self::strategy::Strategy;
use crate::checkpoint::{Open, explained};
use crate::{Checkpoint, Error, ErrorKind, Job, Result};

fn explain(failure: Failure, options: &Options) -> Error {
    match failure {
        Failure::Input(error) => error.into(),
        Failure::NoStrategy => {
            let guesses = counted(options.max_guesses.unwrap_or_default(), "guess", "guesses");
            Error::new(
                ErrorKind::NoStrategy,
                format!("no strategy within these rules finds every secret in {guesses}"),
            )
        }
        Failure::Stopped(stop, known) if options.objective == Objective::Worst => Error::from(stop)
            .with_bound("worst_at_least", known.at_least)
            .with_bound("worst_at_most", known.best.map(|best| best.worst())),
        Failure::Stopped(stop, known) => Error::from(stop)
            .with_bound("total_at_least", known.at_least)
            .with_bound("total_at_most", known.best.and_then(|best| best.total().try_into().ok())),
    }
}

/// Finds a strategy and proves that none is better.
///
/// # Errors
///
/// [`ErrorKind::NoStrategy`] if none meets the limit on guesses. At a limit of the job, the error
/// may [know](Error::known) `total_at_least` and `total_at_most`, or the same for `worst`.
pub fn solve(game: &Game, options: &Options, job: &Job) -> Result<Strategy> {
    match attempt(game, options, job)? {
        Attempt::Proved(strategy) => Ok(strategy),
        Attempt::Stopped { reason, .. } => Err(reason),
    }
}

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
        /// The error that [`solve`] would give, with the bounds that it knows.
        reason: Error,
    },
}

/// Like [`solve`], but keeps the best strategy so far if the search is stopped.
pub fn attempt(game: &Game, options: &Options, job: &Job) -> Result<Attempt> {
    attempt_from(game, options, None, job)
}

/// Like [`attempt`], but goes on from `checkpoint` and saves to it. The optimum is the same; the
/// strategy that attains it may differ.
pub fn attempt_resumably(
    game: &Game,
    options: &Options,
    checkpoint: &Checkpoint,
    job: &Job,
) -> Result<Attempt> {
    attempt_from(game, options, Some(&checkpoint.open(&work(game, options)?)?), job)
}

/// What a checkpoint states that it is for.
pub(crate) fn work(game: &Game, options: &Options) -> Result<String> {
    hissho_mastermind::work(&game.0, options).map_err(|failure| explain(failure, options))
}

pub(crate) fn attempt_from(
    game: &Game,
    options: &Options,
    checkpoint: Option<&Open<'_>>,
    job: &Job,
) -> Result<Attempt> {
    let file = checkpoint.map(|open| &open.file);
    let failure = match hissho_mastermind::solve_from(&game.0, options, file, &job.0) {
        Ok(found) => return Ok(Attempt::Proved(Strategy(found))),
        Err(failure) => failure,
    };
    let best = if let Failure::Stopped(_, known) = &failure { known.best.clone() } else { None };
    match (best, explained(explain(failure, options), checkpoint)) {
        (Some(best), reason) => Ok(Attempt::Stopped { best: Strategy(*best), reason }),
        (None, reason) => Err(reason),
    }
}

/// The strategy that a heuristic gives. Nothing is proved of it, and the objective plays no part.
///
/// # Errors
///
/// [`ErrorKind::Limit`] if it takes more guesses than the options allow, as another strategy may not.
pub fn follow(game: &Game, heuristic: Heuristic, options: &Options, job: &Job) -> Result<Strategy> {
    let strategy = hissho_mastermind::follow(&game.0, heuristic, options, &job.0);
    strategy.map(Strategy).map_err(|failure| explain(failure, options))
}

/// The best next guess after `clues`, such as `1122=1,0` or `crane=BYBBG`. If none is proved best
/// within `patience`, or within the job's limits, it is the best so far.
///
/// ```
/// use hissho::{Job, mastermind};
///
/// let game = mastermind::Game::new(4, 6)?.with_letters("RGBYOP")?;
/// let (options, patience) = (Default::default(), std::time::Duration::MAX);
/// let advice = mastermind::assist(&game, &["RRGG=0,4"], &options, patience, &Job::default())?;
/// assert_eq!(advice.guess, "GGRR");
/// # Ok::<(), hissho::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Input`] if no secret fits the clues; the message names those that conflict.
pub fn assist(
    game: &Game,
    clues: &[&str],
    options: &Options,
    patience: Duration,
    job: &Job,
) -> Result<Advice> {
    hissho_mastermind::assist(&game.0, clues, options, patience, &job.0)
        .map_err(|failure| explain(failure, options))
}

/// The lowest code of each class of equivalent guesses: those that some permutation of the pegs and
/// colours maps to one another while it fixes each of the earlier `guesses`.
pub fn classes(game: &Game, guesses: &[&str], job: &Job) -> Result<Vec<String>> {
    Ok(hissho_mastermind::classes(&game.0, guesses, &job.0)?)
}

/// The answer to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Pegs of the right colour in the right place.
    pub black: usize,
    /// Further pegs of the right colour.
    pub white: usize,
}

/// Scores a guess. Any symbols may stand for the colours, in either letter case.
pub fn score(secret: &str, guess: &str) -> Result<Score> {
    let (black, white) = hissho_mastermind::score(secret, guess)?;
    Ok(Score { black, white })
}

/// Wordle's answer to a guess, with `G`, `Y` or `B` for each letter.
pub fn pattern(secret: &str, guess: &str) -> Result<String> {
    Ok(hissho_mastermind::pattern(secret, guess)?)
}
