//! A strategy in other forms.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use hissho::mastermind::Strategy;
use hissho::operations::MastermindExport;
use hissho_text::counted;
use hissho_text::options::number;

use crate::console::{Console, Ended};
use crate::picture_files::{PictureFiles, save_text};

#[derive(Args)]
pub(crate) struct Arguments {
    /// A file that `solve -o` wrote; with no other file named, it is printed in Knuth's notation
    strategy: PathBuf,
    #[command(flatten)]
    exports: Exports,
}

pub(super) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Ended> {
    let Arguments { strategy, exports } = arguments;
    let mut request = MastermindExport::default();
    request.strategy = Some(strategy.into());
    request.knuth = exports.paths().next().is_none();
    exports.prepare()?;
    let answer = console.answer(&request)?;
    exports.save(&answer.strategy, console)?;
    console.show(&answer, |out| match &answer.knuth {
        Some(knuth) => out.write_all(knuth.as_bytes()),
        None => describe(&answer.strategy, out),
    })
}

#[derive(Args)]
#[command(next_help_heading = "Exports", group(ArgGroup::new("tree").multiple(true).args(["dot", "svg", "tikz"])))]
pub(super) struct Exports {
    /// Write the strategy in Knuth's notation
    #[arg(long, value_name = "FILE")]
    knuth: Option<PathBuf>,
    /// Write it as a graph for Graphviz
    #[arg(long, alias = "graphviz", value_name = "FILE")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    pictures: PictureFiles,
    /// Show only this many guesses of each game [default: all in a graph, a page in a drawing]
    #[arg(long, value_name = "N", value_parser = number, requires = "tree")]
    depth: Option<u32>,
}

impl Exports {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.knuth, &self.dot].into_iter().flatten().chain(self.pictures.paths())
    }

    /// Fails now if a file could not be written later.
    pub(super) fn prepare(&self) -> hissho::Result<()> {
        self.paths().try_for_each(|path| hissho::files::prepare(path))
    }

    pub(super) fn save(&self, strategy: &Strategy, console: &Console) -> hissho::Result<()> {
        if let Some(path) = &self.knuth {
            save_text(path, &strategy.to_knuth())?;
        }
        if let Some(path) = &self.dot {
            save_text(path, &strategy.to_dot(self.depth))?;
        }
        if self.pictures.are_wanted() {
            self.pictures.save(&strategy.picture(self.depth)?, console)?;
        }
        Ok(())
    }
}

pub(super) fn describe(strategy: &Strategy, out: &mut dyn Write) -> io::Result<()> {
    let secrets = counted(strategy.secrets(), "secret", "secrets");
    writeln!(out, "This strategy opens with {} and finds {secrets}", strategy.first_guess())?;
    let total = counted(strategy.total(), "guess", "guesses");
    let average = strategy.total() as f64 / strategy.weight().max(1) as f64;
    let by_weight = if strategy.weight() == strategy.secrets() { "" } else { ", by weight" };
    writeln!(
        out,
        "with {total} in all{by_weight}: {average:.4} on average, {} at most.",
        strategy.worst()
    )?;
    if strategy.is_optimal() && !strategy.is_proved() {
        writeln!(out, "Its file says that it is optimal, which was not checked.")?;
    }
    Ok(())
}
