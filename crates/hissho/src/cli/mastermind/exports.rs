//! A strategy for people to read.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::mastermind::Strategy;
use crate::{Result, files, pictures};

#[derive(Args)]
#[command(next_help_heading = "Exports", group(ArgGroup::new("tree").multiple(true)))]
pub(in crate::cli) struct Exports {
    /// Write the strategy in Knuth's notation
    #[arg(long, value_name = "FILE")]
    knuth: Option<PathBuf>,
    /// Write it as a graph for Graphviz
    #[arg(long, alias = "graphviz", value_name = "FILE", group = "tree")]
    dot: Option<PathBuf>,
    /// Draw it as SVG
    #[arg(long, value_name = "FILE", group = "tree")]
    svg: Option<PathBuf>,
    /// Draw it as TikZ, for LaTeX
    #[arg(long, value_name = "FILE", group = "tree")]
    tikz: Option<PathBuf>,
    /// Show only this many guesses of each game [default: all in a graph, a page in a drawing]
    #[arg(long, value_name = "N", value_parser = crate::cli::number, requires = "tree")]
    depth: Option<u32>,
}

impl Exports {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.knuth, &self.dot, &self.svg, &self.tikz].into_iter().flatten()
    }

    pub(super) fn save(&self, strategy: &Strategy) -> Result<()> {
        let picture = || pictures::strategy::picture(&strategy.steps(), self.depth);
        let save = |path: &Option<PathBuf>, text: &dyn Fn() -> Result<String>| {
            path.iter().try_for_each(|path| {
                let text = text()?;
                files::save(path, |out| out.write_all(text.as_bytes()))
            })
        };
        save(&self.knuth, &|| Ok(strategy.to_knuth()))?;
        save(&self.dot, &|| Ok(strategy.to_dot(self.depth)))?;
        save(&self.svg, &|| Ok(picture()?.svg()))?;
        save(&self.tikz, &|| Ok(picture()?.tikz()))
    }
}
