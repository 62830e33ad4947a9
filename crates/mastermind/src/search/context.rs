//! What the threads of one search share, and the points of the game that they visit.

use std::time::Instant;

use hissho_job::{Job, Stop};
use smallvec::SmallVec;

use super::cache::Cache;
use super::journal::Journal;
use crate::answers::Answers;
use crate::bounds::{
    Depth, IMPOSSIBLE, Total, least_total, least_total_by_deduction, least_weighted_total,
    least_weighted_total_by_deduction,
};
use crate::game::hints::{HardMode, Hints};
use crate::ids::CodeId;
use crate::symmetry::Symmetries;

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
    /// In hard mode, what a guess must keep to, as marks on the lowest secret.
    pub(crate) hints: Hints,
    /// No allowed guess splits the secrets into more parts.
    pub(crate) branching: usize,
    /// The guesses since the root.
    pub(crate) level: u16,
}

impl Node<'_> {
    pub(super) fn may_be_secret(self, guess: CodeId) -> bool {
        self.secrets.binary_search(&guess).is_ok()
    }
}

/// One search, with its rules and all that it has learned.
pub(crate) struct Search<'a> {
    pub(crate) answers: &'a Answers,
    pub(crate) symmetries: Option<&'a dyn Symmetries>,
    /// Only guesses that may be the secret are allowed.
    pub(crate) consistent: bool,
    pub(crate) hard: Option<&'a HardMode<'a>>,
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

    /// The node after `guess`, whose answer leaves `secrets`. No guess becomes allowed that was not,
    /// so what bounds the branching of a set bounds that of its parts.
    #[inline]
    pub(crate) fn child<'p>(
        &self,
        node: Node<'_>,
        guess: CodeId,
        secrets: &'p [CodeId],
    ) -> Node<'p> {
        Node {
            secrets,
            depth: node.depth - 1,
            hints: self.hard.map_or(node.hints, |hard| hard.hints_after(guess, secrets[0])),
            branching: node.branching,
            level: node.level + 1,
        }
    }

    /// What one guess costs on `secrets`: their number, or the sum of their weights.
    #[inline]
    pub(crate) fn weight(&self, secrets: &[CodeId]) -> Total {
        self.answers.weights.sum(secrets)
    }

    /// A lower bound on the total of any set of this size and these weights. It is exact for one or
    /// two secrets.
    #[inline]
    pub(crate) fn bound_by_size(
        &self,
        secrets: &[CodeId],
        branching: usize,
        depth: Depth,
    ) -> Total {
        if self.answers.weights.are_given() {
            return self.bound_by_weights(secrets, branching, depth);
        }
        match self.answers.first_question {
            None => least_total(secrets.len(), branching, depth),
            Some(_) => least_total_by_deduction(secrets.len(), branching, depth),
        }
    }

    fn bound_by_weights(&self, secrets: &[CodeId], branching: usize, depth: Depth) -> Total {
        let mut weights: SmallVec<[Total; 32]> =
            secrets.iter().map(|&secret| self.answers.weights.of(secret)).collect();
        match self.answers.first_question {
            None => least_weighted_total(&mut weights, branching, depth),
            Some(_) => least_weighted_total_by_deduction(&weights, branching, depth),
        }
    }

    /// Every strategy for `node` stays below this, as no secret takes more than `depth` guesses.
    pub(crate) fn ceiling(&self, node: Node<'_>) -> Total {
        (self.weight(node.secrets) * Total::from(node.depth)).min(IMPOSSIBLE - 1) + 1
    }
}
