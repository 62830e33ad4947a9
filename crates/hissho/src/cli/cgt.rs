use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use clap::Subcommand;
use hissho_job::text::{counted, grouped};
use hissho_partizan::{Board, Look};
use hissho_values::Player;

use super::console::{BOLD, Console, DIM, Ended};
use super::drawing::{Drawing, Subject};
use super::prompt;
use super::source::Source;
use crate::cgt::{Analysis, Evaluation, Move, Notation, Outcome, Session};

/// A longer value is summarised on a terminal.
const SCREENFUL: u64 = 2000;
const WIDEST_DRAWN: usize = 200;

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
        Command::Analyze { ruleset, typed, source, full, drawing } => {
            Board::require_ruleset(&ruleset)?;
            drawing.prepare()?;
            source.each(typed.as_deref(), "a position", console, |position, console| {
                let board = Board::parse(&ruleset, position)?;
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

fn style(player: Player) -> Style {
    [AnsiColor::Blue, AnsiColor::Red][player as usize].on_default()
}

fn write_analysis(
    out: &mut dyn Write,
    board: &Board,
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
    write_board(out, board)?;
    for (player, moves) in
        Player::BOTH.into_iter().zip([&analysis.moves.left, &analysis.moves.right])
    {
        let (style, winning) =
            (style(player), moves.iter().filter(|choice| choice.winning).count());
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

fn write_board(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let rows: Vec<Vec<(char, Look)>> = board.rows().map(Iterator::collect).collect();
    if rows[0].len() > WIDEST_DRAWN {
        return Ok(());
    }
    let spacing = 1 + usize::from(board.is_doubled());
    let name = |place: usize, name: &dyn Fn(usize) -> String| {
        if place.is_multiple_of(spacing) { name(place / spacing) } else { String::new() }
    };
    let (margin, pitch) = (
        rows.len().to_string().len() + 2,
        Board::column_name((rows[0].len() - 1) / spacing).len() + 1,
    );
    let columns: String = (0..rows[0].len())
        .map(|column| format!("{:>pitch$}", name(column, &Board::column_name)))
        .collect();
    writeln!(out, "\n{DIM}{:margin$}{columns}{DIM:#}", "")?;
    for (row, cells) in rows.iter().enumerate() {
        write!(out, "{DIM}{:>margin$}{DIM:#}", name(row, &|row| (row + 1).to_string()))?;
        for &(letter, look) in cells {
            let style = match look {
                Look::Tile(Some(owner))
                | Look::Stone(owner)
                | Look::Edge(Some(owner))
                | Look::Door([owner, _]) => style(owner),
                Look::Tile(None) => AnsiColor::Green.on_default(),
                Look::Token => BOLD,
                _ => Style::new(),
            };
            write!(out, "{style}{letter:>pitch$}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
