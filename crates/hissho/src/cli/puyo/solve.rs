use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hissho_text::counted;
use serde_json::json;

use crate::cli::console::{BOLD, Console, Ended};
use crate::cli::number;
use crate::files;
use crate::puyo::{self, Decision, Game, Options, Proof, Side, Verdict};

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// The number of columns
    #[arg(long, value_parser = number)]
    width: u32,
    /// The number of colours
    #[arg(long, alias = "colours", value_parser = number)]
    colors: u32,
    /// The pairs that the player sees beyond the falling one
    #[arg(long, default_value_t = 0, value_parser = number)]
    lookahead: u32,
    /// Never deal a pair of one colour
    #[arg(long)]
    no_doubles: bool,
    /// Accept a win for the player without proof that its height is the least
    #[arg(long)]
    any_height: bool,
    /// Write the proof here
    #[arg(short, long, value_name = "PROOF")]
    output: Option<PathBuf>,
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

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<(), Ended> {
    let Arguments { width, colors, lookahead, no_doubles, any_height, output, method } = arguments;
    let game = Game::new(width, colors)?.with_lookahead(lookahead)?;
    let game = if no_doubles { game.without_doubles()? } else { game };
    let mut options = Options::default();
    options.any_height = any_height;
    options.only = method.only.map(|only| [Side::Player, Side::Adversary][only as usize]);
    (options.height, options.clutter, options.palettes) =
        (method.height, method.clutter, method.palettes);
    (options.limits, options.thresholds, options.window) =
        (method.limits, method.thresholds, method.window);
    output.as_deref().map(files::prepare).transpose()?;
    match console.work(|job| puyo::decide(&game, &options, job))? {
        Decision::Proved(proof) => {
            output.map(|path| proof.save(path)).transpose()?;
            show(&proof, console)
        }
        Decision::Open { reason, failed_policies } => {
            if !console.json {
                show_open(&failed_policies, console)?;
            }
            let fields =
                json!({ "verdict": "open", "height": null, "failed_policies": failed_policies });
            Err(console.fail(&reason, fields))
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

fn show(proof: &Proof, console: &Console) -> Result<(), Ended> {
    let mut fields = json!({ "verdict": "player", "height": null, "rows": proof.rows(), "method": proof.method() });
    let (winner, reason) = match proof.verdict() {
        Verdict::Player { height } => {
            let (field, least) = match proof.height_is_bound() {
                true => ("height_at_most", "; a lower height may be enough"),
                false => ("height", ", and no lower"),
            };
            fields[field] = height.into();
            ("player", format!("every column can be kept at most {height} high for ever{least}"))
        }
        Verdict::Adversary => ("adversary", "it can deal so that nothing ever vanishes".to_owned()),
    };
    fields["verdict"] = winner.into();
    console.show(&fields, |out| writeln!(out, "{BOLD}The {winner} wins:{BOLD:#} {reason}."))
}
