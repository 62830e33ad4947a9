//! Branch and bound over sets of secrets. It sees a game only as a table of answers and, if the game
//! has any, its symmetries.

mod bounds;
mod cache;
mod candidates;
mod deduction;
mod estimate;
mod guess;
mod journal;
mod partition;
mod root;

use std::time::Instant;

use hissho_job::{Job, Stop};
use parking_lot::Mutex;
use rayon::prelude::*;
use smallvec::SmallVec;

pub(crate) use self::bounds::{Depth, IMPOSSIBLE, Total};
use self::cache::{Cache, Estimate};
use self::candidates::{Candidates, Rated};
use self::estimate::Part;
use self::journal::{Journal, TIMED_FROM, WORTH_KEEPING};
use self::partition::Partition;
pub(crate) use self::root::{Opening, Outcome, Problem};
use crate::CodeId;
use crate::answers::Answers;
use crate::symmetry::SetSymmetries;
use crate::tree::{MOST_GUESSES, TOO_DEEP, Tree};

/// Below this size, sharing a set among threads costs more than it saves.
const THREADS_FROM: usize = 40;
const PAST_DEADLINE: Stop = Stop::Limit("the time for thinking is up");

/// A set of secrets in rising order.
pub(crate) type Secrets = SmallVec<[CodeId; 32]>;

/// A point in a game.
#[derive(Clone, Copy)]
struct Node<'a> {
    /// In rising order.
    secrets: &'a [CodeId],
    depth: Depth,
    /// No guess splits the secrets into more parts.
    branching: usize,
    /// The guesses since the root.
    level: u16,
}

impl<'a> Node<'a> {
    fn child<'b>(self, secrets: &'b [CodeId]) -> Node<'b> {
        Node { secrets, depth: self.depth - 1, branching: self.branching, level: self.level + 1 }
    }
}

/// What all threads of one search share.
struct Search<'a> {
    answers: &'a Answers,
    symmetries: Option<&'a SetSymmetries>,
    /// Only guesses that may be the secret are allowed.
    consistent: bool,
    /// Any strategy within the limit on guesses will do; "exact" totals are then merely attained.
    any_strategy: bool,
    /// Tries only this many guesses for a set. What it finds are real strategies, but its bounds
    /// prove nothing, so it has a cache of its own.
    width: Option<usize>,
    cache: Cache,
    journal: Option<&'a Journal<'a>>,
    job: &'a Job,
    deadline: Option<Instant>,
}

impl Search<'_> {
    #[inline]
    fn check(&self) -> Result<(), Stop> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(PAST_DEADLINE),
            _ => self.job.check(),
        }
    }

    fn is_shared(&self, node: Node<'_>) -> bool {
        node.secrets.len() >= THREADS_FROM && self.job.threads() > 1
    }

    /// Finds the part's least total if that is below `budget`, or else raises its bound that far.
    fn solve(&self, part: &mut Part<'_>, budget: Total) -> Result<(), Stop> {
        self.refresh(part);
        if part.is_settled(budget) {
            return Ok(());
        }
        if part.node.level >= MOST_GUESSES {
            return Err(TOO_DEEP);
        }
        let (mut node, floor) = (part.node, part.total);
        if node.secrets.len() >= THREADS_FROM {
            self.job.advance(1)?;
        }
        let timed = self
            .journal
            .filter(|_| node.secrets.len() >= TIMED_FROM)
            .map(|journal| (journal, Instant::now()));
        // No secret takes more than `depth` guesses.
        let ceiling =
            (node.secrets.len() as Total * Total::from(node.depth)).min(IMPOSSIBLE - 1) + 1;
        let candidates = self.candidates(&mut node, budget.min(ceiling))?;
        let (total, guess) = self.best_of(node, candidates, floor, budget)?;
        let total = if total >= ceiling { IMPOSSIBLE } else { total };
        let stored = self.record(part, Estimate { total, guess, branching: node.branching });
        if let Some((journal, _)) = timed.filter(|(_, started)| started.elapsed() >= WORTH_KEEPING)
        {
            if self.width.is_none() {
                journal.note_bound(&part.key(), stored)?;
            }
            journal.save_if_due()?;
        }
        Ok(())
    }

    /// A candidate that attains `floor` ends the search.
    fn best_of(
        &self,
        node: Node<'_>,
        candidates: Candidates<'_>,
        floor: Total,
        budget: Total,
    ) -> Result<(Total, Option<CodeId>), Stop> {
        let state = Mutex::new((candidates, budget, None));
        let next = || {
            let (candidates, best, guess) = &mut *state.lock();
            if *best <= floor || (self.any_strategy && Option::is_some(guess)) {
                return None;
            }
            candidates.next_below(*best).map(|(_, guess)| (guess, *best))
        };
        let consider = |(guess, budget): (CodeId, Total)| {
            let total = self.try_guess(node, guess, budget)?;
            if total < budget {
                let (_, best, best_guess) = &mut *state.lock();
                if total < *best {
                    (*best, *best_guess) = (total, Some(guess));
                }
            }
            Ok::<_, Stop>(())
        };
        let work = || std::iter::from_fn(next).try_for_each(consider);
        if self.is_shared(node) {
            // The first guess may lower the budget for the rest, so it goes alone.
            next().map(consider).transpose()?;
            (0..self.job.threads()).into_par_iter().try_for_each(|_| work())?;
        } else {
            work()?;
        }
        let (_, total, guess) = state.into_inner();
        Ok((total, guess))
    }

    /// The best strategy that this search finds for `node`, if it finds one.
    fn tree(&self, node: Node<'_>) -> Result<Option<Tree>, Stop> {
        let mut part = self.part(node);
        self.solve(&mut part, IMPOSSIBLE)?;
        part.guess.map_or(Ok(None), |guess| self.tree_after(node, guess))
    }

    fn tree_after(&self, node: Node<'_>, guess: CodeId) -> Result<Option<Tree>, Stop> {
        let partition = Partition::new(self.answers, node.secrets, guess);
        let (parts, branch) = (partition.parts(), |part| self.tree(node.child(part)));
        let branches: Result<Option<Vec<Tree>>, Stop> = match self.is_shared(node) {
            false => parts.map(branch).collect(),
            true => Vec::from_iter(parts).into_par_iter().with_max_len(1).map(branch).collect(),
        };
        let finds = node.secrets.binary_search(&guess).is_ok();
        Ok(branches?.map(|branches| Tree { guess: guess.into(), finds, branches }))
    }
}
