use serde::{Deserialize, Serialize};

use crate::cgt::{CensusOptions, Position, Ruleset, Witness};
use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;

/// Find a smallest position with a given value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtFind {
    /// A value, or an expression of the calculator.
    pub value: String,
    /// Allow green tiles.
    pub green: bool,
    /// Give up beyond this size; by default 13 tiles, 12 with green, or what takes another ruleset
    /// some seconds.
    pub max_tiles: Option<u32>,
    /// The name of a built-in ruleset.
    pub ruleset: String,
}

impl Default for CgtFind {
    fn default() -> Self {
        Self { value: String::new(), green: false, max_tiles: None, ruleset: "tiles".to_owned() }
    }
}

impl Operation for CgtFind {
    const NAME: &'static str = "cgt/find";
    const REQUIRED: &'static [&'static str] = &["value"];
    type Answer = Witness;

    fn prepare(&self, _: &mut Workspace, _: &Job) -> Result<()> {
        self.ruleset.parse::<Ruleset>().map(drop)
    }

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Witness> {
        let ruleset: Ruleset = self.ruleset.parse()?;
        let max_size = match self.max_tiles {
            Some(size) => size as usize,
            None if !ruleset.is_tiles() => ruleset.0.sizes().usual,
            None if self.green => 12,
            None => 13,
        };
        let options = CensusOptions { green: self.green, ..CensusOptions::default() };
        let session = workspace.session(job)?;
        let witness = session.find_in(ruleset, &self.value, max_size, &options, job)?;
        let notes = session.notes().to_vec();
        workspace.note_all(&notes);
        Ok(witness)
    }

    fn picture(&self, witness: &Witness, _: &mut Workspace, job: &Job) -> Result<Picture> {
        Position::new(&self.ruleset, &witness.position)?.picture(job)
    }
}
