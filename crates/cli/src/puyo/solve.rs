use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hissho::Solved;
use hissho::operations::{PuyoSolve, Winner};
use hissho::puyo::Side;
use hissho_text::counted;
use hissho_text::options::number;
use serde_json::json;

use crate::console::{BOLD, Console, Ended};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The number of columns
    #[arg(long, value_parser = number)]
    width: u32,
    /// The number of colours
    #[arg(long, alias = "colours", value_parser = number)]
    colors: u32,
    /// The pairs that the player sees beyond the falling one
    #[arg(long, default_value_t = PuyoSolve::default().lookahead, value_parser = number)]
    lookahead: u32,
    /// Never deal a pair of one colour
    #[arg(long)]
    no_doubles: bool,
    /// Accept a win for the player without proof that its height is the least
    #[arg(long)]
    any_height: bool,
    /// Write the winner's strategy here
    #[arg(short, long, value_name = "PROOF")]
    output: Option<PathBuf>,
    /// Write the strategy here with a proof of the least height, for `verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    method: Method,
}

#[derive(Args)]
#[command(
    next_help_heading = "Fixing the method (a side without options is left out if the other has some)"
)]
struct Method {
    /// Seek only this side's win
    #[arg(long, value_enum, ignore_case = true, value_name = "SIDE")]
    only: Option<Only>,
    /// Player: the height cap
    #[arg(long, value_name = "N", value_parser = number)]
    height: Option<u32>,
    /// Player: the most that twice the puyos, less the neighbours of one colour, may come to
    #[arg(long, value_name = "N", value_parser = number)]
    clutter: Option<u32>,
    /// Player: the colours that may rest in each column, as in A,B,CD
    #[arg(long, value_name = "COLORS")]
    palettes: Option<String>,
    /// Player: leave out each column of one colour that its neighbours lack; without --palettes, in the
    /// narrowest layout that is known
    #[arg(long)]
    sinks: bool,
    /// Adversary: the longest run in each column, as in 22
    #[arg(long, value_name = "DIGITS")]
    limits: Option<String>,
    /// Adversary: for each seam, the length that touching runs must stay below, as in 332
    #[arg(long, value_name = "DIGITS")]
    thresholds: Option<String>,
    /// Adversary: the cells of a taller column that it remembers
    #[arg(long, value_name = "N", value_parser = number)]
    window: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Only {
    Player,
    Adversary,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { width, colors, lookahead, no_doubles, any_height, output, proof, method } =
        arguments;
    let mut request = PuyoSolve::default();
    request.width = width;
    request.colors = colors;
    request.lookahead = lookahead;
    request.no_doubles = no_doubles;
    request.output = output.map(Into::into);
    request.proof = proof.map(Into::into);
    request.method.any_height = any_height;
    request.method.only = method.only.map(|only| match only {
        Only::Player => Side::Player,
        Only::Adversary => Side::Adversary,
    });
    request.method.height = method.height;
    request.method.clutter = method.clutter;
    request.method.palettes = method.palettes;
    request.method.sinks = method.sinks;
    request.method.limits = method.limits;
    request.method.thresholds = method.thresholds;
    request.method.window = method.window;
    match console.work(|workspace, job| request.attempt(workspace, job))? {
        Solved::Exact(winner) => show(&winner, console),
        Solved::Stopped { so_far: failed_policies, reason } => {
            if !console.json {
                show_open(&failed_policies, console)?;
            }
            let fields =
                json!({ "verdict": "open", "height": null, "failed_policies": failed_policies });
            Err(console.fail(reason, fields))
        }
    }
}

fn show_open(failed_policies: &[String], console: &Console) -> Result<(), Ended> {
    console.show(&(), |out| {
        writeln!(out, "{BOLD}Open:{BOLD:#} neither side's win was proved.")?;
        failed_policies.last().map_or(Ok(()), |last| {
            let failed = counted(failed_policies.len(), "policy", "policies");
            writeln!(out, "The adversary fails with {failed}, most recently {last}.")
        })
    })
}

fn show(winner: &Winner, console: &Console) -> Result<(), Ended> {
    let kept = |height: u32| format!("every column can be kept at most {height} high for ever");
    let (side, reason) = match (winner.height, winner.height_at_most) {
        (Some(least), _) => ("player", kept(least) + ", and no lower"),
        (None, Some(bound)) => ("player", kept(bound) + "; a lower height may be enough"),
        (None, None) => ("adversary", "it can deal so that nothing ever vanishes".to_owned()),
    };
    console.show(winner, |out| writeln!(out, "{BOLD}The {side} wins:{BOLD:#} {reason}."))
}
