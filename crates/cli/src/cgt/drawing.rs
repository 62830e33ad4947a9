//! The pictures of a position or a value.

use clap::{Args, ValueEnum};
use hissho::operations::Diagram;
use hissho_text::options::number;

use crate::picture_files::PictureFiles;

#[derive(Args)]
#[command(next_help_heading = "Pictures", mut_group("picture", |group| group.conflicts_with("batch")))]
pub(super) struct Drawing {
    #[command(flatten)]
    pub(super) files: PictureFiles,
    /// What to draw [default: a position's board, or a value's thermograph]
    #[arg(long, value_enum, ignore_case = true, requires = "picture")]
    draw: Option<Subject>,
    /// The moves down to which a tree is drawn [default: as many as fit a page]
    #[arg(long, value_name = "N", value_parser = number, requires = "draw")]
    pub(super) depth: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    /// The position
    Board,
    /// The value's thermograph
    Thermograph,
    /// A position's moves, or a value's canonical form
    Tree,
}

impl Drawing {
    pub(super) fn diagram(&self) -> Option<Diagram> {
        self.draw.map(|subject| match subject {
            Subject::Board => Diagram::Board,
            Subject::Thermograph => Diagram::Thermograph,
            Subject::Tree => Diagram::Tree,
        })
    }
}
