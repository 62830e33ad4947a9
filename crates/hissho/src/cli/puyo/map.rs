use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::cli::console::{BOLD, Console, DIM, Ended};
use crate::cli::number;
use crate::cli::picture_files::PictureFiles;
use crate::pictures::puyo as pictures;
use crate::puyo::{self, Map, MapOptions, Side};

const BUDGET: Duration = Duration::from_secs(60);

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// The pairs that the player sees beyond the falling one
    #[arg(long, default_value_t = 0, value_parser = number)]
    lookahead: u32,
    /// The greatest width [default: 7]
    #[arg(long, alias = "width", value_name = "N", value_parser = number)]
    widths: Option<u32>,
    /// The most colours [default: as many as the thesis needs at the greatest width]
    #[arg(long, alias = "colours", value_name = "N", value_parser = number)]
    colors: Option<u32>,
    /// Keep the proofs here, and go on from those that are here already
    #[arg(long, default_value = "puyo-proofs")]
    folder: PathBuf,
    #[arg(from_global)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    picture: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<(), Ended> {
    let Arguments { lookahead, widths, colors, folder, time_limit, picture } = arguments;
    let options = MapOptions {
        widths,
        colors,
        lookahead,
        folder: Some(folder.clone()),
        budget: time_limit.or(Some(BUDGET)),
    };
    picture.prepare()?;
    let map = console.work(|job| puyo::map(&options, job))?;
    map.skipped.iter().for_each(|reason| console.note(&format!("passed over {reason}")));
    picture.save(|| Ok(pictures::map(&map)))?;
    console.show(&map, |out| {
        write_table(out, &map)?;
        writeln!(out, "{DIM}P: the player wins. A: the adversary wins. Dot: open. *: not in the thesis.{DIM:#}")?;
        writeln!(out, "{DIM}The proofs are in {}.{DIM:#}", folder.display())
    })
}

fn write_table(out: &mut dyn Write, map: &Map) -> io::Result<()> {
    writeln!(out, "{BOLD}Lookahead {}{BOLD:#}", map.lookahead)?;
    write!(out, "colours ")?;
    map.rows[0].cells.iter().try_for_each(|cell| write!(out, "{:>2} ", cell.colors))?;
    writeln!(out, "  thesis")?;
    for row in &map.rows {
        write!(out, "width {:<2}", row.width)?;
        for cell in &row.cells {
            let mark =
                cell.winner.map_or('.', |winner| if winner == Side::Player { 'P' } else { 'A' });
            write!(
                out,
                " {mark}{}",
                if cell.in_thesis || cell.winner.is_none() { ' ' } else { '*' }
            )?;
        }
        writeln!(out, "  P to {}, A from {}", row.thesis_player, row.thesis_adversary)?;
    }
    Ok(())
}
