use std::io::{self, Write};

use clap::Args;
use hissho::cgt::{Difference, Play};
use hissho::operations::CgtReduce;

use super::diagram;
use crate::console::{BOLD, Console, Ended};
use crate::picture_files::PictureFiles;
use crate::source::Source;

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
pub(crate) struct Arguments {
    /// A position of Turning Tiles without green
    #[arg(value_name = "POSITION")]
    typed: Option<String>,
    #[command(flatten)]
    source: Source,
    /// lattice, lattice-original or door
    #[arg(long, value_name = "RULESET")]
    to: String,
    /// Say whether the game trees are the same, or where they first differ
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    pictures: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { typed, source, to, compare, pictures } = arguments;
    let mut request = CgtReduce::default();
    request.to = to;
    request.compare = compare;
    console.prepare(&request)?;
    pictures.prepare()?;
    source.each(typed.as_deref(), "a position", console, |position, console| {
        request.position = position.to_owned();
        let image = console.answer(&request)?;
        pictures.draw(&request, &image, console)?;
        console.show(&image, |out| {
            writeln!(out, "{BOLD}{}{BOLD:#}", image.position)?;
            if let Some(difference) = &image.difference {
                write_comparison(out, difference.as_ref())?;
            }
            if console.line.is_none() {
                diagram::write(out, &request.to, &image.position)?;
            }
            Ok(())
        })
    })
}

fn write_comparison(out: &mut dyn Write, difference: Option<&Difference>) -> io::Result<()> {
    let Some(Difference { after, play, only_in, .. }) = difference else {
        return writeln!(out, "The game trees are the same.");
    };
    let text = |Play { player, name, .. }: &Play| {
        format!("{}{}'s {name}", player[..1].to_uppercase(), &player[1..])
    };
    let when = match &after[..] {
        [] => "at the start".to_owned(),
        moves => format!("after {}", moves.iter().map(text).collect::<Vec<_>>().join(", ")),
    };
    writeln!(out, "The game trees differ: {when}, {} is legal only in {only_in}.", text(play))
}
