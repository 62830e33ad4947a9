use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::console::{BOLD, Console, Ended};
use super::mastermind::{GameArguments, Goal, Rules};
use crate::mastermind::{Options, verify_listing};
use crate::{ErrorKind, Job, Verified};

#[derive(Args)]
pub struct Arguments {
    /// A file that `-o` wrote or, with a game, any strategy that has a line for each secret
    file: PathBuf,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    rules: Rules,
}

fn verify(Arguments { file, game, rules }: &Arguments, job: &Job) -> crate::Result<Verified> {
    let options = rules.options(Goal::Total);
    if game.is_absent() && options == Options::default() {
        return crate::verify(file, job);
    }
    verify_listing(file, &game.game(job)?, &options, job)
}

pub fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Ended> {
    let verified = match console.work(|job| verify(arguments, job)) {
        Err(error) if error.kind() == ErrorKind::Invalid => {
            return Err(console.fail(&error, json!({ "valid": false })));
        }
        other => other?,
    };
    console.show(
        &json!({ "valid": true, "claim": verified.claim, "trusted": verified.trusted }),
        |out| {
            writeln!(out, "{BOLD}Valid:{BOLD:#} {}.", verified.claim)?;
            verified.trusted.iter().try_for_each(|trusted| writeln!(out, "Not checked: {trusted}."))
        },
    )
}
