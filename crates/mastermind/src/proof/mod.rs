//! The file that proves an answer: a best strategy, and the claims that none is better.
//! `docs/mastermind-proofs.md` describes it.

mod file;
mod goals;
mod prover;
#[cfg(test)]
mod tests;

use std::io::Write;

use hissho_job::Job;
use hissho_text::InputError;

pub use self::file::ProofError;
pub(crate) use self::file::ProofFile;
use self::goals::Goal;
use self::prover::Prover;
use crate::bounds::{Depth, IMPOSSIBLE};
use crate::game::Game;
use crate::objective::Objective;
use crate::options::Options;
use crate::prepared::Prepared;
use crate::search::{Opening, Problem};
use crate::strategy::{Play, Strategy};
use crate::tree::Tree;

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
    let best = match best.map(|best| &best.play) {
        Some(Play::BuiltIn { tree, .. }) => Some(tree),
        Some(Play::Own(_)) => return Err(InputError::new("it is for another game").into()),
        None => None,
    };
    // That there is no strategy is a matter of the worst case alone.
    let objective = if best.is_some() { options.objective } else { Objective::Worst };
    job.run(|| {
        let mut file = ProofFile::new(out)?;
        file.game(game)?;
        let least = best.map(|tree| tree.value(objective, &game.weights()));
        file.rules(options, first_guess.map(|guess| game.text(guess)), least)?;
        file.words(game)?;
        let searched = Options { objective, ..options.clone() };
        let prepared = Prepared::new(game, game.secrets(), &searched, job)?;
        prove(&prepared.problem(first_guess), best, file, job)
    })
}

/// Ends a `file` that has stated its game: with the `best` strategy, and the claims that none is better.
pub(crate) fn prove(
    problem: &Problem<'_>,
    best: Option<&Tree>,
    mut file: ProofFile<'_>,
    job: &Job,
) -> Result<(), ProofError> {
    let (depth, bound) = match (best, problem.objective) {
        (None, _) => (problem.depth, IMPOSSIBLE),
        (Some(best), Objective::Total) => (problem.depth, problem.value(best)),
        (Some(best), Objective::Worst) => (best.worst() as Depth - 1, IMPOSSIBLE),
    };
    for line in best.map(Tree::lines).unwrap_or_default() {
        file.play(&line)?;
    }
    job.stage("writing the proof", None);
    let goal = Goal {
        secrets: problem.secrets.into(),
        depth,
        hints: problem.hints,
        bound,
        branching: problem.answers.kinds,
    };
    let first_guess = match problem.opening {
        Opening::Fixed(guess) => Some(guess),
        Opening::Any | Opening::Possible => None,
    };
    Prover::new(&problem.search(None, None, job), &mut file).prove(goal, first_guess)?;
    Ok(file.finish()?)
}
