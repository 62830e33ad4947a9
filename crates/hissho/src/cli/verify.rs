use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::console::{BOLD, Console, Ended};
use crate::ErrorKind;

#[derive(Args)]
pub struct Arguments {
    /// A file that `-o` wrote
    file: PathBuf,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Ended> {
    let verified = match console.work(|job| crate::verify(&arguments.file, job)) {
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
