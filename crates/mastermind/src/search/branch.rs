//! The recursion of the search. [`Search::solve`] tries guesses on a set, and [`Search::try_guess`]
//! solves the parts that a guess leaves.
//!
//! A guess is given up as soon as the bounds on its parts reach the budget. Say that a guess splits
//! 10 secrets into parts of 6 and 3 and finds the tenth, and that the budget is 28:
//!
//! | stage | the part of 6 | the part of 3 | the guess |
//! | --- | --- | --- | --- |
//! | by size | at least 11 | at least 5 | at least 10 + 11 + 5 = 26 |
//! | no secret of the 6 separates the others | at least 12 | | at least 27 |
//! | the cache has seen the 6 before | at least 13 | | at least 28, so it is given up |
//!
//! Only a guess that survives every such stage has its parts searched.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use hissho_job::Stop;
use parking_lot::Mutex;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::cache::Estimate;
use super::candidates::Candidates;
use super::context::{Node, Search, THREADS_FROM};
use super::journal::{TIMED_FROM, WORTH_KEEPING};
use super::part::Part;
use crate::bounds::{IMPOSSIBLE, Total};
use crate::ids::CodeId;
use crate::partition::Partition;
use crate::ratings::FEW_KINDS;
use crate::tree::{MOST_GUESSES, TOO_DEEP, Tree};

/// The best guess so far with its total, or else the budget that no guess has come below.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) total: Total,
    pub(super) guess: Option<CodeId>,
}

/// What the threads that try guesses on one set share.
struct Contest<'a> {
    candidates: Candidates<'a>,
    best: Best,
    /// No guess has a lower total.
    floor: Total,
}

