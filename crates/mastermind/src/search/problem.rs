//! What a search is asked, and what it answers.

use std::time::Instant;

use hissho_job::Stop;

use crate::answers::Answers;
use crate::bounds::{Depth, Total};
use crate::ids::CodeId;
use crate::objective::Objective;
use crate::symmetry::SetSymmetries;
use crate::tree::Tree;

/// A set of secrets for which the best strategy is sought.
pub(crate) struct Problem<'a> {
    pub(crate) answers: &'a Answers,
    pub(crate) symmetries: Option<&'a SetSymmetries>,
    /// In rising order, and not empty.
    pub(crate) secrets: &'a [CodeId],
    pub(crate) objective: Objective,
    /// Only guesses that may be the secret are allowed.
    pub(crate) consistent: bool,
    pub(crate) depth: Depth,
    pub(crate) opening: Opening,
    /// Stops the search before the job's own limit does.
    pub(crate) deadline: Option<Instant>,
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
