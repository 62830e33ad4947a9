//! `cgt census` and `cgt find`.

use std::io::{self, IsTerminal, Write};

use clap::{ArgGroup, Args};
use hissho_partizan::Position;
use hissho_text::{counted, grouped};

use super::diagram;
use crate::cgt::{self, CensusOptions, Count, Session, Witness};
use crate::cli::console::{BOLD, Console, Ended};
use crate::cli::number;
use crate::cli::picture_files::PictureFiles;
use crate::cli::source::Source;
use crate::pictures;

/// More witnesses are not listed on a terminal unless asked for.
const SCREENFUL: usize = 400;

#[derive(Args)]
#[command(group(ArgGroup::new("boards").required(true)))]
pub(in crate::cli) struct Census {
    /// Take all boards of up to this many tiles, with the token's
    #[arg(long, value_name = "N", value_parser = number, group = "boards")]
    max_tiles: Option<u32>,
    /// Take all boards of one shape: `#` for a tile, `.` for none, and `o` to fix the token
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

#[derive(Args)]
#[command(mut_group("picture", |group| group.conflicts_with("batch")))]
pub(in crate::cli) struct Find {
    /// A value or an expression, as for `eval`
    #[arg(value_name = "VALUE", allow_hyphen_values = true)]
    typed: Option<String>,
    #[command(flatten)]
    source: Source,
    /// Allow green tiles
    #[arg(long)]
    green: bool,
    /// Give up beyond this many tiles [default: 13, or 11 with green]
    #[arg(long, value_name = "N", value_parser = number)]
    max_tiles: Option<u32>,
    #[command(flatten)]
    pictures: PictureFiles,
}

impl Census {
    pub(super) fn run(
        self,
        session: &mut Session,
        console: &Console,
    ) -> std::result::Result<(), Ended> {
        self.pictures.prepare()?;
        let options = CensusOptions { green: self.green, counts_only: self.counts_only };
        let census = console.work(|job| match &self.shape {
            Some(shape) => session.census_of_shape(shape, &options, job),
            None => session.census(self.max_tiles.unwrap_or(0) as usize, &options, job),
        })?;
        // The result first, so that it is not lost if the sheet is too large.
        let shown = console.show(&census, |out| self.write(out, &census));
        self.pictures.save(|| {
            let witnesses = census.witnesses.iter();
            cgt::census::sheet(witnesses.map(|found| (&*found.position, &*found.value)))
        })?;
        shown
    }

    fn write(&self, out: &mut dyn Write, census: &cgt::Census) -> io::Result<()> {
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}\n\ntiles     values  by day 3",
            counted(census.values, "value", "values")
        )?;
        for &Count { tiles, values, by_day_3 } in &census.sizes {
            writeln!(
                out,
                "{tiles:>5}  {:>9}  {:>8}",
                grouped(values as u64),
                grouped(by_day_3 as u64)
            )?;
        }
        let most = if self.full || !io::stdout().is_terminal() { usize::MAX } else { SCREENFUL };
        let (listed, others) = census.witnesses.split_at(most.min(census.witnesses.len()));
        if let Some(width) =
            listed.iter().map(|witness| witness.position.len().max("board".len())).max()
        {
            writeln!(out, "\ntiles  {:width$}  value", "board")?;
            for Witness { value, position, tiles } in listed {
                writeln!(out, "{tiles:>5}  {position:width$}  {value}")?;
            }
        }
        if others.is_empty() {
            Ok(())
        } else {
            writeln!(out, "and {} more; --full lists them all", grouped(others.len() as u64))
        }
    }
}

impl Find {
    pub(super) fn run(
        self,
        session: &mut Session,
        console: &mut Console,
    ) -> std::result::Result<(), Ended> {
        self.pictures.prepare()?;
        let options = CensusOptions { green: self.green, ..CensusOptions::default() };
        let max_tiles = self.max_tiles.unwrap_or(if self.green { 11 } else { 13 }) as usize;
        self.source.each(self.typed.as_deref(), "a value", console, |value, console| {
            let witness = console.work(|job| session.find(value, max_tiles, &options, job))?;
            session.notes.iter().for_each(|note| console.note(note));
            let board = Position::parse("tiles", &witness.position)?;
            self.pictures.save(|| pictures::board::named(&board))?;
            console.show(&witness, |out| {
                let Witness { value, position, tiles } = &witness;
                if console.line.is_some() {
                    return writeln!(out, "{position} = {value}");
                }
                let (tiles, green) = (counted(*tiles, "tile", "tiles"), if self.green { "" } else { " without green" });
                writeln!(out, "{BOLD}{position}{BOLD:#}\nIt has {tiles}, and no smaller board{green} is {value}.")?;
                diagram::write(out, &board)
            })
        })
    }
}
