use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use hissho::Solved;
use hissho::cgt::{HeapMove, Heaps, Outcome};
use hissho::operations::CgtHeaps;
use hissho_text::options::large_number;
use hissho_text::{counted, grouped};
use serde_json::json;

use crate::checkpoints::Checkpoints;
use crate::console::{BOLD, Console, DIM, Ended};
use crate::picture_files::PictureFiles;

#[derive(Args)]
pub(crate) struct Arguments {
    /// A code such as 0.77, 4!.0 or 0.3[37]; subtraction:2,3,7 or all-but:2,3,7; or one of nim, kayles,
    /// dawsons-kayles, dawsons-chess, grundy, guiles, laskers-nim, officers, treblecross
    code: String,
    /// List the values up to this heap, and go no further for a period
    #[arg(long, value_name = "N", value_parser = large_number)]
    to: Option<u64>,
    /// Find who wins this sum of heaps, such as 4,5,9, and how
    #[arg(long, value_name = "HEAPS")]
    position: Option<String>,
    /// A player who cannot move wins; with --position or --to
    #[arg(long, alias = "misère")]
    misere: bool,
    /// Write a proof of the period here, for `verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Write the values as CSV: up to --to, or else to the end of the first period
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the same values as a b-file for the OEIS
    #[arg(long, value_name = "FILE", alias = "bfile")]
    b_file: Option<PathBuf>,
    #[command(flatten)]
    checkpoints: Checkpoints,
    #[command(flatten)]
    pictures: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { code, to, position, misere, proof, csv, b_file, checkpoints, pictures } =
        arguments;
    let mut request = CgtHeaps::default();
    request.code = code;
    request.to = to;
    request.position = position;
    request.misere = misere;
    request.proof = proof.map(Into::into);
    request.csv = csv.map(Into::into);
    request.b_file = b_file.map(Into::into);
    request.resuming = checkpoints.resuming(console);
    pictures.prepare()?;
    let heaps = match console.work(|workspace, job| request.attempt(workspace, job))? {
        Solved::Exact(heaps) => heaps,
        Solved::Stopped { so_far, reason } => {
            return Err(console.fail(reason, json!({ "known": so_far })));
        }
    };
    let has_file = request.csv.is_some() || request.b_file.is_some() || pictures.are_wanted();
    // The result first, so that it is not lost if the picture fails.
    let shown = console.show(&heaps, |out| {
        write_position(out, &heaps)?;
        if request.position.is_some() && to.is_none() {
            return Ok(());
        }
        if !misere {
            write_period(out, &heaps)?;
        }
        match (has_file, misere) {
            (true, false) => Ok(()),
            (false, false) => write_values(out, &heaps),
            (_, true) => write_genera(out, &heaps),
        }
    });
    pictures.draw(&request, &heaps, console)?;
    shown
}

fn write_position(out: &mut dyn Write, heaps: &Heaps) -> io::Result<()> {
    let Some((outcome, value)) = heaps.outcome.zip(heaps.value) else { return Ok(()) };
    let verb = if outcome == Outcome::Next { "wins" } else { "loses" };
    write!(out, "{BOLD}{outcome}: the player to move {verb}.{BOLD:#} ")?;
    match &heaps.genus {
        Some(genus) => writeln!(out, "This is misère play, and the genus is {}.", genus.text)?,
        None => writeln!(out, "The nim-value is {value}.")?,
    }
    for HeapMove { heap, take, leaves, .. } in heaps.winning_moves.iter().flatten() {
        let parts: Vec<String> = leaves.iter().map(u64::to_string).collect();
        let left = if parts.is_empty() { "nothing".to_owned() } else { parts.join(" + ") };
        writeln!(out, "  from {heap}, take {take} and leave {left}")?;
    }
    if heaps.more_moves == Some(true) {
        writeln!(out, "  and more")?;
    }
    Ok(())
}

fn write_period(out: &mut dyn Write, heaps: &Heaps) -> io::Result<()> {
    let code = &heaps.code;
    let computed = counted(heaps.computed.heaps, "heap", "heaps");
    match heaps.period.zip(heaps.preperiod) {
        Some((period, start)) => {
            let period = grouped(period);
            writeln!(
                out,
                "{BOLD}{code} has period {period} from heap {}.{BOLD:#}",
                grouped(start)
            )?;
            writeln!(out, "That is proved by {computed}; {}.", heaps.computed)
        }
        None => writeln!(out, "{code} has no proved period after {computed}; {}.", heaps.computed),
    }
}

/// Where a period fits on a line, each column repeats.
fn write_values(out: &mut dyn Write, heaps: &Heaps) -> io::Result<()> {
    let columns = match heaps.period {
        Some(period @ ..=34) => period * (20 / period).max(1),
        _ => 20,
    };
    let width = heaps.computed.largest.to_string().len();
    for (heap, value) in (0..).zip(heaps.values.iter()) {
        if heap % columns == 0 {
            write!(out, "\n{DIM}{heap:>6} {DIM:#}")?;
        }
        write!(out, " {value:>width$}")?;
    }
    writeln!(out)
}

fn write_genera(out: &mut dyn Write, heaps: &Heaps) -> io::Result<()> {
    writeln!(out, "heap  outcome  genus")?;
    for (heap, genus) in heaps.genera.iter().enumerate() {
        let outcome = if genus.terms[0] == 0 { Outcome::Previous } else { Outcome::Next };
        writeln!(out, "{heap:>4}  {outcome}        {}", genus.text)?;
    }
    Ok(())
}
