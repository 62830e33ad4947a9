use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::console::{BOLD, Console, Ended};
use super::mastermind::{GameArguments, Goal, Rules};
use crate::mastermind::{Options, verify_listing};
use crate::{ErrorKind, Verified};

#[derive(Args)]
pub(super) struct Arguments {
    /// A file that `-o` wrote or, with a game, any strategy that has a line for each secret
    file: PathBuf,
    /// Check only this many positions of a table, drawn at random
    #[arg(long, value_name = "N", value_parser = super::number)]
    sample: Option<u32>,
    /// Decides which positions those are
    #[arg(long, value_name = "N", value_parser = super::number, default_value = "0", requires = "sample")]
    seed: u32,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    rules: Rules,
}

fn verify(
    Arguments { file, sample, seed, game, rules }: &Arguments,
    console: &Console,
) -> crate::Result<Verified> {
    let options = rules.options(Goal::Total);
    if game.is_absent() && options == Options::default() {
        return console.work(|job| match *sample {
            Some(count) => crate::verify_sample(file, count.into(), (*seed).into(), job),
            None => crate::verify(file, job),
        });
    }
    if sample.is_some() {
        return Err(crate::Error::new(ErrorKind::Input, "only a table can be sampled"));
    }
    let game = game.game(console)?;
    console.work(|job| verify_listing(file, &game, &options, job))
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Ended> {
    let verified = match verify(arguments, console) {
        Err(error) if error.kind() == ErrorKind::Invalid => {
            return Err(console.fail(&error, json!({ "valid": false })));
        }
        other => other?,
    };
    let mut json = json!({ "valid": true, "claim": verified.claim, "trusted": verified.trusted });
    if let Some(rules) = &verified.rules {
        json["rules"] = rules.as_str().into();
    }
    console.show(&json, |out| {
        writeln!(out, "{BOLD}Valid:{BOLD:#} {}.", verified.claim)?;
        verified.trusted.iter().try_for_each(|trusted| writeln!(out, "Not checked: {trusted}."))?;
        verified.rules.iter().try_for_each(|rules| writeln!(out, "\n{}", rules.trim_end()))
    })
}
