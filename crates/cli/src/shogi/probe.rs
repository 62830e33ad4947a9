use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho::operations::{Operation, ShogiProbe};
use hissho::shogi::{Outcome, Probe};

use crate::console::{BOLD, Console, Ended};
use crate::picture_files::{PictureFiles, save_text};
use crate::source::{Source, joined};

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
pub(crate) struct Arguments {
    /// A file that `shogi solve` wrote
    table: PathBuf,
    /// An SFEN or `startpos`, which may go on with `moves ...`
    #[arg(value_name = "SFEN")]
    typed: Vec<String>,
    #[command(flatten)]
    source: Source,
    /// Print the pieces in kanji
    #[arg(long)]
    kanji: bool,
    /// Give the best line in JSON and in batches too; it reads more of the table
    #[arg(long)]
    line: bool,
    /// Write the position and its best line as KIF
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    kif: Option<PathBuf>,
    #[command(flatten)]
    pictures: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { table, typed, source, kanji, line, kif, pictures } = arguments;
    let mut request = ShogiProbe::default();
    request.table = Some(table.into());
    request.line = line || kif.is_some() || (!console.json && source.batch.is_none());
    pictures.prepare()?;
    if let Some(path) = &kif {
        hissho::files::prepare(path)?;
    }
    console.prepare(&request)?;
    source.each_shogi_position(joined(&typed).as_deref(), console, |sfen, console| {
        request.sfen = sfen.to_owned();
        // A probe is far quicker than starting to show progress.
        let answer = request.answer(&mut console.workspace, &console.job)?;
        pictures.draw(&request, &answer, console)?;
        let best_line = answer.best_line.as_deref().unwrap_or_default();
        if let Some(path) = &kif {
            save_text(path, &answer.probe.position().kif(best_line)?)?;
        }
        console.show(&answer, |out| match console.line {
            Some(_) => write_briefly(out, &answer.probe, best_line),
            None => write_in_full(out, &answer.probe, best_line, kanji),
        })
    })
}

fn write_briefly(out: &mut dyn Write, probe: &Probe, best_line: &[String]) -> io::Result<()> {
    write!(out, "{}: {}", probe.sfen, probe.outcome)?;
    if !best_line.is_empty() {
        write!(out, ": {}", best_line.join(" "))?;
    }
    writeln!(out)
}

fn write_in_full(
    out: &mut dyn Write,
    probe: &Probe,
    best_line: &[String],
    kanji: bool,
) -> io::Result<()> {
    const MOVES_IN_ROW: usize = 12;
    let whose = if probe.outcome == Outcome::Draw { "" } else { " for the player to move" };
    writeln!(out, "{BOLD}A {}{BOLD:#}{whose}.", probe.outcome)?;
    writeln!(out, "\n{}\n", probe.position().diagram(kanji))?;
    write_moves(out, probe)?;
    if !best_line.is_empty() {
        writeln!(out, "\nThe best line:")?;
    }
    best_line.chunks(MOVES_IN_ROW).try_for_each(|row| writeln!(out, "{}", row.join(" ")))
}

pub(super) fn write_moves(out: &mut dyn Write, probe: &Probe) -> io::Result<()> {
    probe.moves.iter().try_for_each(|ranked| writeln!(out, "{:<6} {}", ranked.usi, ranked.outcome))
}
