//! Optimal strategies, rules of thumb and advice.

use std::time::Duration;

use hissho_mastermind::{Advice, Failure, Heuristic, Objective, Options, Turn};
use hissho_text::counted;

use super::game::Game;
use super::strategy::Strategy;
use crate::bounds::{Bounds, Quantity};
use crate::checkpoint::{Open, explained};
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;
use crate::solved::Solved;

pub(super) fn explain(failure: Failure, options: &Options) -> Error {
    match failure {
        Failure::Input(error) => error.into(),
        Failure::NoStrategy => {
            let guesses = counted(options.max_guesses.unwrap_or_default(), "guess", "guesses");
            Error::new(
                ErrorKind::NoStrategy,
                format!("no strategy within these rules finds every secret in {guesses}"),
            )
        }
        Failure::Stopped(stop, known) => {
            let (quantity, at_most) = match options.objective {
                Objective::Worst => (Quantity::Worst, known.best.map(|best| best.worst().into())),
                _ => (Quantity::Total, known.best.map(|best| best.total())),
            };
            let at_least = known.at_least;
            Error::from(stop).with_bounds(Bounds { quantity, at_least, at_most })
        }
    }
}

/// Finds a strategy and proves that none is better.
///
/// # Errors
///
/// [`ErrorKind::NoStrategy`] if none meets the limit on guesses. At a limit of the job, the error
/// may [know](Error::known) `total_at_least` and `total_at_most`, or the same for `worst`.
pub fn solve(game: &Game, options: &Options, job: &Job) -> Result<Strategy> {
    attempt_from(game, options, None, job)?.exact()
}

/// What a checkpoint states that it is for.
pub(crate) fn work(game: &Game, options: &Options) -> Result<String> {
    hissho_mastermind::work(&game.0, options).map_err(|failure| explain(failure, options))
}

/// A search that is stopped before it has any strategy is an error.
pub(crate) fn attempt_from(
    game: &Game,
    options: &Options,
    checkpoint: Option<&Open>,
    job: &Job,
) -> Result<Solved<Strategy>> {
    let file = checkpoint.map(|open| &open.file);
    let failure = match hissho_mastermind::solve_from(&game.0, options, file, &job.engine) {
        Ok(found) => return Ok(Solved::Exact(Strategy(found))),
        Err(failure) => failure,
    };
    let best = if let Failure::Stopped(_, known) = &failure { known.best.clone() } else { None };
    match (best, explained(explain(failure, options), checkpoint)) {
        (Some(best), reason) => Ok(Solved::Stopped { so_far: Strategy(*best), reason }),
        (None, reason) => Err(reason),
    }
}

/// The strategy that a heuristic gives. Nothing is proved of it, and the objective plays no part.
///
/// # Errors
///
/// [`ErrorKind::Limit`] if it takes more guesses than the options allow, as another strategy may not.
pub fn follow(game: &Game, heuristic: Heuristic, options: &Options, job: &Job) -> Result<Strategy> {
    let strategy = hissho_mastermind::follow(&game.0, heuristic, options, &job.engine);
    strategy.map(Strategy).map_err(|failure| explain(failure, options))
}

/// The best next guess after `clues`, such as `1122=1,0` or `crane=BYBBG`. If none is proved best
/// within `patience`, or within the job's limits, it is the best so far.
///
/// ```
/// use hissho::{Job, mastermind};
///
/// let game = mastermind::Game::new(4, 6)?.with_letters("RGBYOP")?;
/// let options = Default::default();
/// let patience = std::time::Duration::MAX;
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
    hissho_mastermind::assist(&game.0, clues, options, patience, &job.engine)
        .map_err(|failure| explain(failure, options))
}

/// What each of `clues` cost against the best guess in its place. They share one `patience`, and a
/// figure that is not proved within it, or within the job's limits, is left out.
///
/// ```
/// use hissho::{Job, mastermind};
///
/// let game = mastermind::Game::new(3, 4)?;
/// let patience = std::time::Duration::MAX;
/// let turns = mastermind::review(&game, &["111=3,0"], &Default::default(), patience, &Job::default())?;
/// assert_eq!(turns[0].best, Some(206));
/// assert!(turns[0].cost > Some(0));
/// # Ok::<(), hissho::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`assist`].
pub fn review(
    game: &Game,
    clues: &[&str],
    options: &Options,
    patience: Duration,
    job: &Job,
) -> Result<Vec<Turn>> {
    hissho_mastermind::review(&game.0, clues, options, patience, &job.engine)
        .map_err(|failure| explain(failure, options))
}

/// The lowest code of each class of equivalent guesses: those that some permutation of the pegs and
/// colours maps to one another while it fixes each of the earlier `guesses`.
pub fn classes(game: &Game, guesses: &[&str], job: &Job) -> Result<Vec<String>> {
    Ok(hissho_mastermind::classes(&game.0, guesses, &job.engine)?)
}
