use std::io::{self, Write};

use clap::Args;
use hissho::operations::PuyoChain;
use hissho::puyo::{Chain, Panel};
use hissho_text::counted;

use super::fields::{write_field, write_panels};
use crate::console::{BOLD, Console, Ended};
use crate::picture_files::PictureFiles;
use crate::source::Source;

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
pub(crate) struct Arguments {
    /// Rows from the top, with A to Z for colours and `.` for empty; or a simulator's URL
    #[arg(value_name = "FIELD")]
    typed: Option<String>,
    /// Use the real game's field: 6 by 13 with the top row hidden, and `#` for nuisance
    #[arg(long)]
    real: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    picture: PictureFiles,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { typed, real, source, picture } = arguments;
    let mut request = PuyoChain::default();
    request.real = real;
    picture.prepare()?;
    source.each(typed.as_deref(), "a field", console, |field, console| {
        request.field = field.to_owned();
        let chain = console.answer(&request)?;
        picture.draw(&request, &chain, console)?;
        console.show(&chain, |out| write_chain(out, &chain))
    })
}

fn write_chain(out: &mut dyn Write, chain: &Chain) -> io::Result<()> {
    let points = counted(chain.score, "point", "points");
    let longest = chain.chain;
    match chain.steps.iter().filter(|step| step.round == 1).count() {
        ..=1 => writeln!(out, "{BOLD}A chain of {longest}{BOLD:#}, worth {points}, leaves:")?,
        chains => writeln!(
            out,
            "{BOLD}{chains} chains of up to {longest}{BOLD:#}, worth {points}, leave:"
        )?,
    }
    write_field(out, &chain.settled)?;
    let shown = Panel::of_rounds(&chain.steps);
    write_panels(out, &shown)?;
    match chain.steps.len() - shown.len() {
        0 => Ok(()),
        rest => writeln!(out, "Too large to draw: {}.", counted(rest, "round", "rounds")),
    }
}
