//! What a table holds.

use super::table::Table;
use crate::error::{Error, Result};
use crate::job::Job;

/// The positions of some kind in a table.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Examples"))]
#[non_exhaustive]
pub struct Finding {
    /// The number of such positions.
    pub count: u64,
    /// Up to five such positions, as SFEN.
    pub examples: Vec<String>,
}

/// What a table holds. Counts are as in [`Summary`](super::Summary).
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stats {
    /// Positions by their plies to the end: losses at even places and wins at odd ones.
    pub histogram: Vec<u64>,
    /// Drawn positions.
    pub draws: u64,
    /// The wins and losses that only the rule on perpetual check decides, if the variant has that rule.
    /// They are not in the histogram.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub perpetual_check: Option<Counts>,
    /// The positions whose win takes the most plies.
    pub longest_wins: Finding,
    /// Mutual zugzwangs that the player to move loses, whoever that is.
    pub full_zugzwangs: Finding,
    /// Mutual zugzwangs that the player to move loses, and that are drawn with the other to move.
    pub half_zugzwangs: Finding,
}

/// Positions by their outcome for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Counts {
    /// The wins, losses and draws together.
    pub positions: u64,
    /// The positions that the player to move wins.
    pub wins: u64,
    /// The positions that the player to move loses.
    pub losses: u64,
    /// The drawn positions.
    pub draws: u64,
}

/// The positions that play reaches from the start. One turned round for the other player is the same
/// position. Play ends where a king can be captured or a try has succeeded, and those positions count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reachable {
    /// A position and its mirror image are one, if all pieces move symmetrically.
    pub mirror_images_merged: Counts,
    /// Mirror images count separately. So these are the positions reached from the start or its mirror image.
    pub mirror_images_apart: Counts,
}

impl Counts {
    pub(crate) fn new([wins, losses, draws]: [u64; 3]) -> Self {
        Self { positions: wins + losses + draws, wins, losses, draws }
    }
}

impl Table {
    /// The counts that the file's header states.
    pub(crate) fn counts(&self) -> Counts {
        let census = self.table.census();
        Counts::new([census.wins(), census.losses(), census.draws])
    }

    /// Reads the whole table.
    pub fn stats(&self, job: &Job) -> Result<Stats> {
        let survey =
            self.table.survey(&job.engine).map_err(|error| Error::in_file(error, &self.path))?;
        let [longest_wins, full_zugzwangs, half_zugzwangs] =
            [survey.longest_wins, survey.full_zugzwangs, survey.half_zugzwangs].map(
                |(count, examples)| Finding {
                    count,
                    examples: examples
                        .iter()
                        .map(|position| position.sfen(self.table.rules()))
                        .collect(),
                },
            );
        let census = self.table.census();
        let perpetual = Counts::new([census.perpetual_wins, census.perpetual_losses, 0]);
        Ok(Stats {
            histogram: census.decided.clone(),
            draws: census.draws,
            perpetual_check: self.table.standings().is_some().then_some(perpetual),
            longest_wins,
            full_zugzwangs,
            half_zugzwangs,
        })
    }

    /// Plays every move from the start, which takes several times as long as solving.
    pub fn reachable(&self, job: &Job) -> Result<Reachable> {
        let found =
            self.table.reachable(&job.engine).map_err(|error| Error::in_file(error, &self.path))?;
        Ok(Reachable {
            mirror_images_merged: Counts::new(found.merged),
            mirror_images_apart: Counts::new(found.both_images),
        })
    }
}
