//! `hissho verify`.

use std::path::PathBuf;

use clap::Args;
use hissho::ErrorKind;
use hissho::operations::Verify;
use hissho_text::options::{number, seed};
use serde_json::json;

use crate::checkpoints::Checkpoints;
use crate::console::{BOLD, Console, Ended};
use crate::mastermind::{GameArguments, Rules};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A file that `-o` or `--proof` wrote or, with a game, any strategy that has a line for each secret
    file: PathBuf,
    /// Check only this many positions of a table, drawn at random
    #[arg(long, value_name = "N", value_parser = number)]
    sample: Option<u32>,
    /// Decides which positions those are
    #[arg(long, value_name = "N", value_parser = seed, requires = "sample")]
    #[arg(default_value_t = Verify::default().seed)]
    seed: u64,
    /// Check a table one position at a time, and compare every probe; much slower
    #[arg(long)]
    plain: bool,
    /// Check only one part of a table, such as 3/16
    #[arg(long, value_name = "I/N", value_parser = part)]
    part: Option<Part>,
    /// Write the part's receipt here
    #[arg(short, long, value_name = "RECEIPT", requires = "part")]
    output: Option<PathBuf>,
    /// Check only that the parts with these receipts cover the table
    #[arg(long, value_name = "RECEIPT", num_args = 1..)]
    receipts: Vec<PathBuf>,
    #[command(flatten)]
    checkpoints: Checkpoints,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    rules: Rules,
}

#[derive(Clone, Copy)]
struct Part {
    number: u32,
    count: u32,
}

fn part(typed: &str) -> Result<Part, String> {
    match hissho_text::to_narrow(typed).split_once('/') {
        Some((part, count)) => Ok(Part { number: number(part)?, count: number(count)? }),
        None => Err("give the part and the number of parts, as in 3/16".to_owned()),
    }
}

pub(crate) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = Verify::default();
    request.file = arguments.file.into();
    request.sample = arguments.sample.map(u64::from);
    request.seed = arguments.seed;
    request.plain = arguments.plain;
    request.part = arguments.part.map(|part| part.number);
    request.parts = arguments.part.map(|part| part.count);
    request.output = arguments.output.map(Into::into);
    request.receipts = arguments.receipts.into_iter().map(Into::into).collect();
    request.resuming = arguments.checkpoints.resuming(console);
    request.game = arguments.game.setup()?;
    request.rules = arguments.rules.into();
    let verified = match console.answer(&request) {
        Err(error) if error.kind() == ErrorKind::Invalid => {
            return Err(console.fail(error, json!({ "valid": false })));
        }
        other => other?,
    };
    console.show(&verified, |out| {
        writeln!(out, "{BOLD}Valid:{BOLD:#} {}.", verified.claim)?;
        for trusted in &verified.trusted {
            writeln!(out, "Not checked: {trusted}.")?;
        }
        if let Some(rules) = &verified.rules {
            writeln!(out, "\n{}", rules.trim_end())?;
        }
        Ok(())
    })
}
