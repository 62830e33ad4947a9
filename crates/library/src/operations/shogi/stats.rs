use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::pictures;
use crate::shogi::{Counts, Finding, Reachable};

/// Show a table's distances, longest wins and mutual zugzwangs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ShogiStats {
    /// The table. A server has a default.
    pub table: Option<FileName>,
    /// Also count the positions that play reaches from the start.
    pub reachable: bool,
}

/// What a table holds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StatsAnswer {
    /// All legal positions with the first player to move.
    #[serde(flatten)]
    pub counts: Counts,
    /// The most plies of any position that has a distance.
    pub longest: usize,
    /// Positions by their plies to the end: losses at even places and wins at odd ones.
    pub histogram: Vec<u64>,
    /// The positions whose win takes the most plies.
    pub longest_wins: LongestWins,
    /// Mutual zugzwangs that the player to move loses, whoever that is.
    pub full_zugzwangs: Finding,
    /// Mutual zugzwangs that the player to move loses, and that are drawn with the other to move.
    pub half_zugzwangs: Finding,
    /// The positions that play reaches, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reachable: Option<Reachable>,
    /// The wins and losses that only the rule on perpetual check decides, if the variant has that rule.
    /// They are not in the histogram.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub perpetual_check: Option<Counts>,
}

/// The positions whose win takes the most plies.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LongestWins {
    /// The positions.
    #[serde(flatten)]
    pub finding: Finding,
    /// How many plies that is, if any position is won.
    pub plies: Option<usize>,
}

impl Operation for ShogiStats {
    const NAME: &'static str = "shogi/stats";
    type Answer = StatsAnswer;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<StatsAnswer> {
        let table = workspace.table(self.table.as_ref(), job)?;
        let stats = table.stats(job)?;
        let reachable = if self.reachable { Some(table.reachable(job)?) } else { None };
        let plies = (0..stats.histogram.len()).rfind(|plies| plies % 2 == 1);
        Ok(StatsAnswer {
            counts: table.counts(),
            longest: stats.histogram.len().saturating_sub(1),
            histogram: stats.histogram,
            perpetual_check: stats.perpetual_check,
            longest_wins: LongestWins { finding: stats.longest_wins, plies },
            full_zugzwangs: stats.full_zugzwangs,
            half_zugzwangs: stats.half_zugzwangs,
            reachable,
        })
    }

    fn picture(&self, stats: &StatsAnswer, _: &mut Workspace, _: &Job) -> Result<Picture> {
        Ok(Picture(pictures::shogi::histogram(&stats.histogram)))
    }
}
