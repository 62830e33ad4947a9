mod census;
mod diagram;
mod problems;
mod universal;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use clap::Subcommand;
use hissho_partizan::{Position, Ruleset};
use hissho_text::{counted, grouped};
use hissho_values::Player;

use super::console::{BOLD, Console, Ended};
use super::drawing::{Drawing, Subject};
use super::prompt;
use super::source::Source;
use crate::cgt::{Analysis, Evaluation, Move, Notation, Outcome, Session};

/// A longer value is summarised on a terminal.
const SCREENFUL: u64 = 2000;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Calculate with game values; without an expression, start a prompt
    #[command(
        after_help = "Examples:\n  hissho cgt eval '{3||2|1} + ^*'\n  hissho cgt eval 'temperature(domineering(\"...|...\"))'"
    )]
    Eval {
        /// Statements separated by `;`
        #[arg(value_name = "EXPR", allow_hyphen_values = true)]
        typed: Option<String>,
        #[command(flatten)]
        source: Source,
        /// Print a long value whole, even on a terminal
        #[arg(long)]
        full: bool,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Find a position's value, outcome and best moves
    #[command(after_help = "Example:\n  hissho cgt analyze tiles 'LRoL|.R..'")]
    Analyze {
        #[arg(help = format!("One of: {}", crate::cgt::rulesets().collect::<Vec<_>>().join(", ")))]
        ruleset: String,
        /// Rows from the top, separated by `|`
        #[arg(value_name = "POSITION")]
        typed: Option<String>,
        #[command(flatten)]
        source: Source,
        /// List every move, and print long values whole
        #[arg(long)]
        full: bool,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Build a board with one token that has a given value
    #[command(after_help = "Example:\n  hissho cgt construct '{1|0,*}' --check --svg board.svg")]
    Construct(universal::Construct),
    /// Turn a position of Turning Tiles into one of Go on Lattice or Beyond the Door
    #[command(after_help = "Example:\n  hissho cgt reduce LoRL --to lattice-original --compare")]
    Reduce(universal::Reduce),
    /// List the values of all small boards of Turning Tiles, each with a smallest board
    #[command(
        after_help = "Examples:\n  hissho cgt census --max-tiles 6 --svg sheet.svg\n  hissho cgt census --shape '####|#...' --green"
    )]
    Census(census::Census),
    /// Find a smallest board of Turning Tiles with a given value
    #[command(after_help = "Example:\n  hissho cgt find 'Tiny(2)' --green")]
    Find(census::Find),
    /// Generate next-move problems with known answers, as JSON lines
    #[command(
        after_help = "Example:\n  hissho cgt problems --count 100 --seed 1 --kind nimbers,switches -o problems.jsonl"
    )]
    Problems(problems::Problems),
    /// Score answers to such problems, or a baseline player
    #[command(
        after_help = "Examples:\n  hissho cgt grade problems.jsonl answers.jsonl\n  hissho cgt grade problems.jsonl --baseline mcts"
    )]
    Grade(problems::Grade),
}

pub(super) fn run(command: Command, console: &mut Console) -> Result<(), Ended> {
    let mut session = Session::new(&console.job)?;
    match command {
        Command::Eval { typed, mut source, full, drawing } => {
            if typed.is_none() && source.is_absent() {
                drawing.require_none()?;
                if io::stdin().is_terminal() {
                    return prompt::run(&mut session, full, console);
                }
                source.batch = Some("-".into());
            }
            drawing.prepare()?;
            source.each(typed.as_deref(), "an expression", console, |text, console| {
                let evaluate = |job: &_| {
                    if console.line.is_some() {
                        session.eval_if_any(text, job)
                    } else {
                        session.eval(text, job).map(Some)
                    }
                };
                let Some(evaluation) = console.work(evaluate)? else { return Ok(()) };
                console.work(|job| {
                    drawing.save(Subject::Result(&evaluation.object), &mut session, job)
                })?;
                show_evaluation(&evaluation, full, console)
            })
        }
        Command::Construct(command) => command.run(&mut session, console),
        Command::Reduce(command) => command.run(console),
        Command::Census(command) => command.run(&mut session, console),
        Command::Find(command) => command.run(&mut session, console),
        Command::Problems(command) => command.run(console),
        Command::Grade(command) => command.run(console),
        Command::Analyze { ruleset, typed, source, full, drawing } => {
            Ruleset::named(&ruleset)?;
            drawing.prepare()?;
            source.each(typed.as_deref(), "a position", console, |position, console| {
                let board = Position::parse(&ruleset, position)?;
                let analysis = console.work(|job| session.analyze(&ruleset, position, job))?;
                console.work(|job| drawing.save(Subject::Position(&board), &mut session, job))?;
                console.show(&analysis, |out| match console.line {
                    Some(_) => {
                        writeln!(out, "{} = {}", analysis.position, fitted(&analysis.value, full))
                    }
                    None => write_analysis(out, &board, &analysis, full),
                })
            })
        }
    }
}

pub(super) fn show_evaluation(
    evaluation: &Evaluation,
    full: bool,
    console: &Console,
) -> Result<(), Ended> {
    evaluation.notes.iter().for_each(|note| console.note(note));
    console.show(evaluation, |out| writeln!(out, "{}", fitted(&evaluation.value, full)))
}

/// The value, or a summary where it would flood a terminal.
fn fitted(value: &Notation, full: bool) -> Box<dyn Display + '_> {
    if full || value.length() <= SCREENFUL || !io::stdout().is_terminal() {
        return Box::new(value);
    }
    let over = if value.length() == u64::MAX { "over " } else { "" };
    Box::new(format!(
        "{} ({over}{} characters; --full prints them all)",
        value.abridged(300),
        grouped(value.length())
    ))
}

fn write_analysis(
    out: &mut dyn Write,
    board: &Position,
    analysis: &Analysis,
    full: bool,
) -> io::Result<()> {
    let winner = match analysis.outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "The player who starts wins",
        Outcome::Previous => "The player who starts loses",
    };
    writeln!(
        out,
        "{BOLD}{}{BOLD:#}\n{winner}. The temperature is {}.",
        fitted(&analysis.value, full),
        analysis.temperature
    )?;
    diagram::write(out, board)?;
    for (player, moves) in
        Player::BOTH.into_iter().zip([&analysis.moves.left, &analysis.moves.right])
    {
        let (style, winning) =
            (diagram::style(player), moves.iter().filter(|choice| choice.winning).count());
        writeln!(
            out,
            "\n{style}{player:?}{style:#} has {}, {winning} winning.",
            counted(moves.len(), "move", "moves")
        )?;
        let listed: Vec<&Move> =
            moves.iter().filter(|choice| full || choice.winning || choice.best).collect();
        let width = listed.iter().map(|choice| choice.name.len()).max().unwrap_or(0);
        for Move { name, value, winning, best, .. } in listed {
            let (result, rank) =
                (if *winning { "wins " } else { "loses" }, if *best { "best" } else { "    " });
            let value: Box<dyn Display> =
                if full { Box::new(value) } else { Box::new(value.abridged(60)) };
            writeln!(out, "  {name:<width$}  {result}  {rank}  {value}")?;
        }
    }
    Ok(())
}
