//! The verifiers. Each has its own plain rules, shares no code with a solver, and searches for
//! nothing: it only tests, one position at a time, what a file states.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

pub mod mastermind;
mod puyo;
pub mod shogi;

use hissho_files::{Document, DocumentError};
use hissho_job::{Job, Stop};

/// What a sound file establishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    /// The claim, for a person.
    pub claim: String,
    /// What the claim still rests on that was not checked.
    pub trusted: Vec<String>,
}

/// Why a file was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It is damaged, or its claim does not follow from it.
    #[error("{0}")]
    Wrong(String),
    /// It is of no kind or version that this release knows.
    #[error("{0}")]
    Unknown(String),
    /// The check did not finish.
    #[error(transparent)]
    Stop(#[from] Stop),
}

impl From<DocumentError> for Refusal {
    fn from(error: DocumentError) -> Self {
        match error {
            DocumentError::Foreign => Self::Unknown(error.to_string()),
            DocumentError::Damaged(reason) => Self::Wrong(reason),
        }
    }
}

/// Refuses the file, with a formatted reason, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(crate::Refusal::Wrong(format!($($reason)+)));
        }
    };
}
use require;

fn malformed(line: usize) -> Refusal {
    Refusal::Wrong(format!("line {line} is malformed"))
}

/// Checks a Puyo proof or a Mastermind strategy; the text says which it is.
pub fn check_text(text: &str, job: &Job) -> Result<Checked, Refusal> {
    let document = Document::parse(text)?;
    job.stage("checking", Some(document.rows.len() as u64));
    job.run(|| match (document.kind.as_str(), document.version) {
        ("puyo-player", 1) => puyo::player::check(&document, job),
        ("puyo-adversary", 1) => puyo::adversary::check(&document, job),
        ("strategy" | "letter-strategy" | "word-strategy", 1) | ("word-strategy", 2) => mastermind::check(&document, job),
        ("puyo-cycle", 1) => puyo::cycle::check(&document, job),
        (kind, version) => Err(Refusal::Unknown(format!(
            "its format, `{kind} {version}`, is unknown to this release of Hissho; a later one may read it"
        ))),
    })
}
