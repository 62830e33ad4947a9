//! What a search is asked, and what it answers.

use std::time::Instant;

use hissho_job::{Job, Stop};

use super::cache::Cache;
use super::context::{Node, Search};
use super::journal::Journal;
use crate::answers::Answers;
use crate::bounds::{Depth, Total};
use crate::game::hints::{HardMode, Hints};
use crate::ids::CodeId;
use crate::objective::Objective;
use crate::symmetry::Symmetries;
use crate::tree::Tree;

/// A set of secrets for which the best strategy is sought.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) answers: &'a Answers,
    pub(crate) symmetries: Option<&'a dyn Symmetries>,
    /// The possible secrets, in rising order. There is at least one.
    pub(crate) secrets: &'a [CodeId],
    pub(crate) objective: Objective,
    /// Only guesses that may be the secret are allowed.
    pub(crate) consistent: bool,
    pub(crate) hard: Option<&'a HardMode<'a>>,
    /// What hard mode already asks of the first guess.
    pub(crate) hints: Hints,
    pub(crate) depth: Depth,
    pub(crate) opening: Opening,
    /// Stops the search before the job's own limit does.
    pub(crate) deadline: Option<Instant>,
}

impl<'a> Problem<'a> {
    /// A new search with an empty cache: a narrow one if it has a `width`, or else a full one.
    pub(crate) fn search(
        &self,
        width: Option<usize>,
        journal: Option<&'a Journal<'a>>,
        job: &'a Job,
    ) -> Search<'a> {
        Search {
            answers: self.answers,
            symmetries: self.symmetries,
            consistent: self.consistent,
            hard: self.hard,
            any_strategy: self.objective == Objective::Worst,
            width,
            cache: Cache::new(job),
            journal,
            job,
            deadline: self.deadline,
        }
    }

    /// The start of the game, when `depth` guesses are allowed.
    pub(crate) fn first_node(&self, depth: Depth) -> Node<'a> {
        let Self { secrets, answers, hints, .. } = *self;
        Node { secrets, depth, hints, branching: answers.kinds - 1, level: 0 }
    }

    /// What `tree` makes of the objective.
    pub(crate) fn value(&self, tree: &Tree) -> Total {
        tree.value(self.objective, &self.answers.weights)
    }
}

/// Which first guesses compete.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opening {
    Any,
    /// The guesses that may be the secret.
    Possible,
    Fixed(CodeId),
}

/// How far a search came. If it was not stopped, `best` is optimal, or there is no strategy.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) best: Option<Tree>,
    /// No strategy has a lower objective.
    pub(crate) at_least: Total,
    pub(crate) stop: Option<Stop>,
}