impl Search<'_> {
    /// Finds the part's least total if that is below `budget`, or else raises its bound that far.
    pub(super) fn solve(&self, part: &mut Part<'_>, budget: Total) -> Result<(), Stop> {
        self.consult_cache(part);
        if part.is_settled(budget) {
            return Ok(());
        }
        let mut node = part.node;
        let size = node.secrets.len();
        if node.level >= MOST_GUESSES {
            return Err(TOO_DEEP);
        }
        if size >= THREADS_FROM {
            self.job.advance(1)?;
        }
        let started = (self.journal.is_some() && size >= TIMED_FROM).then(Instant::now);

        let ceiling = self.ceiling(node);
        let candidates = self.candidates(&mut node, budget.min(ceiling))?;
        let best = self.best_of(node, candidates, part.total, budget)?;
        let total = if best.total >= ceiling { IMPOSSIBLE } else { best.total };
        let found = Estimate { total, guess: best.guess, branching: node.branching };
        let stored = self.record(part, found);
        debug_assert!(part.is_settled(budget.min(IMPOSSIBLE)));

        if let (Some(journal), Some(started)) = (self.journal, started)
            && started.elapsed() >= WORTH_KEEPING
        {
            if self.width.is_none() {
                journal.note_bound(&part.key(), stored)?;
            }
            journal.save_if_due()?;
        }
        Ok(())
    }

    /// The best of `candidates` with a total below `budget`. One that attains `floor` ends the search.
    pub(super) fn best_of(
        &self,
        node: Node<'_>,
        candidates: Candidates<'_>,
        floor: Total,
        budget: Total,
    ) -> Result<Best, Stop> {
        let best = Best { total: budget, guess: None };
        let contest = Mutex::new(Contest { candidates, best, floor });
        let try_all = || {
            while self.try_next(node, &contest)? {}
            Ok(())
        };
        if self.is_parallel(node) {
            // The first guess may lower the budget for the rest, so it goes alone.
            self.try_next(node, &contest)?;
            (0..self.job.threads()).into_par_iter().try_for_each(|_| try_all())?;
        } else {
            try_all()?;
        }
        Ok(contest.into_inner().best)
    }

    /// Tries the next candidate that may beat the best so far. False if there is none.
    fn try_next(&self, node: Node<'_>, contest: &Mutex<Contest<'_>>) -> Result<bool, Stop> {
        let mut shared = contest.lock();
        let budget = shared.best.total;
        if budget <= shared.floor || (self.any_strategy && shared.best.guess.is_some()) {
            return Ok(false);
        }
        let Some(candidate) = shared.candidates.next_below(budget) else { return Ok(false) };
        drop(shared);

        let total = self.try_guess(node, candidate.guess, budget)?;
        if total < budget {
            // A rating is a lower bound. Only the bounds of a checkpoint are taken on trust.
            debug_assert!(total >= candidate.bound || self.journal.is_some());
            // Another thread may have done better meanwhile.
            let best = &mut contest.lock().best;
            if total < best.total {
                *best = Best { total, guess: Some(candidate.guess) };
            }
        }
        Ok(true)
    }

    /// The least total after `guess` if that is below `budget`; otherwise a bound of `budget` or more.
    pub(super) fn try_guess(
        &self,
        node: Node<'_>,
        guess: CodeId,
        budget: Total,
    ) -> Result<Total, Stop> {
        self.check()?;
        let partition = Partition::new(self.answers, node.secrets, guess);
        let by_size = |part: &[CodeId]| self.bound_by_size(part, node.branching, node.depth - 1);

        // Throughout, `total` is the cost of the guess itself plus the bound on each part.
        let mut total = self.weight(node.secrets);
        let mut large_parts: SmallVec<[&[CodeId]; 32]> = SmallVec::new();
        for part in partition.parts() {
            total = (total + by_size(part)).min(IMPOSSIBLE);
            if part.len() > 2 {
                large_parts.push(part);
            }
        }
        if total >= budget {
            return Ok(total);
        }
        large_parts.sort_unstable_by_key(|part| Reverse(part.len()));

        let mut unsolved: SmallVec<[Part<'_>; 16]> = SmallVec::new();
        for secrets in large_parts {
            let part = self.part(self.child(node, guess, secrets));
            total += part.total - by_size(secrets);
            if total >= budget {
                return Ok(total);
            }
            if !part.is_solved() {
                unsolved.push(part);
            }
        }
        // Without a budget, every part has to be solved.
        if budget >= IMPOSSIBLE && !self.any_strategy {
            total -= unsolved.iter().map(|part| part.total).sum::<Total>();
            return Ok(total + self.solve_all(&mut unsolved)?);
        }
        for part in &mut unsolved {
            total -= part.total;
            self.consult_cache(part);
            total += part.total;
            if total >= budget {
                return Ok(total);
            }
        }
        // With many kinds of answer, counting nearly gives the rating of a part that is far above the
        // branching. So those, which cost the most to rate, go last.
        let has_many_kinds = self.answers.kinds > FEW_KINDS;
        let is_huge =
            |part: &Part<'_>| has_many_kinds && part.node.secrets.len() > 2 * node.branching;
        let huge_count = unsolved.partition_point(is_huge);
        let (huge, others) = unsolved.split_at_mut(huge_count);
        for part in others.iter_mut().chain(huge.iter_mut().rev()).filter(|part| !part.is_rated) {
            total -= part.total;
            self.bound_by_rating(part)?;
            total += part.total;
            if total >= budget {
                return Ok(total);
            }
        }
        // Searching is cheapest on small parts, but large ones are the likeliest to be impossible.
        if !self.any_strategy {
            unsolved.reverse();
        }
        self.search_parts(&mut unsolved, total, budget)
    }

    /// The sum of the least totals of `parts`, which come largest first. Once one is impossible, so
    /// is the sum, and the rest are left as they are.
    fn solve_all(&self, parts: &mut [Part<'_>]) -> Result<Total, Stop> {
        let has_failed = AtomicBool::new(false);
        let solve = |part: &mut Part<'_>| {
            if !has_failed.load(Relaxed) {
                self.solve(part, IMPOSSIBLE)?;
                has_failed.fetch_or(!part.is_solved(), Relaxed);
            }
            Ok(part.total)
        };
        if parts.first().is_some_and(|largest| self.is_parallel(largest.node)) {
            parts.par_iter_mut().with_max_len(1).map(solve).sum()
        } else {
            parts.iter_mut().map(solve).sum()
        }
    }

    /// Searches `parts` until all are solved or `total`, which includes their bounds, reaches `budget`.
    ///
    /// Each step by which a bound rises costs more than the one before. So no part is asked for all
    /// that is missing: each gets a share of it, in as many rounds as it takes.
    pub(crate) fn search_parts(
        &self,
        parts: &mut [Part<'_>],
        mut total: Total,
        budget: Total,
    ) -> Result<Total, Stop> {
        /// The shares are enlarged by this much, since some parts will cost less than theirs.
        const MARGIN: f64 = 1.25;
        let weight = |part: &Part<'_>| {
            let secrets = part.node.secrets;
            self.weight(secrets) as f64 / (secrets.len() as f64).sqrt()
        };
        while !parts.iter().all(Part::is_solved) {
            let mut weight_left: f64 =
                parts.iter().filter(|part| !part.is_solved()).map(weight).sum();
            for part in parts.iter_mut().filter(|part| !part.is_solved()) {
                let missing = budget - total;
                let share = (missing as f64 * MARGIN * weight(part) / weight_left).ceil() as Total;
                weight_left -= weight(part);
                // Without a budget of its own, "too dear" would be mistaken for "impossible".
                let part_budget = if budget >= IMPOSSIBLE {
                    IMPOSSIBLE
                } else {
                    part.total + share.clamp(1, missing)
                };
                total -= part.total;
                self.solve(part, part_budget)?;
                total += part.total;
                if total >= budget {
                    return Ok(total);
                }
            }
        }
        Ok(total)
    }

    /// The best strategy that this search finds for `node`, if it finds one.
    fn tree(&self, node: Node<'_>) -> Result<Option<Tree>, Stop> {
        let mut part = self.part(node);
        self.solve(&mut part, IMPOSSIBLE)?;
        let Some(guess) = part.guess else { return Ok(None) };
        let tree = self.tree_after(node, guess)?;
        if let Some(tree) = &tree {
            debug_assert_eq!(tree.secrets(), node.secrets.len() as u64);
            let is_exact = self.width.is_none() && !self.any_strategy && self.journal.is_none();
            debug_assert!(!is_exact || tree.total(&self.answers.weights) == part.total);
        }
        Ok(tree)
    }

    /// The best strategy for `node` that starts with `guess`, if this search finds one.
    pub(super) fn tree_after(&self, node: Node<'_>, guess: CodeId) -> Result<Option<Tree>, Stop> {
        let partition = Partition::new(self.answers, node.secrets, guess);
        let branch = |part| self.tree(self.child(node, guess, part));
        let branches: Result<Option<Vec<Tree>>, Stop> = if self.is_parallel(node) {
            let parts: Vec<&[CodeId]> = partition.parts().collect();
            parts.into_par_iter().with_max_len(1).map(branch).collect()
        } else {
            partition.parts().map(branch).collect()
        };
        let Some(branches) = branches? else { return Ok(None) };
        Ok(Some(Tree { guess: guess.into(), finds: node.may_be_secret(guess), branches }))
    }
}
