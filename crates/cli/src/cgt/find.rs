use clap::Args;
use hissho::cgt::Witness;
use hissho::operations::CgtFind;
use hissho_text::counted;
use hissho_text::options::number;

use super::diagram;
use crate::console::{BOLD, Console, Ended};
use crate::picture_files::PictureFiles;
use crate::source::Source;

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
pub(crate) struct Arguments {
    /// A value or an expression, as for `eval`
    #[arg(value_name = "VALUE", allow_hyphen_values = true)]
    typed: Option<String>,
    #[command(flatten)]
    source: Source,
    /// Allow green tiles
    #[arg(long)]
    green: bool,
    /// Give up beyond this many tiles [default: 13, or 12 with green]
    #[arg(long, value_name = "N", value_parser = number)]
    max_tiles: Option<u32>,
    #[command(flatten)]
    pictures: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { typed, source, green, max_tiles, pictures } = arguments;
    let mut request = CgtFind::default();
    request.green = green;
    request.max_tiles = max_tiles;
    pictures.prepare()?;
    source.each(typed.as_deref(), "a value", console, |value, console| {
        request.value = value.to_owned();
        let witness = console.answer(&request)?;
        pictures.draw(&request, &witness, console)?;
        let Witness { value, position, tiles, .. } = &witness;
        console.show(&witness, |out| {
            if console.line.is_some() {
                return writeln!(out, "{position} = {value}");
            }
            let tiles = counted(*tiles, "tile", "tiles");
            let boards = if green { "board" } else { "board without green" };
            writeln!(out, "{BOLD}{position}{BOLD:#}")?;
            writeln!(out, "It has {tiles}, and no smaller {boards} is {value}.")?;
            diagram::write(out, "tiles", position)
        })
    })
}
