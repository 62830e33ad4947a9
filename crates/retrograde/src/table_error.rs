//! The ways in which reading or writing a table fails.

use std::io;

use hissho_job::Stop;

/// Why a table gave no outcome.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// The file is of another kind.
    #[error("it is not a Hissho table")]
    Foreign,
    /// The file has a format version that this release does not know.
    #[error("its table format is unknown to this release of Hissho; a later one may read it")]
    UnknownVersion,
    /// The file is for a user's own game, and was opened as a built-in one.
    #[error(
        "only the program that made this table has its game's rules; probe it there, or check it with `own::Table::verify`"
    )]
    OwnGame,
    /// The file is cut short or altered.
    #[error("the table is damaged: {0}")]
    Damaged(String),
    /// The system failed to read or write.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The job was stopped.
    #[error(transparent)]
    Stop(#[from] Stop),
}

pub(crate) fn damaged(reason: impl Into<String>) -> TableError {
    TableError::Damaged(reason.into())
}
