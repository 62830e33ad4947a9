use hissho_mastermind::{Letters, read_words};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;

/// Read a pasted list of words, in any form that a file of them may have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MastermindWords {
    text: String,
    /// A word with as many letters as each of them must have.
    like: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReadWords {
    words: Vec<String>,
    /// What a person should know about how the list was read.
    notes: Vec<String>,
}

impl Operation for MastermindWords {
    const NAME: &'static str = "mastermind/words";
    const REQUIRED: &'static [&'static str] = &["text"];
    type Answer = ReadWords;

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<ReadWords> {
        let list = read_words(&self.text, self.like.as_deref(), Letters::Composed, &job.engine)?;
        Ok(ReadWords { words: list.words, notes: list.notes })
    }
}
