use hissho_check::Statement;
use serde::{Deserialize, Serialize};

use super::file_name::FileName;
use super::mastermind::{GuessingRules, GuessingSetup};
use super::operation::Operation;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::mastermind::{Objective, verify_listing};
use crate::verified::Verified;
use crate::verify::{verify, verify_sample};

/// Check a table, proof or strategy with rules that no solver shares.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Verify {
    /// A file that Hissho wrote or, with a game, any strategy that has a line for each secret.
    pub file: FileName,
    /// Check only this many positions of a table, drawn at random, which never proves it right.
    pub sample: Option<u64>,
    /// Decides which positions those are.
    pub seed: u64,
    /// The game that another program's strategy is for.
    #[serde(flatten)]
    pub game: GuessingSetup,
    /// What that strategy must keep to.
    #[serde(flatten)]
    pub rules: GuessingRules,
}

/// What a sound file establishes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verification {
    /// Always true, as a file that is damaged or wrong gives an error.
    pub valid: bool,
    /// The claim, for a person.
    pub claim: String,
    /// The claim, for a program.
    pub statement: Statement,
    /// What the claim still rests on that was not checked.
    pub trusted: Vec<String>,
    /// Whether nothing in the claim rests on a solver's search.
    pub complete: bool,
    /// For a shogi variant that is not built in: the rules for which the claim holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

impl Operation for Verify {
    const NAME: &'static str = "verify";
    const REQUIRED: &'static [&'static str] = &["file"];
    type Answer = Verification;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Verification> {
        let path = workspace.path(&self.file)?;
        let is_listing =
            self.game != GuessingSetup::default() || self.rules != GuessingRules::default();
        let Verified { claim, statement, trusted, complete, rules } =
            match (self.sample, is_listing) {
                (None, false) => verify(path, job)?,
                (Some(count), false) => verify_sample(path, count, self.seed, job)?,
                (None, true) => {
                    let game = self.game.game(workspace, job)?;
                    verify_listing(path, &game, &self.rules.options(Objective::Total), job)?
                }
                (Some(_), true) => return Err(Error::input("only a table can be sampled")),
            };
        Ok(Verification { valid: true, claim, statement, trusted, complete, rules })
    }
}
