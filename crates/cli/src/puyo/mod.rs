//! `hissho puyo`.

mod chain;
mod cycle;
mod fields;
mod map;
mod play;
mod puzzle;
mod solve;
mod thesis;

use clap::Subcommand;

use crate::console::{Console, Ended};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Prove who wins; an open game runs until the time or memory limit
    #[command(
        after_help = "Examples:\n  hissho puyo solve --width 2 --colors 5 --lookahead 1 -o theorem.proof\n  hissho puyo solve --width 7 --colors 13 --limits 1111111 --thresholds 332332 --window 2"
    )]
    Solve(solve::Arguments),
    /// Fill a table of widths by colours, until the time limit [default: 1m]
    #[command(
        after_help = "Example:\n  hissho puyo map --lookahead 1 --widths 4 --time-limit 30s --svg map.svg"
    )]
    Map(map::Arguments),
    /// Find a way to place pairs that are dealt round and round
    #[command(after_help = "Example:\n  hissho puyo cycle AB,CD --width 2 -o loop.proof")]
    Cycle(cycle::Arguments),
    /// Let a field settle, round by round
    #[command(
        after_help = "Examples:\n  hissho puyo chain 'B...|AB..|AB..|AAB.' --svg chain.svg\n  hissho puyo chain --real 'G#....|RRRR..'"
    )]
    Chain(chain::Arguments),
    /// Solve a puzzle on the real game's field: count its solutions, or show that it has none
    #[command(
        after_help = "Examples:\n  hissho puyo puzzle '.R..R.|.R.#R.|.R##R.|.YY##.' --pairs RY,RY --goal chain:3\n  hissho puyo puzzle 'B.....|AB....|AAB...' --pairs AB,CC --goal longest --svg best.svg"
    )]
    Puzzle(puzzle::Arguments),
    /// Play against a proof or one of the thesis's adversaries
    #[command(
        after_help = "Examples:\n  hissho puyo play theorem.proof\n  hissho puyo play --width 4 --colors 3\n  hissho puyo play --adversary three-rules"
    )]
    Play(play::Arguments),
    /// Test the statements of Quan's thesis
    #[command(subcommand, after_help = "Example:\n  hissho puyo thesis chains 4")]
    Thesis(thesis::Command),
}

pub(crate) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    match command {
        Command::Solve(arguments) => solve::run(arguments, console),
        Command::Map(arguments) => map::run(arguments, console),
        Command::Cycle(arguments) => cycle::run(arguments, console),
        Command::Chain(arguments) => chain::run(arguments, console),
        Command::Puzzle(arguments) => puzzle::run(arguments, console),
        Command::Play(arguments) => play::run(arguments, console),
        Command::Thesis(command) => thesis::run(command, console),
    }
}
