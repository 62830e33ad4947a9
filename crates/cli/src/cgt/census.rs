use std::io::{self, IsTerminal, Write};

use clap::{ArgGroup, Args};
use hissho::cgt::{Census, Hot, Witness};
use hissho::operations::CgtCensus;
use hissho_text::options::number;
use hissho_text::{counted, grouped};

use crate::console::{BOLD, Console, Ended};
use crate::picture_files::PictureFiles;

/// More witnesses are not listed on a terminal unless asked for.
const SCREENFUL: usize = 400;

#[derive(Args)]
#[command(group(ArgGroup::new("boards").required(true)))]
pub(crate) struct Arguments {
    /// A ruleset, as for `analyze`
    #[arg(long, default_value_t = CgtCensus::default().ruleset)]
    ruleset: String,
    /// Take all positions of up to this many tiles, cells, vertices, edges or counters
    #[arg(long, visible_alias = "max-size", value_name = "N", value_parser = number, group = "boards")]
    max_tiles: Option<u32>,
    /// Take all boards of Turning Tiles of one shape: `#` for a tile, `.` for none, and `o` to fix the token
    #[arg(long, group = "boards")]
    shape: Option<String>,
    /// Allow green tiles
    #[arg(long)]
    green: bool,
    /// Only count the values
    #[arg(long, conflicts_with_all = ["picture", "full"])]
    counts_only: bool,
    /// List every witness, even on a terminal
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    pictures: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { ruleset, max_tiles, shape, green, counts_only, full, pictures } = arguments;
    let mut request = CgtCensus::default();
    request.ruleset = ruleset;
    request.max_tiles = max_tiles;
    request.shape = shape;
    request.green = green;
    request.counts_only = counts_only;
    pictures.prepare()?;
    let census = console.answer(&request)?;
    // The result first, so that it is not lost if the sheet is too large.
    let shown = console.show(&census, |out| write_census(out, &census, full));
    pictures.draw(&request, &census, console)?;
    shown
}

fn write_census(out: &mut dyn Write, census: &Census, full: bool) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", counted(census.values, "value", "values"))?;
    writeln!(out, "\n size     values  by day 3")?;
    for size in &census.sizes {
        let values = grouped(size.values as u64);
        let by_day_3 = grouped(size.by_day_3 as u64);
        writeln!(out, "{:>5}  {values:>9}  {by_day_3:>8}", size.tiles)?;
    }
    match &census.missing[..] {
        [] => writeln!(out, "\nAll 22 values of day 2 occur.")?,
        missing => writeln!(out, "\nMissing from day 2: {}", missing.join("  "))?,
    }
    if let Some(width) = census.hottest.iter().map(|hot| hot.witness.position.len()).max() {
        let width = width.max("hottest".len());
        writeln!(out, "\ntemperature  {:width$}  value", "hottest")?;
        for Hot { witness: Witness { value, position, .. }, temperature, .. } in &census.hottest {
            writeln!(out, "{temperature:>11}  {position:width$}  {value}")?;
        }
    }
    let most = if full || !io::stdout().is_terminal() { usize::MAX } else { SCREENFUL };
    let (listed, others) = census.witnesses.split_at(most.min(census.witnesses.len()));
    if let Some(widest) = listed.iter().map(|witness| witness.position.len()).max() {
        let width = widest.max("position".len());
        writeln!(out, "\n size  {:width$}  value", "position")?;
        for Witness { value, position, tiles, .. } in listed {
            writeln!(out, "{tiles:>5}  {position:width$}  {value}")?;
        }
    }
    if !others.is_empty() {
        writeln!(out, "and {} more; --full lists them all", grouped(others.len() as u64))?;
    }
    Ok(())
}
