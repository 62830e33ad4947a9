//! Solving every position of a variant.

use std::path::Path;

use hissho_retrograde::{Outcome, Peers};
use hissho_shogi::Solved;

use super::outcome;
use super::variant::Variant;
use crate::checkpoint::{Checkpoint, Open, explained};
use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;

/// What solving a variant found. Counts are of legal positions with the first player to move.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Summary {
    /// All positions, reachable or not.
    pub positions: u64,
    /// The positions that the player to move wins.
    pub wins: u64,
    /// The positions that the player to move loses.
    pub losses: u64,
    /// The drawn positions.
    pub draws: u64,
    /// The most plies of any position that has a distance.
    pub longest: u32,
    /// The outcome of the starting position.
    #[serde(serialize_with = "outcome::serialize")]
    #[cfg_attr(feature = "schema", schemars(with = "outcome::GameOutcome"))]
    pub start: Outcome,
}

/// A variant solved in memory.
pub struct Solution(Solved);

/// Solves every position of `variant` by retrograde analysis.
pub fn solve(variant: &Variant, job: &Job) -> Result<Solution> {
    solve_among(variant, &Peers::alone(), None, job)
}

/// Like [`solve`], but goes on from `checkpoint` and saves to it. The table is the same, byte for byte.
pub fn solve_resumably(variant: &Variant, checkpoint: &Checkpoint, job: &Job) -> Result<Solution> {
    solve_among(variant, &Peers::alone(), Some(&checkpoint.open(&variant.work())?), job)
}

/// Solves one rank's share. Only the first rank has the checkpoint.
pub(crate) fn solve_among(
    variant: &Variant,
    peers: &Peers<'_>,
    checkpoint: Option<&Open>,
    job: &Job,
) -> Result<Solution> {
    let solved = Solved::new(&variant.0, peers, checkpoint.map(|open| &open.file), &job.engine);
    let stopped = |stop| Error::from(stop).with_progress(&job.engine.progress());
    solved.map(Solution).map_err(|stop| explained(stopped(stop), checkpoint))
}

impl Solution {
    /// The counts, and the outcome of the start.
    pub fn summary(&self) -> Summary {
        let census = self.0.census();
        let start = self.0.start();
        Summary {
            positions: census.positions(),
            wins: census.wins(),
            losses: census.losses(),
            draws: census.draws,
            longest: census.longest(),
            start,
        }
    }

    /// Writes the table file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>, job: &Job) -> Result<()> {
        self.save_among(path.as_ref(), &Peers::alone(), job)
    }

    pub(crate) fn save_among(&self, path: &Path, peers: &Peers<'_>, job: &Job) -> Result<()> {
        if peers.is_first() {
            files::save(path, |out| self.0.write(out, peers, &job.engine))
        } else {
            Ok(self.0.write(&mut std::io::sink(), peers, &job.engine)?)
        }
    }
}
