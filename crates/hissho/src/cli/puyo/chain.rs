use clap::Args;
use hissho_text::counted;

use super::fields::{write_field, write_panels};
use crate::cli::console::{BOLD, Console, Ended};
use crate::cli::picture_files::PictureFiles;
use crate::cli::source::Source;
use crate::puyo;
use crate::results::puyo::{chain_picture, rounds};

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
pub(in crate::cli) struct Arguments {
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

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { typed, real, source, picture } = arguments;
    picture.prepare()?;
    source.each(typed.as_deref(), "a field", console, |field, console| {
        let simulate = if *real { puyo::real_chain } else { puyo::chain };
        let chain = console.work(|job| simulate(field, job))?;
        chain.notes.iter().for_each(|note| console.note(note));
        picture.save(|| chain_picture(&chain))?;
        console.show(&chain, |out| {
            let (points, shown) = (counted(chain.score, "point", "points"), rounds(&chain));
            match chain.steps.iter().filter(|step| step.round == 1).count() {
                ..=1 => writeln!(
                    out,
                    "{BOLD}A chain of {}{BOLD:#}, worth {points}, leaves:",
                    chain.chain
                )?,
                chains => writeln!(
                    out,
                    "{BOLD}{chains} chains of up to {}{BOLD:#}, worth {points}, leave:",
                    chain.chain
                )?,
            }
            write_field(out, &chain.settled)?;
            write_panels(out, &shown)?;
            match chain.steps.len() - shown.len() {
                0 => Ok(()),
                rest => writeln!(out, "Too large to draw: {}.", counted(rest, "round", "rounds")),
            }
        })
    })
}
