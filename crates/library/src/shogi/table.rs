//! Table files, and what they say of a position.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hissho_retrograde::Outcome;
use hissho_shogi::Tablebase;
use serde::Serialize;

use super::outcome;
use super::position::Position;
use super::variant::Variant;
use crate::error::{Error, Result};
use crate::job::Job;

/// What a table says of one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Probe {
    /// The outcome for the player to move.
    #[serde(flatten, serialize_with = "outcome::serialize")]
    #[cfg_attr(feature = "schema", schemars(with = "outcome::GameOutcome"))]
    pub outcome: Outcome,
    /// The position, as plain SFEN.
    pub sfen: String,
    /// Every legal move, best first. Where perpetual check loses, only the first of several with one
    /// outcome is sure to make progress.
    pub moves: Vec<RankedMove>,
    #[serde(skip)]
    position: Position,
}

impl Probe {
    /// The position that it is of.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

/// A legal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RankedMove {
    /// The move in USI notation.
    #[serde(rename = "move")]
    pub usi: String,
    /// The outcome for the player who makes it. Its plies include the move.
    #[serde(flatten, serialize_with = "outcome::serialize")]
    #[cfg_attr(feature = "schema", schemars(with = "outcome::GameOutcome"))]
    pub outcome: Outcome,
}

/// A table file, open for probing. Blocks are read when first needed.
pub struct Table {
    pub(crate) table: Tablebase,
    pub(super) path: PathBuf,
    variant: Variant,
}

impl Table {
    /// Opens a file that [`Solution::save`](super::Solution::save) wrote.
    pub fn open(path: impl AsRef<Path>, job: &Job) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let table =
            Tablebase::open(&path, &job.engine).map_err(|error| Error::in_file(error, &path))?;
        let variant = Variant(Arc::new(table.rules().clone()));
        Ok(Self { table, path, variant })
    }

    /// The variant that it is for.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Looks up an SFEN or `startpos`, which may go on with `moves ...`. A damaged block is an
    /// error, never an outcome.
    pub fn probe(&self, sfen: &str) -> Result<Probe> {
        self.look_up(&self.variant.position(sfen)?)
    }

    /// As [`probe`](Self::probe), for a [`Position`] of the table's variant.
    pub fn look_up(&self, position: &Position) -> Result<Probe> {
        self.require_stored(position)?;
        let in_table = |error| Error::in_file(error, &self.path);
        let mut moves = Vec::new();
        for (played, outcome) in self.table.ranked_moves(&position.inner).map_err(in_table)? {
            moves.push(RankedMove { usi: played.usi(self.table.rules()), outcome });
        }
        Ok(Probe {
            outcome: self.table.outcome(&position.inner).map_err(in_table)?,
            sfen: position.to_string(),
            moves,
            position: position.clone(),
        })
    }

    /// Best play from an SFEN to the end of the game, in USI notation. A draw has no end, and so no line;
    /// nor has a result that only the rule on perpetual check decides.
    pub fn best_line(&self, sfen: &str) -> Result<Vec<String>> {
        let position = self.variant.position(sfen)?;
        self.require_stored(&position)?;
        let line = self.table.best_line(&position.inner);
        let line = line.map_err(|error| Error::in_file(error, &self.path))?;
        Ok(line.into_iter().map(|played| played.usi(self.table.rules())).collect())
    }

    fn require_stored(&self, position: &Position) -> Result<()> {
        if position.variant != self.variant {
            return Err(Error::input("the position is of another variant than the table"));
        }
        Ok(position.inner.require_all_pieces(self.table.rules())?)
    }

    pub(crate) fn loaded_bytes(&self) -> u64 {
        self.table.loaded_bytes()
    }
}
