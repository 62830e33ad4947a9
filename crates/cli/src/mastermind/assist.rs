//! Help with a game that is under way, from arguments or at a prompt.

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use hissho::ErrorKind;
use hissho::mastermind::{Advice, Objective};
use hissho::operations::{Assistance, MastermindAssist};
use hissho_text::options::duration;
use hissho_text::{counted, grouped};
use serde_json::json;

use super::game::{GameArguments, Goal, Rules};
use super::review;
use crate::console::{BOLD, Console, Ended};
use crate::lines::Lines;

const HELP: &str = "type the answer (1,0 for pegs, BYBBG for words), or GUESS=ANSWER for another guess; also `undo`, `list`, `new` and `quit`";

#[derive(Args)]
pub(crate) struct Arguments {
    /// The game so far: 1122=1,0 for one black peg and no white, or crane=BYBBG for words
    #[arg(value_name = "GUESS=ANSWER")]
    clues: Vec<String>,
    /// Ask for each answer in turn [default: when none is given, except with --json]
    #[arg(long)]
    prompt: bool,
    /// Say what each guess cost against the best [default: once the secret is found]
    #[arg(long)]
    review: bool,
    /// Do not review a finished game
    #[arg(long, conflicts_with = "review")]
    no_review: bool,
    /// How long to try for a proof, before giving the best guess so far [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    think: Option<Duration>,
    /// What to make least
    #[arg(long, value_enum, ignore_case = true, default_value_t = Goal::Total)]
    objective: Goal,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    rules: Rules,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let is_at_prompt = arguments.prompt || (arguments.clues.is_empty() && !console.json);
    let mut request = MastermindAssist::default();
    request.clues = arguments.clues;
    request.game = arguments.game.setup()?;
    request.rules = arguments.rules.into();
    request.objective = arguments.objective.into();
    request.think = arguments.think.unwrap_or(request.think);
    request.review = (arguments.review || arguments.no_review).then_some(arguments.review);
    let advice = advise(&request, console)?;
    if is_at_prompt { converse(request, advice, console) } else { Ok(()) }
}

fn converse(
    mut request: MastermindAssist,
    mut advice: Advice,
    console: &mut Console,
) -> Result<(), Ended> {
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
        let mut next = request.clone();
        match line.as_str() {
            "help" | "?" => {
                console.note(HELP);
                continue;
            }
            "list" => {
                list(&advice.remaining, console)?;
                continue;
            }
            "new" => next.clues.clear(),
            "undo" => drop(next.clues.pop()),
            _ if line.contains('=') => next.clues.push(line),
            _ => next.clues.push(format!("{}={line}", advice.guess)),
        }
        match advise(&next, console) {
            Ok(new) => {
                advice = new;
                request = next;
            }
            Err(Ended::ClosedPipe) => break,
            Err(ended) => _ = console.status(ended),
        }
    }
    Ok(())
}

fn list(secrets: &[String], console: &Console) -> Result<(), Ended> {
    const IN_ROW: usize = 12;
    console.show(&json!({ "secrets": secrets }), |out| {
        secrets.chunks(IN_ROW).try_for_each(|row| writeln!(out, "{}", row.join(" ")))
    })
}

fn advise(request: &MastermindAssist, console: &mut Console) -> Result<Advice, Ended> {
    let answer = console.answer(request)?;
    console.show(&answer, |out| {
        explain(request, &answer, out)?;
        match answer.review.as_deref() {
            None | Some([]) => Ok(()),
            Some(turns) => review::write(turns, request.objective, out),
        }
    })?;
    Ok(answer.advice)
}

fn explain(request: &MastermindAssist, answer: &Assistance, out: &mut dyn Write) -> io::Result<()> {
    let advice = &answer.advice;
    let is_fixed = request.rules.first.is_some() && request.clues.is_empty();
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
    let listed = match &answer.secrets {
        Some(secrets) => format!(": {}", secrets.join(" ")),
        None => ".".to_owned(),
    };
    writeln!(out, "{}{listed}", counted(remaining.len(), "secret remains", "secrets remain"))?;
    let average = |total: u64| total as f64 / advice.weight as f64;
    if let (Some(worst), 0) = (advice.worst, advice.weight) {
        writeln!(out, "They all have the weight 0. From here it takes {worst} at most.")?;
    } else if let (Some(total), Some(worst)) = (advice.total, advice.worst) {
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
    match (advice.best_possible, request.objective) {
        (None, _) => Ok(()),
        (Some(total), Objective::Total) => writeln!(
            out,
            "The best guess that may be the secret takes {:.3} on average.",
            average(total)
        ),
        (Some(worst), _) => {
            writeln!(out, "The best guess that may be the secret takes {worst} at most.")
        }
    }
}
