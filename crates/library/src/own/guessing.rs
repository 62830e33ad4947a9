//! Solving a guessing game.

use std::path::Path;

use hissho_mastermind::{Objective, Solution, Unfinished};
use hissho_text::counted;

use super::fallible::TryGuessingGame;
use super::listing::{Listing, StrategyFor};
use super::shown::shown;
use super::strategy::GuessingOptions;
use crate::bounds::{Bounds, Quantity};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::mastermind::proof::without_proof;

/// Finds a strategy and proves that none is better.
///
/// # Errors
///
/// [`ErrorKind::NoStrategy`] if no guess tells two secrets apart, which the message names, or if no
/// strategy meets the limit on guesses. At a limit of the job, the error may [know](Error::known)
/// `total_at_least` and `total_at_most`, or the same for `worst`.
pub fn strategy<G: TryGuessingGame>(
    game: &G,
    options: &GuessingOptions,
    Job { engine: job, .. }: &Job,
) -> Result<StrategyFor<G>> {
    let listing = Listing::of(game, job)?;
    let solution = search(game, &listing, options, job)?;
    found(game, &listing, options, solution.as_ref())
}

/// Like [`strategy`], but also writes a proof of the whole answer for [`verify`](crate::verify). The file
/// has the game's table of answers, and the proof holds for that table.
///
/// # Errors
///
/// Those of [`strategy`]. If none meets the limit on guesses, the file is written too, and proves that.
pub fn prove_strategy<G: TryGuessingGame>(
    game: &G,
    options: &GuessingOptions,
    path: impl AsRef<Path>,
    Job { engine: job, .. }: &Job,
) -> Result<StrategyFor<G>> {
    let path = path.as_ref();
    files::prepare(path)?;
    let listing = Listing::of(game, job)?;
    let solution = search(game, &listing, options, job)?;
    let best = found(game, &listing, options, solution.as_ref());

    let table = &listing.table;
    let names = listing.names();
    let write = |out: &mut (dyn std::io::Write + Send)| {
        table.write_proof(&options.for_engine(), solution.as_ref(), &names, out, job)
    };
    let least = match (&best, options.objective) {
        (Ok(best), Objective::Worst) => Some(best.worst().into()),
        (Ok(best), _) => Some(best.total()),
        (Err(_), _) if solution.is_none() => None,
        (Err(_), _) => return best,
    };
    let saved = game.run_solver(|| files::save_from_job(path, write));
    saved.map_err(|error| without_proof(error, options.objective, least))?;
    best
}

/// `None` if no strategy keeps to the limit on guesses.
fn search<G: TryGuessingGame>(
    game: &G,
    listing: &Listing<G>,
    options: &GuessingOptions,
    job: &hissho_job::Job,
) -> Result<Option<Solution>> {
    let table = &listing.table;
    let secrets = &listing.secrets.positions;
    if let Some(twins) = game.run_solver(|| table.twins(job))? {
        let [one, other] = twins.map(|secret| shown(&secrets[secret]));
        let message = format!("no guess tells the secrets {one} and {other} apart");
        return Err(Error::new(ErrorKind::NoStrategy, message));
    }
    let searched = game.run_solver(|| table.solve(options.objective, options.max_guesses, job));
    searched.map_err(|Unfinished(stop, [at_least, at_most])| {
        let quantity = match options.objective {
            Objective::Worst => Quantity::Worst,
            _ => Quantity::Total,
        };
        Error::from(stop).with_bounds(Bounds { quantity, at_least, at_most })
    })
}

fn found<G: TryGuessingGame>(
    game: &G,
    listing: &Listing<G>,
    options: &GuessingOptions,
    solution: Option<&Solution>,
) -> Result<StrategyFor<G>> {
    let Some(solution) = solution else {
        let guesses = counted(options.max_guesses.unwrap_or_default(), "guess", "guesses");
        let message = format!("no strategy finds every secret in {guesses}");
        return Err(Error::new(ErrorKind::NoStrategy, message));
    };
    let mut best = listing.strategy(game, &listing.table.plan(solution))?;
    best.best_for = Some(options.clone());
    Ok(best)
}
