//! The file that proves an answer: a best strategy, and the claims that none is better.
//! `docs/mastermind-proofs.md` describes it.

mod file;
mod goals;
mod prover;
#[cfg(test)]
mod tests;

use std::io::Write;

use hissho_job::Job;

pub use self::file::ProofError;
use self::file::ProofFile;
use self::goals::Goal;
use self::prover::Prover;
use crate::bounds::{Depth, IMPOSSIBLE};
use crate::game::Game;
use crate::ids::CodeId;
use crate::objective::Objective;
use crate::options::Options;
use crate::search::{Cache, Search};
use crate::strategy::Strategy;
use crate::symmetry::SetSymmetries;

/// Writes the proof of what [`solve`](crate::solve) found: that `best` is optimal or, without one,
/// that no strategy keeps to the options.
pub fn write_proof(
    game: &Game,
    options: &Options,
    best: Option<&Strategy>,
    out: &mut (dyn Write + Send),
    job: &Job,
) -> Result<(), ProofError> {
    game.check_size()?;
    let first_guess = options.first(game)?;
    let (depth, bound) = match (best, options.objective) {
        (None, _) => (options.depth(0), IMPOSSIBLE),
        (Some(best), Objective::Total) => (options.depth(0), best.total()),
        (Some(best), Objective::Worst) => (best.worst() as Depth - 1, IMPOSSIBLE),
    };
    let secrets: Vec<CodeId> = game.secrets().map(|secret| secret as CodeId).collect();
    let symmetries = game.codes().map(SetSymmetries::new);
    job.run(|| {
        let mut file = ProofFile::begin(out, game, options, best)?;
        let answers = game.answers(&secrets, job)?;
        let search = Search {
            answers: &answers,
            symmetries: symmetries.as_ref(),
            consistent: options.consistent,
            any_strategy: bound == IMPOSSIBLE,
            width: None,
            cache: Cache::new(job),
            journal: None,
            job,
            deadline: None,
        };
        job.stage("writing the proof", None);
        let goal = Goal { secrets: secrets.into(), depth, bound, branching: answers.kinds };
        Prover::new(&search, &mut file).prove(goal, first_guess.map(|guess| guess as CodeId))?;
        Ok(file.finish()?)
    })
}
