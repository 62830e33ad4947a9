mod assist;
mod exports;
mod game;
mod solve;

use std::path::PathBuf;

use clap::Subcommand;
use hissho_text::counted;
use serde_json::json;

use self::exports::Exports;
pub(super) use self::game::{GameArguments, Goal, Rules};
use super::console::{BOLD, Console, Ended};
use crate::mastermind::{self, Strategy};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find a strategy and prove that none is better
    #[command(
        after_help = "Example:\n  hissho mastermind solve --pegs 4 --colors 6 -o classic.strategy"
    )]
    Solve(solve::Arguments),
    /// Suggest the next guess in a game that is under way
    #[command(
        after_help = "Example:\n  hissho mastermind assist --pegs 4 --letters RGBYOP RRGG=1,0 RBYY=0,2"
    )]
    Assist(assist::Arguments),
    /// Show a saved strategy in Knuth's notation, as a graph or as a drawing
    #[command(
        after_help = "Example:\n  hissho mastermind export classic.strategy --svg classic.svg"
    )]
    Export {
        /// A file that `solve -o` wrote; with no other file named, it is printed in Knuth's notation
        strategy: PathBuf,
        #[command(flatten)]
        exports: Exports,
    },
    /// List the classes of equivalent guesses after some guesses
    #[command(
        after_help = "Example:\n  hissho mastermind classes --pegs 4 --colors 6 --no-repeats 1234"
    )]
    Classes {
        /// The guesses so far
        #[arg(id = "earlier", value_name = "GUESS")]
        guesses: Vec<String>,
        #[command(flatten)]
        game: GameArguments,
    },
    /// Score one guess
    #[command(after_help = "Example:\n  hissho mastermind score 1234 1122")]
    Score {
        /// Any symbols may stand for the colours
        secret: String,
        /// As long as the secret
        guess: String,
        /// Answer as Wordle does: G for the right place, Y for another place, B for neither
        #[arg(long)]
        wordle: bool,
    },
}

pub(super) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    match command {
        Command::Solve(arguments) => solve::run(&arguments, console),
        Command::Assist(arguments) => assist::run(&arguments, console),
        Command::Export { strategy, exports } => {
            let strategy = console.work(|job| Strategy::open(&strategy, job))?;
            exports.save(&strategy)?;
            let mut json = solve::fields(&strategy);
            json["proved"] = strategy.is_proved().into();
            if exports.paths().next().is_some() {
                return console.show(&json, |out| solve::describe(&strategy, out));
            }
            let knuth = strategy.to_knuth();
            json["knuth"] = knuth.as_str().into();
            console.show(&json, |out| out.write_all(knuth.as_bytes()))
        }
        Command::Classes { game, guesses } => {
            let (game, guesses) =
                (game.game(console)?, Vec::from_iter(guesses.iter().map(String::as_str)));
            let classes = console.work(|job| mastermind::classes(&game, &guesses, job))?;
            console.show(&json!({ "classes": classes.len(), "representatives": classes }), |out| {
                writeln!(
                    out,
                    "{BOLD}{}{BOLD:#} of equivalent guesses. The lowest of each:",
                    counted(classes.len(), "class", "classes")
                )?;
                classes.chunks(10).try_for_each(|row| writeln!(out, "{}", row.join(" ")))
            })
        }
        Command::Score { secret, guess, wordle: true } => {
            let pattern = mastermind::pattern(&secret, &guess)?;
            console.show(&json!({ "pattern": pattern }), |out| writeln!(out, "{pattern}"))
        }
        Command::Score { secret, guess, wordle: false } => {
            let score = mastermind::score(&secret, &guess)?;
            console
                .show(&score, |out| writeln!(out, "{} black, {} white", score.black, score.white))
        }
    }
}
