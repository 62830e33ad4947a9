//! Why there is no answer.

use std::io;

use hissho_job::Stop;

/// Why a solve, a search or a probe failed.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The rules break a promise, or the file is not for them.
    #[error("{0}")]
    Misfit(String),
    /// The file is cut short or altered.
    #[error("the table is damaged")]
    Damaged,
    /// The system failed to read or write.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The job was stopped.
    #[error(transparent)]
    Stop(#[from] Stop),
}

/// A fault, and how far the work had come.
#[derive(Debug)]
pub struct Stopped {
    /// What ended it.
    pub fault: Fault,
    /// The game has at least so many positions.
    pub positions: u64,
}
