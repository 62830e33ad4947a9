use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho::cgt::{self, Analysis, Move, Player};
use hissho::operations::CgtAnalyze;
use hissho_text::counted;

use super::diagram;
use super::drawing::Drawing;
use super::notation::{fitted, in_words};
use crate::console::{BOLD, Console, Ended};
use crate::source::Source;

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(help = format!("One of: {}", cgt::rulesets().collect::<Vec<_>>().join(", ")))]
    ruleset: String,
    /// Rows from the top, separated by `|`; or a graph, or a heap with its sets
    #[arg(value_name = "POSITION")]
    typed: Option<String>,
    #[command(flatten)]
    source: Source,
    /// List every move, and print long values whole
    #[arg(long)]
    full: bool,
    /// Write a proof of the value, and of the value after each move, here, for `verify`
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { ruleset, typed, source, full, proof, drawing } = arguments;
    let mut request = CgtAnalyze::default();
    request.ruleset = ruleset;
    request.draw = drawing.diagram();
    request.depth = drawing.depth;
    request.proof = proof.map(Into::into);
    console.prepare(&request)?;
    drawing.files.prepare()?;
    source.each(typed.as_deref(), "a position", console, |position, console| {
        request.position = position.to_owned();
        let analysis = console.answer(&request)?;
        drawing.files.draw(&request, &analysis, console)?;
        console.show(&analysis, |out| match console.line {
            Some(_) => writeln!(out, "{} = {}", analysis.position, fitted(&analysis.value, full)),
            None => write_analysis(out, &request.ruleset, &analysis, full),
        })
    })
}

fn write_analysis(
    out: &mut dyn Write,
    ruleset: &str,
    analysis: &Analysis,
    full: bool,
) -> io::Result<()> {
    let winner = in_words(analysis.outcome);
    writeln!(out, "{BOLD}{}{BOLD:#}", fitted(&analysis.value, full))?;
    writeln!(out, "{winner}. The temperature is {}.", analysis.temperature)?;
    diagram::write(out, ruleset, &analysis.position)?;
    write_moves(out, Player::Left, &analysis.moves.left, full)?;
    write_moves(out, Player::Right, &analysis.moves.right, full)
}

fn write_moves(out: &mut dyn Write, player: Player, moves: &[Move], full: bool) -> io::Result<()> {
    let style = diagram::style(player);
    let count = counted(moves.len(), "move", "moves");
    let winning = moves.iter().filter(|choice| choice.winning).count();
    writeln!(out, "\n{style}{player}{style:#} has {count}, {winning} winning.")?;
    let listed: Vec<&Move> =
        moves.iter().filter(|choice| full || choice.winning || choice.best).collect();
    let width = listed.iter().map(|choice| choice.name.len()).max().unwrap_or(0);
    for Move { name, value, winning, best, .. } in listed {
        let result = if *winning { "wins " } else { "loses" };
        let rank = if *best { "best" } else { "    " };
        write!(out, "  {name:<width$}  {result}  {rank}  ")?;
        if full {
            writeln!(out, "{value}")?;
        } else {
            writeln!(out, "{}", value.abridged(60))?;
        }
    }
    Ok(())
}
