//! The two results of a check: what a file establishes, or why it is refused.

use hissho_files::DocumentError;
use hissho_job::Stop;

use crate::statement::Statement;

/// What a sound file establishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    /// The claim, for a person.
    pub claim: String,
    /// The claim, for a program.
    pub statement: Statement,
    /// What the claim still rests on that was not checked.
    pub trusted: Vec<String>,
    /// Whether nothing in the claim rests on a solver's search. A lemma that is proved on paper may
    /// still be trusted.
    pub complete: bool,
}

/// Why a file was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The file is damaged, or its claim does not follow from it.
    #[error("{0}")]
    Wrong(String),
    /// The file is of no kind or version that this release knows.
    #[error("{0}")]
    Unknown(String),
    /// The system failed to read the file.
    #[error("{0}")]
    Unreadable(String),
    /// The check did not finish.
    #[error(transparent)]
    Stop(#[from] Stop),
}

impl Refusal {
    pub(crate) fn unknown_format(kind: &str, version: u32) -> Self {
        Self::Unknown(format!(
            "its format, `{kind} {version}`, is unknown to this release of Hissho; a later one may read it"
        ))
    }
}

impl From<DocumentError> for Refusal {
    fn from(error: DocumentError) -> Self {
        match error {
            DocumentError::Foreign => Self::Unknown(error.to_string()),
            DocumentError::Damaged(reason) => Self::Wrong(reason),
            DocumentError::Unreadable(reason) => Self::Unreadable(reason),
        }
    }
}

/// Refuses the file, with a formatted reason, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Refusal::Wrong(format!($($reason)+)));
        }
    };
}
pub(crate) use require;

/// The refusal of a row that cannot be read.
pub(crate) fn malformed(line: usize) -> Refusal {
    Refusal::Wrong(format!("line {line} is malformed"))
}
