use serde::{Deserialize, Serialize};

use crate::cgt::{CensusOptions, Position, Witness};
use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;

/// Find a smallest board of Turning Tiles with one token and a given value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtFind {
    /// A value, or an expression of the calculator.
    pub value: String,
    /// Allow green tiles.
    pub green: bool,
    /// Give up beyond this many tiles, with the token's; by default 13, or 12 with green.
    pub max_tiles: Option<u32>,
}

impl Operation for CgtFind {
    const NAME: &'static str = "cgt/find";
    const REQUIRED: &'static [&'static str] = &["value"];
    type Answer = Witness;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Witness> {
        let max_tiles = self.max_tiles.unwrap_or(if self.green { 12 } else { 13 });
        let options = CensusOptions { green: self.green, ..CensusOptions::default() };
        let session = workspace.session(job)?;
        let witness = session.find(&self.value, max_tiles as usize, &options, job)?;
        let notes = session.notes().to_vec();
        workspace.note_all(&notes);
        Ok(witness)
    }

    fn picture(&self, witness: &Witness, _: &mut Workspace, job: &Job) -> Result<Picture> {
        Position::new("tiles", &witness.position)?.picture(job)
    }
}
