use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::shogi::Codes;

/// Count a table's results over Tachihara's codes, which tell identical pieces apart.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShogiCodes {
    /// The table.
    pub table: FileName,
}

impl Operation for ShogiCodes {
    const NAME: &'static str = "shogi/codes";
    const REQUIRED: &'static [&'static str] = &["table"];
    type Answer = Codes;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Codes> {
        workspace.table(Some(&self.table), job)?.codes(job)
    }
}
