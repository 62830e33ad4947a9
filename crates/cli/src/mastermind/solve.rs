use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hissho::mastermind::Heuristic;
use hissho::operations::MastermindSolve;
use hissho::{Solved, files};
use hissho_text::counted;

use super::export::{Exports, describe};
use super::game::{GameArguments, Goal, Rules};
use crate::checkpoints::Checkpoints;
use crate::console::{BOLD, Console, Ended};

#[derive(Clone, Copy, ValueEnum)]
enum Rule {
    /// The least size of the largest part
    Knuth,
    /// The least sum of the parts' squared sizes
    ExpectedSize,
    /// The most information
    Entropy,
    /// The most parts
    MostParts,
    /// The lowest secret that is still possible
    First,
}

impl From<Rule> for Heuristic {
    fn from(rule: Rule) -> Self {
        match rule {
            Rule::Knuth => Self::Knuth,
            Rule::ExpectedSize => Self::ExpectedSize,
            Rule::Entropy => Self::Entropy,
            Rule::MostParts => Self::MostParts,
            Rule::First => Self::First,
        }
    }
}

#[derive(Args)]
pub(crate) struct Arguments {
    /// What to make least
    #[arg(long, value_enum, ignore_case = true, default_value_t = Goal::Total)]
    objective: Goal,
    /// Follow a rule of thumb, which is quick and proves nothing
    #[arg(
        long,
        value_enum,
        value_name = "NAME",
        ignore_case = true,
        conflicts_with = "checkpoint"
    )]
    heuristic: Option<Rule>,
    /// Write the strategy here; at a limit, the best one so far
    #[arg(short, long, value_name = "STRATEGY")]
    output: Option<PathBuf>,
    /// Write a proof here that no strategy is better, for `verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    checkpoints: Checkpoints,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    exports: Exports,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { objective, heuristic, output, proof, checkpoints, game, rules, exports } =
        arguments;
    let mut request = MastermindSolve::default();
    request.game = game.setup()?;
    request.rules = rules.into();
    request.objective = objective.into();
    request.heuristic = heuristic.map(Heuristic::from);
    request.output = output.map(Into::into);
    request.proof = proof.map(Into::into);
    request.resuming = checkpoints.resuming(console);
    exports.prepare()?;
    let found = match console.work(|workspace, job| request.attempt(workspace, job))? {
        Solved::Exact(found) => found,
        Solved::Stopped { so_far, reason } => {
            // An older export may show a better strategy, so it stays.
            if !exports.paths().any(|path| files::would_replace(path))
                && let Err(failure) = exports.save(&so_far, console)
            {
                console.note(&failure.to_string());
            }
            return Err(reason.into());
        }
    };
    exports.save(&found.strategy, console)?;
    console.show(&found, |out| {
        let (least, guesses) = match objective {
            Goal::Total => ("total", found.figures.total),
            Goal::Worst => ("worst case", found.figures.worst.into()),
        };
        let guesses = counted(guesses, "guess", "guesses");
        match heuristic.and_then(|rule| rule.to_possible_value()) {
            Some(rule) => writeln!(
                out,
                "{BOLD}The heuristic `{}` has a {least} of {guesses}{BOLD:#}, not proved least.",
                rule.get_name()
            )?,
            None => writeln!(out, "{BOLD}The least {least} is {guesses}{BOLD:#}, proved.")?,
        }
        describe(&found.strategy, out)
    })
}
