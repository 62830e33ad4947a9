use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::shogi::Probe;

/// Look up a position's result, distance and ranked moves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShogiProbe {
    /// The table. A server has a default.
    pub table: Option<FileName>,
    /// An SFEN or `startpos`, which may go on with `moves ...`.
    pub sfen: String,
    /// Give the best line too; it reads more of the table.
    pub line: bool,
}

/// What a table says of one position.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ProbeAnswer {
    /// The outcome and the moves.
    #[serde(flatten)]
    pub probe: Probe,
    /// Best play to the end, if it was asked for. A result without a distance has no moves here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_line: Option<Vec<String>>,
}

impl Operation for ShogiProbe {
    const NAME: &'static str = "shogi/probe";
    const REQUIRED: &'static [&'static str] = &["sfen"];
    type Answer = ProbeAnswer;

    fn prepare(&self, workspace: &mut Workspace, job: &Job) -> Result<()> {
        workspace.table(self.table.as_ref(), job).map(drop)
    }

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<ProbeAnswer> {
        let table = workspace.table(self.table.as_ref(), job)?;
        let probe = table.probe(&self.sfen)?;
        let best_line = if self.line { Some(table.best_line(&self.sfen)?) } else { None };
        Ok(ProbeAnswer { probe, best_line })
    }

    fn picture(&self, answer: &ProbeAnswer, _: &mut Workspace, _: &Job) -> Result<Picture> {
        Ok(answer.probe.position().picture())
    }
}
