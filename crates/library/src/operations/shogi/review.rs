use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::shogi::{Review, read_record};

/// Show the result of each move of a game, and where it was thrown away.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShogiReview {
    /// The table. A server has a default.
    pub table: Option<FileName>,
    /// The game as text: KIF, CSA, or moves in USI notation.
    pub record: Option<String>,
    /// Or a file that holds it.
    pub file: Option<FileName>,
}

impl Operation for ShogiReview {
    const NAME: &'static str = "shogi/review";
    type Answer = Review;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Review> {
        let record = match (&self.record, &self.file) {
            (Some(record), None) => record,
            (None, Some(file)) => &read_record(workspace.path(file)?, job)?,
            _ => return Err(Error::input("give either `record` or `file`")),
        };
        workspace.table(self.table.as_ref(), job)?.review(record, job)
    }

    fn file(review: &Review) -> Result<String> {
        Ok(review.kif())
    }
}
