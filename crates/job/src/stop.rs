use std::time::Duration;

use bytesize::ByteSize;

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// [`Job::cancel`](crate::Job::cancel) was called.
    #[error("interrupted")]
    Interrupted,
    /// The time limit passed.
    #[error("the time limit of {} was reached", humantime::format_duration(*.0))]
    Time(Duration),
    /// The work does not fit in the memory limit.
    #[error(
        "not enough memory: this needs at least {}, and the limit is {}",
        ByteSize(*.needed), ByteSize(*.limit)
    )]
    Memory {
        /// Bytes needed so far; the whole work may need more.
        needed: u64,
        /// The job's limit in bytes.
        limit: u64,
    },
    /// The work passes a fixed limit of the engine, which the text names.
    #[error("{0}")]
    Limit(&'static str),
}
