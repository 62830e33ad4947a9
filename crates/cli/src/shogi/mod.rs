//! `hissho shogi`.

mod codes;
mod perft;
mod play;
mod probe;
mod review;
mod search;
mod size;
mod solve;
mod stats;
mod usi;

use clap::Subcommand;

use crate::console::{Console, Ended};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Solve every position of a variant
    #[command(
        after_help = "Examples:\n  hissho shogi solve 4x4 -o 4x4.table\n  hissho shogi solve 5x5-kgs -o kgs.table --checkpoint kgs.checkpoint"
    )]
    Solve(solve::Arguments),
    /// Prove a win or a loss from one position, without a table
    #[command(
        after_help = "Examples:\n  hissho shogi search minishogi '2k2/3Pb/1Rp2/2S2/1KS1R b Ggb' --proof win.proof\n  hissho shogi search minishogi '4k/5/4P/5/5 b G' --checks-only"
    )]
    Search(search::Arguments),
    /// Look up a position's result, distance and ranked moves
    #[command(after_help = "Example:\n  hissho shogi probe 4x4.table 'Ks2/3k/1S1g/g3 b - 1'")]
    Probe(probe::Arguments),
    /// Show the result of each move of a game, and where it was thrown away
    #[command(
        after_help = "Examples:\n  hissho shogi review 4x4.table --moves '2d2c 2a2b 2c3b'\n  hissho shogi review dobutsu.table game.kif --kif reviewed.kifu"
    )]
    Review(review::Arguments),
    /// Tell the positions, memory and disk that solving a variant takes
    #[command(after_help = "Example:\n  hissho shogi size dobutsu")]
    Size(size::Arguments),
    /// Show a table's distances, longest wins and mutual zugzwangs
    #[command(
        after_help = "Example:\n  hissho shogi stats 4x4.table --reachable --svg distances.svg"
    )]
    Stats(stats::Arguments),
    /// Count a table's results over Tachihara's codes, which tell identical pieces apart
    #[command(after_help = "Example:\n  hissho shogi codes 4x4.table")]
    Codes(codes::Arguments),
    /// Play against a table
    #[command(after_help = "Example:\n  hissho shogi play 4x4.table --side gote")]
    Play(play::Arguments),
    /// Play from a table in any program that speaks USI, on standard input and output
    #[command(after_help = "Example:\n  hissho shogi usi 4x4.table")]
    Usi(usi::Arguments),
    /// Count the move sequences of a given length
    #[command(after_help = "Example:\n  hissho shogi perft minishogi 4")]
    Perft(perft::Arguments),
}

pub(crate) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    match command {
        Command::Solve(arguments) => solve::run(arguments, console),
        Command::Search(arguments) => search::run(arguments, console),
        Command::Probe(arguments) => probe::run(arguments, console),
        Command::Review(arguments) => review::run(arguments, console),
        Command::Size(arguments) => size::run(arguments, console),
        Command::Stats(arguments) => stats::run(arguments, console),
        Command::Codes(arguments) => codes::run(arguments, console),
        Command::Play(arguments) => play::run(arguments, console),
        Command::Usi(arguments) => usi::run(arguments, console),
        Command::Perft(arguments) => perft::run(arguments, console),
    }
}
