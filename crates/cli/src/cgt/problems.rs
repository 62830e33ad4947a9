use std::path::PathBuf;

use clap::Args;
use hissho::cgt::problems::{Difficulty, Kind};
use hissho::operations::CgtProblems;
use hissho_text::counted;
use hissho_text::options::{number, seed};
use serde_json::json;

use crate::console::{Console, Ended};

#[derive(Args)]
pub(crate) struct Arguments {
    /// How many problems
    #[arg(long, value_name = "N", value_parser = number, default_value_t = CgtProblems::default().count)]
    count: u32,
    /// The same seed gives the same set
    #[arg(long, value_name = "N", value_parser = seed, default_value_t = CgtProblems::default().seed)]
    seed: u64,
    /// numbers, switches, infinitesimals, nimbers or mixed; several are taken in turn
    #[arg(long, value_delimiter = ',', default_values_t = CgtProblems::default().kinds)]
    kind: Vec<Kind>,
    /// easy, medium or hard; or large, built or connected, which defeat the baseline `split`;
    /// several are taken in turn
    #[arg(long, value_delimiter = ',', default_values_t = CgtProblems::default().difficulties)]
    difficulty: Vec<Difficulty>,
    /// Components on a board, from 2 to 10 [default: 3, 4 or 6, by difficulty]
    #[arg(long, value_name = "N", value_parser = number)]
    size: Option<u32>,
    /// Winning moves in each problem
    #[arg(long, value_name = "N", value_parser = number, default_value_t = CgtProblems::default().winning)]
    winning: u32,
    /// Write the problems here instead of printing them
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// tiles; large and connected problems may also be of domineering, cram or clobber
    #[arg(long, default_value_t = CgtProblems::default().ruleset)]
    ruleset: String,
    /// The effort at which `split` solves no large, built or connected problem
    #[arg(long, value_name = "N", value_parser = number, default_value_t = CgtProblems::default().effort)]
    effort: u32,
    /// A value that the parts of a built problem may have; give it once for each
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    value: Vec<String>,
    /// Write a proof of each answer into this folder, for `verify`
    #[arg(long, value_name = "FOLDER", requires = "output")]
    proofs: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let mut request = CgtProblems::default();
    request.count = arguments.count;
    request.seed = arguments.seed;
    request.kinds = arguments.kind;
    request.difficulties = arguments.difficulty;
    request.size = arguments.size;
    request.winning = arguments.winning;
    request.output = arguments.output.map(Into::into);
    request.ruleset = arguments.ruleset;
    request.effort = arguments.effort;
    request.values = arguments.value;
    request.proofs = arguments.proofs.map(Into::into);
    let Some(file) = &request.output else {
        // The lines are the product, so a person gets them too.
        return request.each(&console.job, |problem| {
            console.show(&problem, |out| writeln!(out, "{}", json!(problem)))
        });
    };
    let set = console.answer(&request)?;
    let problems = counted(set.problems, "problem", "problems");
    console.show(&set, |out| writeln!(out, "Wrote {problems} to {file}."))
}
