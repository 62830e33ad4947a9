use std::path::PathBuf;

use clap::Subcommand;
use hissho_job::text::counted;
use serde_json::json;

use super::console::{BOLD, Console, Ended};
use super::number;
use super::source::Source;
use crate::puyo::{self, Game, Verdict};
use crate::{ErrorKind, files};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Prove who wins; an open game runs until the time or memory limit
    #[command(
        after_help = "Example:\n  hissho puyo solve --width 2 --colors 5 --lookahead 1 -o theorem.proof"
    )]
    Solve {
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
        /// Write the proof here
        #[arg(short, long, value_name = "PROOF")]
        output: Option<PathBuf>,
    },
    /// Let a field settle
    #[command(after_help = "Example:\n  hissho puyo chain 'B...|AB..|AB..|AAB.'")]
    Chain {
        /// Rows from the top: A to Z for colours, `.` for empty
        #[arg(value_name = "FIELD")]
        typed: Option<String>,
        #[command(flatten)]
        source: Source,
    },
}

pub(super) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    match command {
        Command::Solve { width, colors, lookahead, no_doubles, output } => {
            let game = Game::new(width, colors)?.with_lookahead(lookahead)?;
            solve(&if no_doubles { game.without_doubles()? } else { game }, output, console)
        }
        Command::Chain { typed, source } => {
            source.each(typed.as_deref(), "a field", console, |field, console| {
                let chain = console.work(|job| puyo::chain(field, job))?;
                console.show(&chain, |out| {
                    writeln!(
                        out,
                        "{BOLD}A chain of {}{BOLD:#}, worth {}, leaves:",
                        chain.chain,
                        counted(chain.score, "point", "points")
                    )?;
                    chain.settled.split('|').try_for_each(|row| writeln!(out, "  {row}"))
                })
            })
        }
    }
}

fn solve(game: &Game, output: Option<PathBuf>, console: &Console) -> Result<(), Ended> {
    output.as_deref().map(files::prepare).transpose()?;
    let proof = match console.work(|job| puyo::solve(game, job)) {
        Err(error) if error.kind() != ErrorKind::Interrupted => {
            if !console.json {
                console.show(&(), |out| {
                    writeln!(out, "{BOLD}Open:{BOLD:#} neither side's win was proved.")
                })?;
            }
            return Err(console.fail(&error, json!({ "verdict": "open", "height": null })));
        }
        other => other?,
    };
    output.map(|path| proof.save(path)).transpose()?;
    let (winner, height, reason) = match proof.verdict() {
        Verdict::Player { height } => (
            "player",
            Some(height),
            format!("every column can be kept at most {height} high for ever, and no lower"),
        ),
        Verdict::Adversary => {
            ("adversary", None, "it can deal so that nothing ever vanishes".to_owned())
        }
    };
    console.show(&json!({ "verdict": winner, "height": height, "rows": proof.rows() }), |out| {
        writeln!(out, "{BOLD}The {winner} wins:{BOLD:#} {reason}.")
    })
}
