//! Loops of play for pairs that are dealt round and round.

use std::path::Path;

use hissho_puyo::{CycleOptions, Periodic, Step};
use serde::Serialize;

use crate::error::Result;
use crate::files;
use crate::job::Job;

/// A way to place a periodic input for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle(pub(crate) hissho_puyo::Cycle);

/// One placement of a [`Cycle`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Turn {
    /// The pair, as the input spells it.
    pub pair: String,
    /// `4c` is upright in column `c` and `4c + 2` is flat on `c` and `c + 1`, counting from 0, with
    /// the pair's first colour below or on the left. Adding 1 turns the pair round.
    pub placement: u16,
    /// The settled field after it.
    pub field: String,
    /// The rounds of the chain that it sets off.
    pub steps: Vec<Step>,
}

/// Finds a loop for `pairs`, such as `AB,CD`, dealt round and round. Low heights are searched
/// exactly, and greater ones by beam search.
///
/// # Errors
///
/// If no loop is found, the error [knows](crate::Error::known) `height_at_least`.
pub fn cycle(pairs: &str, width: u32, options: &CycleOptions, job: &Job) -> Result<Cycle> {
    let found = Periodic::parse(pairs, width)?.solve(options, &job.engine)?;
    found.map(Cycle).map_err(|open| super::solve::unproved(&open))
}

impl Cycle {
    /// The highest settled column. It is the least possible only if it equals
    /// [`height_at_least`](Self::height_at_least).
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// No play keeps to a lower height than this.
    pub fn height_at_least(&self) -> u32 {
        self.0.height_at_least
    }

    /// The turns from the empty board, and those that then repeat.
    pub fn turns(&self) -> (Vec<Turn>, Vec<Turn>) {
        let turns = self.0.turns().into_iter();
        let mut lead_in: Vec<Turn> = turns
            .map(|(pair, placement, chain)| Turn {
                pair,
                placement,
                field: chain.settled,
                steps: chain.steps,
            })
            .collect();
        let repeated = lead_in.split_off(self.0.lead_in.len());
        (lead_in, repeated)
    }

    /// Writes a proof of the loop and of [`height_at_least`](Self::height_at_least), whole or not at
    /// all. That searches the height below once more.
    pub fn save_complete(&self, path: impl AsRef<Path>, job: &Job) -> Result<()> {
        files::save(path.as_ref(), |out| -> Result<()> {
            Ok(self.0.write_with_losses(out, &job.engine)??)
        })
    }

    /// Writes the loop, whole or not at all. It does not show that a height is the least.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::save(path.as_ref(), |out| self.0.write(out))
    }
}
