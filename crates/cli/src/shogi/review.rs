use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho::files;
use hissho::operations::ShogiReview;
use hissho::shogi::{Outcome, Review, ReviewedMove};

use crate::console::{BOLD, Console, Ended};
use crate::picture_files::save_text;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A file that `shogi solve` wrote
    table: PathBuf,
    /// A file with the game in KIF, CSA or USI notation; `-` is standard input
    #[arg(required_unless_present = "moves")]
    record: Option<PathBuf>,
    /// Or the game itself, as in '3d3c 2a2b' or 'SFEN moves 3d3c'
    #[arg(long, value_name = "MOVES", conflicts_with = "record")]
    moves: Option<String>,
    /// Write the game as KIF, with the results as comments
    #[arg(long, value_name = "FILE")]
    kif: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { table, record, moves, kif } = arguments;
    let mut request = ShogiReview::default();
    request.table = Some(table.into());
    request.file = record.map(Into::into);
    request.record = moves;
    if let Some(path) = &kif {
        files::prepare(path)?;
    }
    let review = console.answer(&request)?;
    if let Some(path) = &kif {
        save_text(path, &review.kif())?;
    }
    console.show(&review, |out| write_review(out, &review))
}

fn result_of(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(_) => "win",
        Outcome::Loss(_) => "loss",
        Outcome::Draw => "draw",
    }
}

fn write_review(out: &mut dyn Write, review: &Review) -> io::Result<()> {
    let last_mistake = review.moves.iter().find(|one| Some(one.number) == review.thrown_away);
    match last_mistake {
        Some(ReviewedMove { number, player, usi, better: Some(better), .. }) => {
            let result = result_of(better.outcome);
            write!(out, "{BOLD}{player} threw away the {result} at move {number}{BOLD:#}")?;
            let how = if usi == "resign" { "resigning" } else { usi };
            writeln!(out, ", by {how}; {} would have kept it.", better.usi)?;
        }
        _ => writeln!(out, "{BOLD}No move changed the result.{BOLD:#}")?,
    }
    if let Some(checker) = review.perpetual_checker {
        writeln!(
            out,
            "{checker} loses by perpetual check: the last position has occurred four times."
        )?;
    }
    write!(out, "The game begins as a {}", review.outcome)?;
    if review.outcome != Outcome::Draw {
        write!(out, " for {}", review.start().turn())?;
    }
    writeln!(out, ".")?;
    if !review.moves.is_empty() {
        writeln!(out)?;
    }
    let outcome_text = |one: &ReviewedMove| match one.usi.as_str() {
        "resign" => "loss".to_owned(),
        _ => one.outcome.to_string(),
    };
    let width = review.moves.iter().map(|one| outcome_text(one).len()).max().unwrap_or(0);
    for one in &review.moves {
        write!(out, "{:>4}  {:<5}  {:<6}  ", one.number, one.player, one.usi)?;
        match &one.better {
            Some(better) => writeln!(
                out,
                "{:<width$}  {BOLD}mistake{BOLD:#}: {} is a {}",
                outcome_text(one),
                better.usi,
                better.outcome
            )?,
            None => writeln!(out, "{}", outcome_text(one))?,
        }
    }
    Ok(())
}
