use hissho_retrograde::Peers;
use serde::{Deserialize, Serialize};

use super::sources::VariantSource;
use crate::cluster::Cluster;
use crate::error::Result;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::resuming::{self, Resuming};
use crate::operations::workspace::Workspace;
use crate::shogi::Summary;
use crate::shogi::solve::solve_among;

/// Solve every position of a shogi variant.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShogiSolve {
    /// The variant.
    #[serde(flatten)]
    pub game: VariantSource,
    /// Write the table here.
    pub output: Option<FileName>,
    /// The checkpoint.
    #[serde(flatten)]
    pub resuming: Resuming,
}

/// What solving a variant found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SolveAnswer {
    /// The counts, and the outcome of the start.
    #[serde(flatten)]
    pub summary: Summary,
    /// The ranks that shared the work, if there were several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranks: Option<usize>,
    /// The bytes that those sent each other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes_sent: Option<u64>,
}

impl ShogiSolve {
    /// Answers it as one rank of `cluster`. Every rank must call this, and all fail if one does.
    pub fn answer_among(
        &self,
        cluster: &Cluster,
        workspace: &mut Workspace,
        job: &Job,
    ) -> Result<SolveAnswer> {
        let peers = cluster.peers();
        peers.agree(self.solve_share(&peers, workspace, job))
    }

    /// Only the first rank touches the output and the checkpoint.
    fn solve_share(
        &self,
        peers: &Peers<'_>,
        workspace: &mut Workspace,
        job: &Job,
    ) -> Result<SolveAnswer> {
        let variant = self.game.open(workspace, job)?;
        let output = self.output.as_ref().map(|name| workspace.path(name)).transpose()?;
        let mut checkpoint = None;
        if peers.is_first() {
            workspace.output(self.output.as_ref())?;
            checkpoint = self.resuming.open(|| Ok(variant.work()), workspace)?;
        }
        let solve = || -> Result<SolveAnswer> {
            let solution = solve_among(&variant, peers, checkpoint.as_ref(), job)?;
            if let Some(path) = output {
                solution.save_among(path, peers, job)?;
            }
            let is_shared = peers.count() > 1;
            Ok(SolveAnswer {
                summary: solution.summary(),
                ranks: is_shared.then_some(peers.count()),
                bytes_sent: is_shared.then_some(peers.bytes_sent()?),
            })
        };
        let ended = solve();
        resuming::close(checkpoint, ended.is_ok(), workspace);
        ended
    }
}

impl Operation for ShogiSolve {
    const NAME: &'static str = "shogi/solve";
    type Answer = SolveAnswer;

    fn prepare(&self, workspace: &mut Workspace, job: &Job) -> Result<()> {
        self.game.open(workspace, job)?;
        workspace.output(self.output.as_ref()).map(drop)
    }

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<SolveAnswer> {
        self.solve_share(&Peers::alone(), workspace, job)
    }
}
