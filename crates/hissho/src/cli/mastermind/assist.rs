//! Help with a game that is under way, from arguments or at a prompt.

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use hissho_text::{counted, grouped};
use serde_json::json;

use super::game::{GameArguments, Goal, Rules};
use crate::ErrorKind;
use crate::cli::console::{BOLD, Console, Ended};
use crate::cli::duration;
use crate::cli::lines::Lines;
use crate::mastermind::{self, Advice, Game};
use crate::results::mastermind::{self as results, FEW};

const HELP: &str = "type the answer (1,0 for pegs, BYBBG for words), or GUESS=ANSWER for another guess; also `undo`, `list`, `new` and `quit`";

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// The game so far: 1122=1,0 for one black peg and no white, or crane=BYBBG for words
    #[arg(value_name = "GUESS=ANSWER")]
    clues: Vec<String>,
    /// Ask for each answer in turn [default: when none is given, except with --json]
    #[arg(long)]
    prompt: bool,
    /// How long to try for a proof, before giving the best guess so far
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "5s")]
    think: Duration,
    /// What to make least
    #[arg(long, value_enum, ignore_case = true, default_value_t = Goal::Total)]
    objective: Goal,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    rules: Rules,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Ended> {
    let (game, mut clues) = (arguments.game.game(console)?, arguments.clues.clone());
    let mut advice = advise(arguments, &game, &clues, console)?;
    if !(arguments.prompt || clues.is_empty() && !console.json) {
        return Ok(());
    }
    let mut lines = Lines::new()?;
    console.note(HELP);
    while !advice.solved {
        let line = match lines.next(&format!("{} = ", advice.guess), console) {
            Ok(Some(line)) => line,
            Ok(None) => break,
            // Ctrl-C ends only the line, so that the game so far is not lost.
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(error.into()),
        };
        console.signals.cancel_only(&console.job);
        let next = match line.as_str() {
            "help" | "?" => {
                console.note(HELP);
                continue;
            }
            "list" => {
                let rows = |out: &mut dyn Write| {
                    advice
                        .remaining
                        .chunks(FEW)
                        .try_for_each(|row| writeln!(out, "{}", row.join(" ")))
                };
                console.show(&json!({ "secrets": advice.remaining }), rows)?;
                continue;
            }
            "new" => Vec::new(),
            "undo" => clues[..clues.len().saturating_sub(1)].to_vec(),
            _ if line.contains('=') => [&clues[..], &[line]].concat(),
            _ => [&clues[..], &[format!("{}={line}", advice.guess)]].concat(),
        };
        match advise(arguments, &game, &next, console) {
            Ok(new) => (advice, clues) = (new, next),
            Err(Ended::ClosedPipe) => break,
            Err(ended) => _ = console.status(ended),
        }
    }
    Ok(())
}

fn advise(
    arguments: &Arguments,
    game: &Game,
    clues: &[String],
    console: &Console,
) -> Result<Advice, Ended> {
    let clues = Vec::from_iter(clues.iter().map(String::as_str));
    let (game, unnamed) = game.with_letters_of(&clues).unwrap_or((game.clone(), String::new()));
    let options = arguments.rules.options(arguments.objective);
    let advice =
        console.work(|job| mastermind::assist(&game, &clues, &options, arguments.think, job))?;
    let few = Some(&advice.remaining).filter(|remaining| remaining.len() <= FEW);
    let is_fixed = options.first_guess.is_some() && clues.is_empty();
    console.show(&results::advice(&advice), |out| {
        explain(&advice, arguments.objective, is_fixed, out)
    })?;
    if few
        .into_iter()
        .flatten()
        .chain([&advice.guess])
        .any(|code| code.contains(|symbol| unnamed.contains(symbol)))
    {
        console.note(&format!("the symbols {unnamed} stand for colours that you have not used yet; --letters names them all"));
    }
    Ok(advice)
}

fn explain(advice: &Advice, goal: Goal, is_fixed: bool, out: &mut dyn Write) -> io::Result<()> {
    let Advice { guess, remaining, .. } = advice;
    if remaining.len() == 1 && advice.ruled_out.is_none() {
        return writeln!(out, "{BOLD}The secret is {guess}.{BOLD:#}");
    }
    let standing = match (advice.optimal, is_fixed) {
        (true, _) => "proved best",
        (false, true) => "as you asked, and not compared with others",
        (false, false) => "not proved best; --think allows more time",
    };
    writeln!(out, "{BOLD}Guess {guess}{BOLD:#}: {standing}.")?;
    let listed =
        if remaining.len() <= FEW { format!(": {}", remaining.join(" ")) } else { ".".to_owned() };
    writeln!(out, "{}{listed}", counted(remaining.len(), "secret remains", "secrets remain"))?;
    let average = |total: u64| total as f64 / remaining.len() as f64;
    if let (Some(total), Some(worst)) = (advice.total, advice.worst) {
        writeln!(
            out,
            "From here it takes {:.3} guesses on average, and {worst} at most.",
            average(total)
        )?;
    }
    let Some(reason) = &advice.ruled_out else { return Ok(()) };
    writeln!(out, "{guess} cannot be the secret: {reason}.")?;
    let parts = counted(advice.parts, "part", "parts");
    writeln!(
        out,
        "It is a test, which splits the secrets into {parts} of at most {}.",
        grouped(advice.largest_part as u64)
    )?;
    match (advice.best_possible, goal) {
        (None, _) => Ok(()),
        (Some(total), Goal::Total) => writeln!(
            out,
            "The best guess that may be the secret takes {:.3} on average.",
            average(total)
        ),
        (Some(worst), Goal::Worst) => {
            writeln!(out, "The best guess that may be the secret takes {worst} at most.")
        }
    }
}
