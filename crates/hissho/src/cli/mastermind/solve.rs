use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use hissho_text::counted;
use serde_json::json;

use super::exports::Exports;
use super::game::{GameArguments, Goal, Rules};
use crate::cli::checkpoints::{self, Checkpoints};
use crate::cli::console::{BOLD, Console, Ended};
use crate::files;
use crate::mastermind::{self, Attempt, Heuristic, Strategy};
pub(super) use crate::results::mastermind::strategy as fields;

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
pub(in crate::cli) struct Arguments {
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
    #[command(flatten)]
    checkpoints: Checkpoints,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    exports: Exports,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Result<(), Ended> {
    let Arguments { objective, heuristic, output, checkpoints, game, rules, exports } = arguments;
    let (game, options) = (game.game(console)?, rules.options(*objective));
    output.iter().chain(exports.paths()).try_for_each(|path| files::prepare(path).map(drop))?;
    let checkpoint = checkpoints.wanted(console);
    let open =
        |checkpoint| checkpoints::open(checkpoint, &mastermind::work(&game, &options)?, console);
    let open = checkpoint.as_ref().map(open).transpose()?;
    let ended = console.work(|job| match heuristic {
        Some(rule) => Ok((mastermind::follow(&game, (*rule).into(), &options, job)?, None)),
        None => mastermind::attempt_from(&game, &options, open.as_ref(), job).map(|attempt| {
            match attempt {
                Attempt::Proved(strategy) => (strategy, None),
                Attempt::Stopped { best, reason } => (best, Some(reason)),
            }
        }),
    });
    checkpoints::close(open, matches!(ended, Ok((_, None))), console);
    let (strategy, stop) = ended?;
    if let Some(stop) = stop {
        let ended = console.fail(&stop, json!({}));
        let kept = keep_unproved(&strategy, output.as_deref(), exports)
            .unwrap_or_else(|error| error.to_string());
        let first = strategy.first_guess();
        console.note(&format!(
            "the best strategy so far opens with {first} and is not proved best; {kept}"
        ));
        return Err(ended);
    }
    output.iter().try_for_each(|path| strategy.save(path))?;
    exports.save(&strategy)?;
    let mut json = fields(&strategy);
    let (field, name) = match heuristic {
        Some(rule) => ("heuristic", rule.to_possible_value()),
        None => ("objective", objective.to_possible_value()),
    };
    let name = name.as_ref().map_or("", |name| name.get_name());
    json[field] = name.into();
    console.show(&json, |out| {
        let (least, guesses) = match objective {
            Goal::Total => ("total", strategy.total()),
            Goal::Worst => ("worst case", strategy.worst().into()),
        };
        let guesses = counted(guesses, "guess", "guesses");
        match heuristic {
            Some(_) => writeln!(
                out,
                "{BOLD}The heuristic `{name}` has a {least} of {guesses}{BOLD:#}, not proved least."
            )?,
            None => writeln!(out, "{BOLD}The least {least} is {guesses}{BOLD:#}, proved.")?,
        }
        describe(&strategy, out)
    })
}

/// Writes the best strategy so far, and says where. An older file may hold a better one, so it stays.
fn keep_unproved(
    strategy: &Strategy,
    output: Option<&Path>,
    exports: &Exports,
) -> crate::Result<String> {
    let is_taken = |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let mut written = Vec::new();
    if let Some(path) = output {
        if is_taken(path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let numbered = (2u32..).map(|number| format!("{name}.unproved-{number}"));
            let names = std::iter::once(format!("{name}.unproved")).chain(numbered);
            written.push(files::save_as_new(path, names, |out| strategy.0.write(out))?);
        } else {
            strategy.save(path)?;
            written.push(path.to_owned());
        }
    }
    if !exports.paths().any(|path| is_taken(path)) {
        exports.save(strategy)?;
        written.extend(exports.paths().cloned());
    }
    Ok(written
        .first()
        .map_or("-o would have saved it".to_owned(), |path| format!("it is in {}", path.display())))
}

pub(super) fn describe(strategy: &Strategy, out: &mut dyn Write) -> io::Result<()> {
    let (total, secrets) = (strategy.total(), strategy.secrets());
    writeln!(
        out,
        "This strategy opens with {} and finds {}",
        strategy.first_guess(),
        counted(secrets, "secret", "secrets")
    )?;
    let average = total as f64 / secrets as f64;
    writeln!(
        out,
        "with {} in all: {average:.4} on average, {} at most.",
        counted(total, "guess", "guesses"),
        strategy.worst()
    )?;
    if strategy.is_optimal() && !strategy.is_proved() {
        writeln!(out, "Its file says that it is optimal, which was not checked.")?;
    }
    Ok(())
}
