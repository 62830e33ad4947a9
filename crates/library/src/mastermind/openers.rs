//! The best first guesses.

use hissho_mastermind::{Options, Ranking};

use super::game::Game;
use super::solve::explain;
use crate::bounds::{Bounds, Quantity};
use crate::checkpoint::{Open, explained};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::solved::Solved;

/// The `top` first guesses with their least totals, proved better than all others. Of codes, the
/// lowest of each [class](super::classes) stands for the rest.
///
/// [`MastermindOpeners`](crate::operations::MastermindOpeners) also takes a checkpoint, and gives the
/// ranking so far if it is stopped.
///
/// ```
/// use hissho::{Job, mastermind};
///
/// let game = mastermind::Game::new(4, 6)?;
/// let ranking = mastermind::openers(&game, &Default::default(), 1, &Job::default())?;
/// assert_eq!((ranking.openers[0].guess.as_str(), ranking.openers[0].total), ("1123", 5625));
/// # Ok::<(), hissho::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`solve`](super::solve). The options may neither fix the first guess, nor ask for the
/// least worst case.
pub fn openers(game: &Game, options: &Options, top: usize, job: &Job) -> Result<Ranking> {
    attempt_from(game, options, top, None, job)?.exact()
}

/// A ranking that is stopped before it has any total is an error.
pub(crate) fn attempt_from(
    game: &Game,
    options: &Options,
    top: usize,
    checkpoint: Option<&Open>,
    job: &Job,
) -> Result<Solved<Ranking>> {
    let file = checkpoint.map(|open| &open.file);
    match hissho_mastermind::openers(&game.0, options, top, file, &job.engine) {
        Ok((ranking, None)) => Ok(Solved::Exact(ranking)),
        Ok((so_far, Some(stop))) => {
            let at_most = so_far.openers.first().map(|best| best.total);
            let bounds = Bounds { quantity: Quantity::Total, at_least: None, at_most };
            let reason = explained(Error::from(stop).with_bounds(bounds), checkpoint);
            Ok(Solved::Stopped { so_far, reason })
        }
        Err(failure) => Err(explained(explain(failure, options), checkpoint)),
    }
}
