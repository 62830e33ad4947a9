use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::job::Job;
use crate::mastermind::{self, Score};
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;

/// Score one guess.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MastermindScore {
    /// Any symbols may stand for the colours.
    pub secret: String,
    /// As long as the secret.
    pub guess: String,
    /// Answer as Wordle does.
    pub wordle: bool,
}

/// The answer to a guess: pegs, or else a pattern.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scored {
    /// The pegs.
    #[serde(flatten)]
    pub pegs: Option<Score>,
    /// For each letter, G for the right place, Y for another place and B for neither.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
}

impl Operation for MastermindScore {
    const NAME: &'static str = "mastermind/score";
    const REQUIRED: &'static [&'static str] = &["secret", "guess"];
    type Answer = Scored;

    fn answer(&self, _: &mut Workspace, _: &Job) -> Result<Scored> {
        if self.wordle {
            let pattern = mastermind::pattern(&self.secret, &self.guess)?;
            return Ok(Scored { pegs: None, pattern: Some(pattern) });
        }
        Ok(Scored { pegs: Some(mastermind::score(&self.secret, &self.guess)?), pattern: None })
    }
}
