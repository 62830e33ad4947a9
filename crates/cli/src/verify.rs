//! `hissho verify`.

use std::path::PathBuf;

use clap::Args;
use hissho::ErrorKind;
use hissho::operations::Verify;
use hissho_text::options::{number, seed};
use serde_json::json;

use crate::console::{BOLD, Console, Ended};
use crate::mastermind::{GameArguments, Rules};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A file that `-o` wrote or, with a game, any strategy that has a line for each secret
    file: PathBuf,
    /// Check only this many positions of a table, drawn at random
    #[arg(long, value_name = "N", value_parser = number)]
    sample: Option<u32>,
    /// Decides which positions those are
    #[arg(long, value_name = "N", value_parser = seed, requires = "sample")]
    #[arg(default_value_t = Verify::default().seed)]
    seed: u64,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    rules: Rules,
}

pub(crate) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = Verify::default();
    request.file = arguments.file.into();
    request.sample = arguments.sample.map(u64::from);
    request.seed = arguments.seed;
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
