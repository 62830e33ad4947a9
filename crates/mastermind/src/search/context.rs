//! What the threads of one search share, and the points of the game that they visit.

use std::time::Instant;

use hissho_job::{Job, Stop};

use super::cache::Cache;
use super::journal::Journal;
use crate::answers::Answers;
use crate::bounds::{Depth, Total, least_total, least_total_by_deduction};
use crate::ids::CodeId;
use crate::symmetry::SetSymmetries;

/// Below this size, sharing a set among threads costs more than it saves.
pub(super) const THREADS_FROM: usize = 40;
/// How a search ends at its own deadline, as opposed to the job's time limit.
pub(super) const PAST_DEADLINE: Stop = Stop::Limit("the time for thinking is up");

/// A point in a game.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    /// The secrets that fit the answers so far, in rising order.
    pub(crate) secrets: &'a [CodeId],
    /// The guesses that are still allowed.
    pub(crate) depth: Depth,
    /// No guess splits the secrets into more parts.
    pub(crate) branching: usize,
    /// The guesses since the root.
    pub(crate) level: u16,
}

impl Node<'_> {
    /// The node after one more guess, whose answer leaves `secrets`. What bounds the branching of a
    /// set bounds that of its parts.
    pub(crate) fn child(self, secrets: &[CodeId]) -> Node<'_> {
        Node { secrets, depth: self.depth - 1, branching: self.branching, level: self.level + 1 }
    }

    pub(super) fn may_be_secret(self, guess: CodeId) -> bool {
        self.secrets.binary_search(&guess).is_ok()
    }
}

/// One search, with its rules and all that it has learned.
pub(crate) struct Search<'a> {
    pub(crate) answers: &'a Answers,
    pub(crate) symmetries: Option<&'a SetSymmetries>,
    /// Only guesses that may be the secret are allowed.
    pub(crate) consistent: bool,
    /// Any strategy within the limit on guesses will do; "exact" totals are then merely attained.
    pub(crate) any_strategy: bool,
    /// A *narrow* search tries only this many guesses for a set. What it finds are real strategies,
    /// but its bounds prove nothing, so it has a cache of its own. A *full* search has no width.
    pub(crate) width: Option<usize>,
    pub(crate) cache: Cache,
    pub(crate) journal: Option<&'a Journal<'a>>,
    pub(crate) job: &'a Job,
    pub(crate) deadline: Option<Instant>,
}

impl Search<'_> {
    /// Fails once the deadline has passed or the job has ended.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Stop> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(PAST_DEADLINE),
            _ => self.job.check(),
        }
    }

    /// Whether several threads should work on `node`.
    pub(super) fn is_parallel(&self, node: Node<'_>) -> bool {
        node.secrets.len() >= THREADS_FROM && self.job.threads() > 1
    }

    /// A lower bound on the total of any set of this size. It is exact for one or two secrets.
    #[inline]
    pub(crate) fn bound_by_size(&self, size: usize, branching: usize, depth: Depth) -> Total {
        match self.answers.first_question {
            None => least_total(size, branching, depth),
            Some(_) => least_total_by_deduction(size, branching, depth),
        }
    }
}
