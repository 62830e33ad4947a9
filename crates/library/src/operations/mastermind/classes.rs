use serde::{Deserialize, Serialize};

use super::setup::{GuessingSetup, borrowed};
use crate::error::Result;
use crate::job::Job;
use crate::mastermind;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;

/// List the classes of equivalent guesses after some guesses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MastermindClasses {
    /// The guesses so far.
    pub earlier: Vec<String>,
    /// The game.
    #[serde(flatten)]
    pub game: GuessingSetup,
}

/// The classes of guesses that a permutation of the pegs and colours maps to one another.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Classes {
    /// How many there are.
    pub classes: usize,
    /// The lowest guess of each.
    pub representatives: Vec<String>,
}

impl Operation for MastermindClasses {
    const NAME: &'static str = "mastermind/classes";
    type Answer = Classes;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Classes> {
        let game = self.game.game(workspace, job)?;
        let representatives = mastermind::classes(&game, &borrowed(&self.earlier), job)?;
        Ok(Classes { classes: representatives.len(), representatives })
    }
}
