//! `hissho cgt`.

mod analyze;
mod census;
mod construct;
mod diagram;
mod drawing;
mod eval;
mod find;
mod grade;
mod heaps;
mod notation;
mod outcome;
mod problems;
mod prompt;
mod reduce;
mod table;

use clap::Subcommand;

use crate::console::{Console, Ended};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Calculate with game values; without an expression, start a prompt
    #[command(
        after_help = "Examples:\n  hissho cgt eval '{3||2|1} + ^*'\n  hissho cgt eval 'temperature(domineering(\"...|...\"))'"
    )]
    Eval(eval::Arguments),
    /// Find a position's value, outcome and best moves
    #[command(after_help = "Example:\n  hissho cgt analyze tiles 'LRoL|.R..'")]
    Analyze(analyze::Arguments),
    /// Find who wins a position, by a search that needs no value
    #[command(
        after_help = "Examples:\n  hissho cgt outcome clobber 'xoxox|oxoxo|xoxox|oxoxo' --proof clobber.proof\n  hissho cgt outcome nogo '....|....|....' --first left --misere"
    )]
    Outcome(outcome::Arguments),
    /// Find the nim-values of a heap game and prove their period, or play a sum of heaps
    #[command(
        after_help = "Examples:\n  hissho cgt heaps 0.16 --proof period.proof --svg plot.svg\n  hissho cgt heaps grundy --to 10000 --b-file b002188.txt\n  hissho cgt heaps kayles --position 4,5,9 --misere"
    )]
    Heaps(heaps::Arguments),
    /// Tabulate the values, outcomes and temperatures of a family of positions
    #[command(
        after_help = format!("Examples:\n  hissho cgt table domineering --family board -m 2 -n 1..8 --latex table.tex\n  hissho cgt table partizan-subtraction --family '1,3;2,3;{}' -n 0..12 --csv heaps.csv", table::N_IN_BRACES)
    )]
    Table(table::Arguments),
    /// Build a board that has a given value
    #[command(after_help = "Example:\n  hissho cgt construct '{1|0,*}' --check --svg board.svg")]
    Construct(construct::Arguments),
    /// Turn a position of Turning Tiles into one of Go on Lattice or Beyond the Door
    #[command(after_help = "Example:\n  hissho cgt reduce LoRL --to lattice-original --compare")]
    Reduce(reduce::Arguments),
    /// List the values of a ruleset's small positions, each with a smallest one
    #[command(
        after_help = "Examples:\n  hissho cgt census --max-tiles 6 --svg sheet.svg\n  hissho cgt census --shape '####|#...' --green\n  hissho cgt census --ruleset snort --max-size 5"
    )]
    Census(census::Arguments),
    /// Find a smallest position with a given value
    #[command(after_help = "Example:\n  hissho cgt find 'Tiny(2)' --green")]
    Find(find::Arguments),
    /// Generate next-move problems with known answers, as JSON lines
    #[command(
        after_help = "Example:\n  hissho cgt problems --count 100 --seed 1 --kind nimbers,switches -o problems.jsonl"
    )]
    Problems(problems::Arguments),
    /// Score answers to such problems, or a baseline player
    #[command(
        after_help = "Examples:\n  hissho cgt grade problems.jsonl answers.jsonl\n  hissho cgt grade problems.jsonl --baseline mcts"
    )]
    Grade(grade::Arguments),
}

pub(crate) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    match command {
        Command::Eval(arguments) => eval::run(arguments, console),
        Command::Analyze(arguments) => analyze::run(arguments, console),
        Command::Outcome(arguments) => outcome::run(arguments, console),
        Command::Heaps(arguments) => heaps::run(arguments, console),
        Command::Table(arguments) => table::run(arguments, console),
        Command::Construct(arguments) => construct::run(arguments, console),
        Command::Reduce(arguments) => reduce::run(arguments, console),
        Command::Census(arguments) => census::run(arguments, console),
        Command::Find(arguments) => find::run(arguments, console),
        Command::Problems(arguments) => problems::run(arguments, console),
        Command::Grade(arguments) => grade::run(arguments, console),
    }
}
