//! `--svg` and `--tikz`.

use std::path::{Path, PathBuf};

use clap::Args;
use hissho::operations::Operation;
use hissho::{Picture, Result, files};

use crate::console::Console;

#[derive(Args)]
#[group(id = "picture", multiple = true)]
pub(crate) struct PictureFiles {
    /// Write a picture as SVG
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    svg: Option<PathBuf>,
    /// Write a picture as TikZ, for LaTeX
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    tikz: Option<PathBuf>,
}

pub(crate) fn save_text(path: &Path, text: &str) -> Result<()> {
    files::save(path, |out| out.write_all(text.as_bytes()))
}

impl PictureFiles {
    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.svg.iter().chain(&self.tikz)
    }

    pub(crate) fn are_wanted(&self) -> bool {
        self.paths().next().is_some()
    }

    /// Fails now if a file could not be written later.
    pub(crate) fn prepare(&self) -> Result<()> {
        self.paths().try_for_each(|path| files::prepare(path))
    }

    /// Draws the answer to `request`, if a file is wanted.
    pub(crate) fn draw<O: Operation>(
        &self,
        request: &O,
        answer: &O::Answer,
        console: &mut Console,
    ) -> Result<()> {
        if !self.are_wanted() {
            return Ok(());
        }
        let picture = console.work(|workspace, job| request.picture(answer, workspace, job))?;
        self.save(&picture, console)
    }

    pub(crate) fn save(&self, picture: &Picture, console: &Console) -> Result<()> {
        if let Some(path) = &self.svg {
            save_text(path, &picture.svg())?;
        }
        if let Some(path) = &self.tikz {
            save_text(path, &picture.tikz())?;
            if let Some(note) = picture.tikz_note() {
                console.note(&note);
            }
        }
        Ok(())
    }
}
