use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::pictures;
use crate::puyo::{self, Chain};

/// Let a field settle, round by round.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PuyoChain {
    /// Rows from the top, with A to Z for colours and `.` for empty; or a simulator's URL.
    pub field: String,
    /// Use the real game's field: 6 by 13 with the top row hidden, and `#` for nuisance.
    pub real: bool,
}

impl Operation for PuyoChain {
    const NAME: &'static str = "puyo/chain";
    const REQUIRED: &'static [&'static str] = &["field"];
    type Answer = Chain;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Chain> {
        let simulate = if self.real { puyo::real_chain } else { puyo::chain };
        let chain = simulate(&self.field, job)?;
        workspace.note_all(&chain.notes);
        Ok(chain)
    }

    fn picture(&self, chain: &Chain, _: &mut Workspace, _: &Job) -> Result<Picture> {
        pictures::puyo::chain(chain)
    }
}
