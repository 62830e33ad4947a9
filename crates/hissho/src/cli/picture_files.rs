//! `--svg` and `--tikz`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use hissho_draw::Picture;

use super::console::DIM;
use crate::{Result, files};

#[derive(Args)]
#[group(id = "picture", multiple = true)]
pub(super) struct PictureFiles {
    /// Write a picture as SVG
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    svg: Option<PathBuf>,
    /// Write a picture as TikZ, for LaTeX
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    tikz: Option<PathBuf>,
}

impl PictureFiles {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.svg.iter().chain(&self.tikz)
    }

    pub(super) fn are_wanted(&self) -> bool {
        self.paths().next().is_some()
    }

    /// Fails now if a file could not be written later.
    pub(super) fn prepare(&self) -> Result<()> {
        self.paths().try_for_each(|path| files::prepare(path).map(drop))
    }

    /// Draws only if a file is wanted.
    pub(super) fn save(&self, draw: impl FnOnce() -> Result<Picture>) -> Result<()> {
        if !self.are_wanted() {
            return Ok(());
        }
        let picture = draw()?;
        for (path, format) in
            [(&self.svg, Picture::svg as fn(&Picture) -> String), (&self.tikz, Picture::tikz)]
        {
            path.iter().try_for_each(|path| {
                files::save(path, |out| out.write_all(format(&picture).as_bytes()))
            })?;
        }
        if self.tikz.is_some()
            && let Some(note) = picture.tikz_note()
        {
            let _closed_pipe = writeln!(anstream::stderr(), "{DIM}note: {note}{DIM:#}");
        }
        Ok(())
    }
}
