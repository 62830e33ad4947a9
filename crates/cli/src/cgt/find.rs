use clap::Args;
use hissho::cgt::{Ruleset, Witness};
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
    /// A ruleset, as for `analyze`
    #[arg(long, default_value_t = CgtFind::default().ruleset)]
    ruleset: String,
    /// Allow green tiles
    #[arg(long)]
    green: bool,
    /// Give up beyond this size [default: 13 tiles, 12 with green, or what takes another ruleset some seconds]
    #[arg(long, visible_alias = "max-size", value_name = "N", value_parser = number)]
    max_tiles: Option<u32>,
    #[command(flatten)]
    pictures: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { typed, source, ruleset, green, max_tiles, pictures } = arguments;
    let mut request = CgtFind::default();
    request.green = green;
    request.max_tiles = max_tiles;
    let is_tiles = ruleset.parse::<Ruleset>()?.name() == "tiles";
    request.ruleset = ruleset;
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
            writeln!(out, "{BOLD}{position}{BOLD:#}")?;
            if is_tiles {
                let tiles = counted(*tiles, "tile", "tiles");
                let boards = if green { "board" } else { "board without green" };
                writeln!(out, "It has {tiles}, and no smaller {boards} is {value}.")?;
            } else {
                writeln!(
                    out,
                    "Its size is {tiles}, and nothing smaller in the census is {value}."
                )?;
            }
            diagram::write(out, &request.ruleset, position)
        })
    })
}
