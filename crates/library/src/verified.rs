//! What a check establishes.

use hissho_check::{Checked, Statement};
use serde::Serialize;

/// What a sound file establishes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// The claim, for a person.
    pub claim: String,
    /// The claim, for a program.
    pub statement: Statement,
    /// What the claim still rests on that was not checked; empty if nothing.
    pub trusted: Vec<String>,
    /// Whether nothing in the claim rests on a solver's search.
    pub complete: bool,
    /// For a shogi variant that is not built in: the rules for which the claim holds.
    pub rules: Option<String>,
}

impl From<Checked> for Verified {
    fn from(Checked { claim, statement, trusted, complete }: Checked) -> Self {
        Self { claim, statement, trusted, complete, rules: None }
    }
}
