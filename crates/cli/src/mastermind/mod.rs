//! `hissho mastermind`.

mod assist;
mod classes;
mod export;
mod game;
mod openers;
mod review;
mod score;
mod solve;

use clap::Subcommand;

pub(crate) use self::game::{GameArguments, Rules};
use crate::console::{Console, Ended};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find a strategy and prove that none is better
    #[command(
        after_help = "Example:\n  hissho mastermind solve --pegs 4 --colors 6 -o classic.strategy"
    )]
    Solve(solve::Arguments),
    /// Rank the best first guesses, each with its proved total
    #[command(
        after_help = "Example:\n  hissho mastermind openers --pegs 4 --colors 6 --top 3",
        mut_arg("first", |first| first.hide(true))
    )]
    Openers(openers::Arguments),
    /// Suggest the next guess in a game that is under way, or review one that is finished
    #[command(
        after_help = "Example:\n  hissho mastermind assist --pegs 4 --letters RGBYOP RRGG=1,0 RBYY=0,2"
    )]
    Assist(assist::Arguments),
    /// Show a saved strategy in Knuth's notation, as a graph or as a drawing
    #[command(
        after_help = "Example:\n  hissho mastermind export classic.strategy --svg classic.svg"
    )]
    Export(export::Arguments),
    /// List the classes of equivalent guesses after some guesses
    #[command(
        after_help = "Example:\n  hissho mastermind classes --pegs 4 --colors 6 --no-repeats 1234"
    )]
    Classes(classes::Arguments),
    /// Score one guess
    #[command(after_help = "Example:\n  hissho mastermind score 1234 1122")]
    Score(score::Arguments),
}

pub(crate) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    match command {
        Command::Solve(arguments) => solve::run(arguments, console),
        Command::Openers(arguments) => openers::run(arguments, console),
        Command::Assist(arguments) => assist::run(arguments, console),
        Command::Export(arguments) => export::run(arguments, console),
        Command::Classes(arguments) => classes::run(arguments, console),
        Command::Score(arguments) => score::run(arguments, console),
    }
}
