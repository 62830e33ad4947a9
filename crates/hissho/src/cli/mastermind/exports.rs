//! A strategy for people to read.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::cli::picture_files::PictureFiles;
use crate::mastermind::Strategy;
use crate::{Result, files, pictures};

#[derive(Args)]
#[command(next_help_heading = "Exports", group(ArgGroup::new("tree").multiple(true).args(["dot", "svg", "tikz"])))]
pub(in crate::cli) struct Exports {
    /// Write the strategy in Knuth's notation
    #[arg(long, value_name = "FILE")]
    knuth: Option<PathBuf>,
    /// Write it as a graph for Graphviz
    #[arg(long, alias = "graphviz", value_name = "FILE")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    pictures: PictureFiles,
    /// Show only this many guesses of each game [default: all in a graph, a page in a drawing]
    #[arg(long, value_name = "N", value_parser = crate::cli::number, requires = "tree")]
    depth: Option<u32>,
}

impl Exports {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.knuth, &self.dot].into_iter().flatten().chain(self.pictures.paths())
    }

    pub(super) fn save(&self, strategy: &Strategy) -> Result<()> {
        let save = |path: &Option<PathBuf>, text: &dyn Fn() -> String| {
            path.iter()
                .try_for_each(|path| files::save(path, |out| out.write_all(text().as_bytes())))
        };
        save(&self.knuth, &|| strategy.to_knuth())?;
        save(&self.dot, &|| strategy.to_dot(self.depth))?;
        self.pictures.save(|| pictures::strategy::picture(&strategy.steps(), self.depth))
    }
}
