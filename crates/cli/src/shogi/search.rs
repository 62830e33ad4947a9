use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho::operations::{SearchAnswer, SearchResult, ShogiSearch};
use hissho::shogi::Outcome;
use hissho_text::counted;

use crate::checkpoints::Checkpoints;
use crate::console::{BOLD, Console, Ended};
use crate::picture_files::PictureFiles;
use crate::source::{Source, joined};

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
#[command(mut_arg("checkpoint", |checkpoint| checkpoint.conflicts_with("batch")))]
pub(crate) struct Arguments {
    /// 4x4, 5x5-kgs, anpanman, dobutsu, gorogoro, judkins, kyoto, micro, minishogi, or a variant file
    variant: PathBuf,
    /// An SFEN or `startpos`, which may go on with `moves ...`
    #[arg(value_name = "SFEN")]
    typed: Vec<String>,
    #[command(flatten)]
    source: Source,
    /// Solve a mating problem: the winner gives check with every move, and need not have a king
    #[arg(long)]
    checks_only: bool,
    /// Write a proof here, for `verify`
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    proof: Option<PathBuf>,
    /// Print the pieces in kanji
    #[arg(long)]
    kanji: bool,
    #[command(flatten)]
    checkpoints: Checkpoints,
    #[command(flatten)]
    pictures: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { variant, typed, source, checks_only, proof, kanji, checkpoints, pictures } =
        arguments;
    let mut request = ShogiSearch::default();
    request.game.variant = Some(variant.into());
    request.checks_only = checks_only;
    request.proof = proof.map(Into::into);
    request.resuming = checkpoints.resuming(console);
    pictures.prepare()?;
    console.prepare(&request)?;
    source.each_shogi_position(joined(&typed).as_deref(), console, |sfen, console| {
        request.sfen = sfen.to_owned();
        let answer = console.answer(&request)?;
        pictures.draw(&request, &answer, console)?;
        console.show(&answer, |out| match console.line {
            Some(_) => write_briefly(out, &answer),
            None => write_in_full(out, &answer, kanji),
        })
    })
}

/// As in `win in at most 5 plies`.
fn verdict(answer: &SearchAnswer) -> String {
    let result = if answer.result == SearchResult::Win { "win" } else { "loss" };
    if answer.plies_at_most == Outcome::ENDLESS {
        return format!("{result} by the perpetual-check rule");
    }
    format!("{result} in at most {}", counted(answer.plies_at_most, "ply", "plies"))
}

fn write_briefly(out: &mut dyn Write, answer: &SearchAnswer) -> io::Result<()> {
    write!(out, "{}: {}", answer.sfen, verdict(answer))?;
    if !answer.variation.is_empty() {
        write!(out, ": {}", answer.variation.join(" "))?;
    }
    writeln!(out)
}

fn write_in_full(out: &mut dyn Write, answer: &SearchAnswer, kanji: bool) -> io::Result<()> {
    const MOVES_IN_ROW: usize = 12;
    write!(out, "{BOLD}A {}{BOLD:#} for the player to move", verdict(answer))?;
    if let Some(played) = &answer.winning_move {
        write!(out, ", by {played}")?;
    }
    writeln!(out, ".\n\n{}", answer.position().diagram(kanji))?;
    if answer.plies_at_most == Outcome::ENDLESS {
        return Ok(());
    }
    if !answer.variation.is_empty() {
        writeln!(out, "\nOne line of play:")?;
    }
    answer.variation.chunks(MOVES_IN_ROW).try_for_each(|row| writeln!(out, "{}", row.join(" ")))
}
