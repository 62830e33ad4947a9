//! The pictures of a position or a value.

use clap::Args;
use hissho_text::InputError;

use super::picture_files::PictureFiles;
use crate::cgt::Session;
pub(super) use crate::results::cgt::Subject;
use crate::results::cgt::{Kind, picture};
use crate::{Job, Result};

#[derive(Args)]
#[command(next_help_heading = "Pictures", mut_group("picture", |group| group.conflicts_with("batch")))]
pub(super) struct Drawing {
    #[command(flatten)]
    files: PictureFiles,
    /// What to draw [default: a position's board, or a value's thermograph]
    #[arg(long, value_enum, ignore_case = true, requires = "picture")]
    draw: Option<Kind>,
    /// The moves down to which a tree is drawn [default: as many as fit a page]
    #[arg(long, value_name = "N", value_parser = super::number, requires = "draw")]
    depth: Option<u32>,
}

impl Drawing {
    pub(super) fn prepare(&self) -> Result<()> {
        self.files.prepare()
    }

    pub(super) fn require_none(&self) -> Result<()> {
        if self.files.are_wanted() {
            Err(InputError::new("a picture needs an expression or --file").into())
        } else {
            Ok(())
        }
    }

    pub(super) fn save(
        &self,
        subject: Subject<'_>,
        session: &mut Session,
        job: &Job,
    ) -> Result<()> {
        self.files.save(|| picture(subject, self.draw, self.depth, session, &job.0))
    }
}
