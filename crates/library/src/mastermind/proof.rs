//! Proofs that no strategy is better.

use std::path::Path;

use hissho_mastermind::{Objective, Options, write_proof};

use super::game::Game;
use super::solve::solve;
use super::strategy::Strategy;
use crate::bounds::{Bounds, Quantity};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;

/// Like [`solve`], but also writes a proof of the whole answer for [`verify`](crate::verify): the
/// strategy, and that none is better. The file is written whole or not at all.
///
/// ```
/// use hissho::{Job, mastermind};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("game.proof");
/// let job = Job::default();
/// let game = mastermind::Game::new(4, 6)?.without_repeats()?;
/// let strategy = mastermind::prove(&game, &Default::default(), &path, &job)?;
/// assert_eq!(strategy.total(), 1446);
/// assert!(hissho::verify(&path, &job)?.complete);
/// # Ok::<(), hissho::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`solve`]. With [`ErrorKind::NoStrategy`], the file is written too, and proves that.
pub fn prove(
    game: &Game,
    options: &Options,
    path: impl AsRef<Path>,
    job: &Job,
) -> Result<Strategy> {
    let path = path.as_ref();
    files::prepare(path)?;
    let found = solve(game, options, job);
    save_proof(game, options, found.as_ref(), path, job)?;
    found
}

/// Writes the proof of what a search found, if that is an answer: a best strategy, or that there is none.
pub(crate) fn save_proof(
    game: &Game,
    options: &Options,
    found: std::result::Result<&Strategy, &Error>,
    path: &Path,
    job: &Job,
) -> Result<()> {
    let best = match found {
        Ok(strategy) => Some(&strategy.0),
        Err(error) if error.kind() == ErrorKind::NoStrategy => None,
        Err(_) => return Ok(()),
    };
    let saved =
        files::save_from_job(path, |out| write_proof(&game.0, options, best, out, &job.engine));
    let least = best.map(|best| match options.objective {
        Objective::Worst => best.worst().into(),
        _ => best.total(),
    });
    saved.map_err(|error| without_proof(error, options.objective, least))
}

/// Adds the `least` that a search has found to the error that kept its proof from being written. The
/// answer may have taken hours, so it is not hidden.
pub(crate) fn without_proof(error: Error, objective: Objective, least: Option<u64>) -> Error {
    let Some(least) = least else {
        return error.without_proof_of("the search found no strategy".to_owned());
    };
    let (quantity, name) = match objective {
        Objective::Worst => (Quantity::Worst, "worst case"),
        _ => (Quantity::Total, "total"),
    };
    let found = format!("the search found a least {name} of {least}");
    let bounds = Bounds { quantity, at_least: Some(least), at_most: Some(least) };
    error.without_proof_of(found).with_bounds(bounds)
}
