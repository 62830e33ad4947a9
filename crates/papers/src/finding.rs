//! What came of checking claims.

use std::fmt;

use serde::Serialize;

use crate::evidence::{Figure, Verdict};

/// What came of checking a claim.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// The claim's name.
    pub id: &'static str,
    /// The authors and title; of both papers, for a claim that two make.
    pub paper: String,
    /// Where the paper makes the claim.
    pub place: &'static str,
    /// The claim, in our words.
    pub claim: &'static str,
    /// What was assumed where the text leaves room, or a figure is missing.
    pub reading: Option<&'static str>,
    /// What computation gives.
    pub found: String,
    /// How the two compare.
    pub verdict: Verdict,
    /// Whether computation settles the whole claim as read. Otherwise it was tested up to a bound.
    pub proved: bool,
    /// How far the check went.
    pub extent: String,
    /// Commands that show the evidence, or a sample of it, when run in turn.
    pub commands: &'static [&'static str],
    /// The names of the files behind it, which a report has beside it.
    pub proofs: Vec<String>,
    #[serde(skip)]
    pub(crate) figures: Vec<Figure>,
}

/// How many findings have each [`Verdict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    confirmed: usize,
    differing: usize,
    undecided: usize,
}

impl Tally {
    /// Counts them.
    pub fn of(findings: &[Finding]) -> Self {
        let count = |verdict| findings.iter().filter(|finding| finding.verdict == verdict).count();
        Self {
            confirmed: count(Verdict::Confirmed),
            differing: count(Verdict::Differs),
            undecided: count(Verdict::Undecided),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { confirmed, differing, undecided } = self;
        write!(f, "{confirmed} confirmed, {differing} differing, {undecided} undecided")
    }
}
