use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hissho::Solved;
use hissho::cgt::{self, Player};
use hissho::operations::{CgtOutcome, Decision, Start};
use serde_json::json;

use super::diagram;
use super::notation::in_words;
use crate::checkpoints::Checkpoints;
use crate::console::{BOLD, Console, Ended};
use crate::picture_files::PictureFiles;
use crate::source::Source;

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
#[command(mut_arg("checkpoint", |checkpoint| checkpoint.conflicts_with("batch")))]
pub(crate) struct Arguments {
    #[arg(help = format!("One of: {}", cgt::rulesets().collect::<Vec<_>>().join(", ")))]
    ruleset: String,
    /// Rows from the top, separated by `|`
    #[arg(value_name = "POSITION")]
    typed: Option<String>,
    #[command(flatten)]
    source: Source,
    /// Search only this player's start
    #[arg(long, value_enum, ignore_case = true, value_name = "PLAYER")]
    first: Option<First>,
    /// A player who cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,
    /// Write a proof here, for `verify`
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    checkpoints: Checkpoints,
    #[command(flatten)]
    pictures: PictureFiles,
}

#[derive(Clone, Copy, ValueEnum)]
enum First {
    Left,
    Right,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { ruleset, typed, source, first, misere, proof, checkpoints, pictures } =
        arguments;
    let mut request = CgtOutcome::default();
    request.ruleset = ruleset;
    request.first = first.map(|first| match first {
        First::Left => Player::Left,
        First::Right => Player::Right,
    });
    request.misere = misere;
    request.proof = proof.map(Into::into);
    request.resuming = checkpoints.resuming(console);
    console.prepare(&request)?;
    pictures.prepare()?;
    source.each(typed.as_deref(), "a position", console, |position, console| {
        request.position = position.to_owned();
        let decision = match console.work(|workspace, job| request.attempt(workspace, job))? {
            Solved::Exact(decision) => decision,
            Solved::Stopped { so_far, reason } => {
                return Err(console.fail(reason, json!({ "known": { "first_moves": so_far } })));
            }
        };
        pictures.draw(&request, &decision, console)?;
        console.show(&decision, |out| match console.line {
            Some(_) => write_briefly(out, &decision),
            None => write_in_full(out, &request.ruleset, &decision),
        })
    })
}

/// A sentence for each start that was searched.
fn sentences(decision: &Decision) -> Vec<String> {
    let mut sentences = Vec::new();
    for (player, start) in [(Player::Left, &decision.left), (Player::Right, &decision.right)] {
        sentences.extend(start.as_ref().map(|start| match start {
            Start { wins: false, .. } => format!("{player} loses by starting."),
            Start { winning_move: Some(name), .. } => {
                format!("{player} wins by starting with {name}.")
            }
            Start { .. } => format!("{player} wins by starting, with no move to make."),
        }));
    }
    sentences
}

fn write_briefly(out: &mut dyn Write, decision: &Decision) -> io::Result<()> {
    write!(out, "{}: ", decision.position)?;
    if let Some(outcome) = decision.outcome {
        write!(out, "{outcome}. ")?;
    }
    writeln!(out, "{}", sentences(decision).join(" "))
}

fn write_in_full(out: &mut dyn Write, ruleset: &str, decision: &Decision) -> io::Result<()> {
    if let Some(outcome) = decision.outcome {
        writeln!(out, "{BOLD}{outcome}: {}.{BOLD:#}", in_words(outcome))?;
    }
    for sentence in sentences(decision) {
        writeln!(out, "{sentence}")?;
    }
    if decision.misere {
        writeln!(out, "This is misère play, in which a player who cannot move wins.")?;
    }
    diagram::write(out, ruleset, &decision.position)
}
