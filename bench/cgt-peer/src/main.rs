//! Evaluates one workload with the `cgt` crate, on one thread, and prints the value.
//!
//! Usage: `cgt-peer RULESET POSITION`, or `cgt-peer sum GAME...`.

use std::process::ExitCode;
use std::str::FromStr;

use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::konane::Konane;
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

fn value<G: PartizanGame + FromStr>(position: &str) -> Option<CanonicalForm> {
    Some(position.parse::<G>().ok()?.canonical_form(&ParallelTranspositionTable::new()))
}

fn evaluate(arguments: &[&str]) -> Option<CanonicalForm> {
    match *arguments {
        ["domineering", position] => value::<Domineering>(position),
        ["amazons", position] => value::<Amazons>(position),
        ["konane", position] => value::<Konane>(position),
        ["toads-and-frogs", position] => value::<ToadsAndFrogs>(&position.to_uppercase()),
        ["sum", ref games @ ..] => {
            games.iter().map(|game| game.parse::<CanonicalForm>().ok()).sum()
        }
        _ => None,
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some(value) = evaluate(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) else {
        eprintln!("usage: cgt-peer RULESET POSITION, or cgt-peer sum GAME...");
        return ExitCode::from(2);
    };
    println!("{value}");
    ExitCode::SUCCESS
}
