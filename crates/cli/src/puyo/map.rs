use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use hissho::operations::PuyoMap;
use hissho::puyo::{Map, Side};
use hissho_text::options::number;

use crate::console::{BOLD, Console, DIM, Ended};
use crate::picture_files::PictureFiles;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The pairs that the player sees beyond the falling one
    #[arg(long, default_value_t = PuyoMap::default().lookahead, value_parser = number)]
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

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { lookahead, widths, colors, folder, time_limit, picture } = arguments;
    let mut request = PuyoMap::default();
    request.widths = widths;
    request.colors = colors;
    request.lookahead = lookahead;
    request.folder = Some(folder.as_path().into());
    request.think = time_limit.unwrap_or(request.think);
    picture.prepare()?;
    let map = console.answer(&request)?;
    picture.draw(&request, &map, console)?;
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
