//! A search as the portfolio sees it, whatever its arena.

use std::time::Instant;

use hissho_job::{Job, Stop};

use super::rows::Rows;

/// What a finished search has shown of the opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Safe,
    Lost,
}

/// A search that can be paused.
pub(crate) trait Attempt: Send {
    /// Works until about `deadline`; `None` means that there is more to do. After a lack of
    /// memory it can be called again.
    fn advance(&mut self, deadline: Instant) -> Result<Option<Finding>, Stop>;

    /// Whether it can use all threads.
    fn is_parallel(&self) -> bool;

    /// The number of states met so far.
    fn states(&self) -> usize;

    /// The memory that it has claimed.
    fn bytes(&self) -> u64;

    /// After [`Finding::Safe`]: the rows of the states that play can reach, the opening first.
    fn rows(self: Box<Self>, job: &Job) -> Result<Rows, Stop>;
}
