//! A table's results, counted as Tachihara counts them.

use serde::Serialize;

use super::table::Table;
use crate::error::{Error, Result};
use crate::job::Job;

/// What Tachihara's codes stand for. A code has the turn, a square for each king, and a square and
/// an owner for each other piece; a piece in hand has its own king's square. A piece that can promote
/// has one bit more. Identical pieces are told apart, so a position has several codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Codes {
    /// The length of a code.
    pub bits: u32,
    /// Codes with no two pieces on a square.
    pub without_overlap: u64,
    /// The different legal positions, with the first player to move, that have a code.
    pub positions: u64,
    /// Codes of legal positions, with either player to move.
    pub legal: Winners,
    /// Codes of legal positions in which at most one piece gives check.
    pub without_multiple_checks: Winners,
}

/// Codes by who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Winners {
    /// The codes that the first player, Sente, wins.
    pub sente: u64,
    /// The codes that the second player, Gote, wins.
    pub gote: u64,
    /// The codes that are drawn.
    pub draws: u64,
}

impl Table {
    /// Decodes every code and looks its position up.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`](crate::ErrorKind::Input) unless the variant has drops and is won by mate alone.
    pub fn codes(&self, job: &Job) -> Result<Codes> {
        if !hissho_shogi::Codes::suit(self.table.rules()) {
            let reason =
                "Tachihara's code is for variants that have drops and are won by mate alone";
            return Err(Error::input(reason));
        }
        let found = hissho_shogi::Codes::of(&self.table, &job.engine)
            .map_err(|error| Error::in_file(error, &self.path))?;
        let winners = |[sente, gote, draws]: [u64; 3]| Winners { sente, gote, draws };
        Ok(Codes {
            bits: found.bits,
            without_overlap: found.without_overlap,
            positions: found.positions,
            legal: winners(found.legal),
            without_multiple_checks: winners(found.without_multiple_checks),
        })
    }
}
