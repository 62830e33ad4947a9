use serde::{Deserialize, Serialize};

use super::sources::VariantSource;
use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;

/// Count the move sequences of a given length.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShogiPerft {
    /// The variant.
    #[serde(flatten)]
    pub game: VariantSource,
    /// The length in plies.
    pub depth: u32,
    /// Where to start.
    pub sfen: String,
}

impl Default for ShogiPerft {
    fn default() -> Self {
        Self { game: VariantSource::default(), depth: 0, sfen: "startpos".to_owned() }
    }
}

/// A count of move sequences.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Nodes {
    /// How many there are.
    pub nodes: u64,
}

impl Operation for ShogiPerft {
    const NAME: &'static str = "shogi/perft";
    const REQUIRED: &'static [&'static str] = &["depth"];
    type Answer = Nodes;

    fn prepare(&self, workspace: &mut Workspace, job: &Job) -> Result<()> {
        self.game.open(workspace, job).map(drop)
    }

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Nodes> {
        let variant = self.game.open(workspace, job)?;
        Ok(Nodes { nodes: variant.perft(&self.sfen, self.depth, job)? })
    }
}
