//! The search of a whole problem. Narrow searches find good strategies, which lower the upper bound,
//! and full ones raise the lower bound to meet it. Either bound can be reported at any time.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use hissho_text::grouped;
use parking_lot::Mutex;
use rayon::prelude::*;

use super::candidates::{Candidate, Candidates};
use super::context::{Node, PAST_DEADLINE, Search};
use super::journal::{Journal, OpenerBound, Saved};
use super::problem::{Opening, Outcome, Problem};
use crate::bounds::{Depth, IMPOSSIBLE, Total, least_total};
use crate::ids::CodeId;
use crate::objective::Objective;
use crate::partition::Partition;
use crate::tree::Tree;

/// A search that takes longer than this closes its bounds in rounds, as the unit tests' all do.
const SHORT_SEARCH: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 3 });
/// The width of the narrow search in each of those rounds.
const WIDTHS: [usize; 3] = [2, 3, 4];
/// Of many openings, the likeliest one in this many gets a narrow search before any gets a full one.
const SCOUTED_SHARE: usize = 512;

impl Problem<'_> {
    pub(crate) fn solve(&self, job: &Job) -> Outcome {
        self.solve_from(None, job)
    }

    /// Goes on from `checkpoint`, and saves to it when that is due and however the search ends.
    pub(crate) fn solve_from(&self, checkpoint: Option<&Checkpoint>, job: &Job) -> Outcome {
        debug_assert!(self.secrets.is_sorted() && !self.secrets.is_empty());
        let journal = checkpoint.map(|file| Journal::new(file, self));
        let run = Run {
            problem: self,
            job,
            journal: journal.as_ref(),
            outcome: Mutex::default(),
            at_most: AtomicU64::new(IMPOSSIBLE),
        };
        job.stage("searching", None);
        let stop = Journal::close(run.journal, run.solve());
        Outcome { stop, ..run.outcome.into_inner() }
    }
}

/// A search of the root, and what it has found so far.
struct Run<'a> {
    problem: &'a Problem<'a>,
    job: &'a Job,
    journal: Option<&'a Journal<'a>>,
    outcome: Mutex<Outcome>,
    /// The objective of the outcome's best strategy, to be read without the lock.
    at_most: AtomicU64,
}

/// The start of the game, with the first guesses that compete.
#[derive(Clone)]
struct Root<'a> {
    node: Node<'a>,
    openings: Vec<Candidate>,
}

impl Root<'_> {
    /// No strategy that starts with one of the openings has a lower total.
    fn bound(&self) -> Total {
        self.openings.iter().map(|opening| opening.bound).fold(IMPOSSIBLE, Total::min)
    }
}

impl<'a> Run<'a> {
    fn solve(&self) -> Result<(), Stop> {
        let full = self.search(None);
        let Saved { best, openers } = match self.journal {
            Some(journal) => journal.restore(self.problem, &full)?,
            None => Saved::default(),
        };
        if let Some(best) = best {
            self.at_most.store(self.problem.value(&best), Relaxed);
            self.outcome.lock().best = Some(best);
        }
        if self.problem.depth == 0 {
            return Ok(());
        }
        match self.problem.objective {
            Objective::Total => self.minimize_total(full, &openers),
            Objective::Worst => self.minimize_worst(&full),
        }
    }

    fn search(&self, width: Option<usize>) -> Search<'a> {
        self.problem.search(width, self.journal, self.job)
    }

    /// The root with the first guesses that `search` tries, when `depth` guesses are allowed.
    fn root(&self, search: &Search<'a>, depth: Depth) -> Result<Root<'a>, Stop> {
        let node = self.problem.first_node(depth);
        if let Opening::Fixed(guess) = self.problem.opening {
            let bound = search.bound_by_size(node.secrets, node.branching, depth);
            return Ok(Root { node, openings: vec![Candidate { bound, guess }] });
        }
        let mut narrowed = node;
        let mut candidates = search.candidates(&mut narrowed, IMPOSSIBLE)?;
        let mut openings = Vec::new();
        while let Some(candidate) = candidates.next_below(IMPOSSIBLE) {
            if self.problem.opening == Opening::Any || node.may_be_secret(candidate.guess) {
                openings.push(candidate);
            }
        }
        Ok(Root { node: Node { branching: narrowed.branching, ..node }, openings })
    }

    fn at_most(&self) -> Total {
        self.at_most.load(Relaxed)
    }

    /// Keeps `tree` if it is the best so far and `bound` if it is the highest, and shows both bounds.
    fn report(&self, tree: Option<Tree>, bound: Total) {
        let objective = self.problem.objective;
        let mut outcome = self.outcome.lock();
        if let Some(tree) = tree
            && self.problem.value(&tree) < self.at_most()
        {
            self.at_most.store(self.problem.value(&tree), Relaxed);
            if let Some(journal) = self.journal {
                journal.note_strategy(&tree);
            }
            outcome.best = Some(tree);
        }
        outcome.at_least = bound.max(outcome.at_least).min(self.at_most());

        let name = match objective {
            Objective::Total => "total",
            Objective::Worst => "worst case",
        };
        let surplus = self.problem.answers.surplus(objective);
        let shown = |bound: Total| grouped(bound.saturating_sub(surplus));
        let at_least = shown(outcome.at_least);
        self.job.describe(match outcome.best {
            Some(_) => format!("the least {name} is from {at_least} to {}", shown(self.at_most())),
            None => format!("the least {name} is at least {at_least}"),
        });
    }

    /// Reports the best strategy that `search` finds with a total below `budget`. False if it finds none.
    fn find_strategy(
        &self,
        search: &Search<'a>,
        root: &Root<'_>,
        budget: Total,
    ) -> Result<bool, Stop> {
        let mut openings = root.openings.clone();
        openings.truncate(search.width.unwrap_or(usize::MAX));
        let best = search.best_of(root.node, Candidates::of(openings), 0, budget)?;
        let tree = match best.guess {
            Some(guess) => search.tree_after(root.node, guess)?,
            None => None,
        };
        let is_found = tree.is_some();
        self.report(tree, 0);
        Ok(is_found)
    }

    /// Reports a strategy within `depth` guesses. False if `search` finds none.
    fn find_strategy_within(&self, search: &Search<'a>, depth: Depth) -> Result<bool, Stop> {
        self.find_strategy(search, &self.root(search, depth)?, IMPOSSIBLE)
    }

    /// Runs `work` for at most `patience`. False if that was not enough.
    fn run_for<T>(
        &self,
        patience: Duration,
        search: &mut Search<'a>,
        work: impl FnOnce(&Search<'a>) -> Result<T, Stop>,
    ) -> Result<bool, Stop> {
        let end = Instant::now() + patience;
        search.deadline = Some(self.problem.deadline.map_or(end, |deadline| deadline.min(end)));
        let ended = work(search);
        search.deadline = self.problem.deadline;
        match ended {
            Ok(_) => Ok(true),
            Err(PAST_DEADLINE) => {
                // The problem's own deadline may be the one that passed.
                search.check()?;
                Ok(false)
            }
            Err(stop) => Err(stop),
        }
    }

    /// Tries each limit on guesses, from the least that counting allows, until one has a strategy.
    fn minimize_worst(&self, full: &Search<'a>) -> Result<(), Stop> {
        let Node { secrets, branching, depth: limit, .. } =
            self.problem.first_node(self.problem.depth);
        let is_possible =
            |&depth: &Depth| least_total(secrets.len(), branching, depth) < IMPOSSIBLE;
        let least_depth = (1..=limit).find(is_possible);
        self.report(None, least_depth.unwrap_or(limit).into());
        self.find_strategy_within(&self.search(Some(1)), limit)?;
        let Some(least_depth) = least_depth else { return Ok(()) };
        for depth in least_depth..=limit {
            if Total::from(depth) >= self.at_most() {
                break;
            }
            if !self.find_strategy_within(&self.search(Some(8)), depth)?
                && !self.find_strategy_within(full, depth)?
            {
                self.report(None, Total::from(depth) + 1);
            }
        }
        Ok(())
    }

    /// `saved` is what earlier runs have found for some of the openings.
    fn minimize_total(
        &self,
        mut full: Search<'a>,
        saved: &HashMap<CodeId, OpenerBound>,
    ) -> Result<(), Stop> {
        let started = Instant::now();
        let mut root = self.root(&full, self.problem.depth)?;
        for opening in &mut root.openings {
            let known = saved.get(&opening.guess).map_or(0, |known| known.total);
            opening.bound = opening.bound.max(known);
        }
        self.report(None, root.bound());
        if self.at_most() == IMPOSSIBLE {
            self.scout(&mut root)?;
        }
        let patience = if cfg!(test) { SHORT_SEARCH } else { SHORT_SEARCH + 2 * started.elapsed() };
        if self.run_for(patience, &mut full, |full| self.close_gap(full, root.clone()))? {
            return Ok(());
        }
        // A long search may well be stopped. So it looks for better strategies and halves the gap a
        // few times, which is cheap beside the last step.
        for width in WIDTHS {
            let improve = |narrow: &Search<'a>| self.find_strategy(narrow, &root, self.at_most());
            self.run_for(started.elapsed() / 2, &mut self.search(Some(width)), improve)?;
            if self.at_most() < IMPOSSIBLE {
                let target = root.bound().midpoint(self.at_most());
                self.raise_bounds(&full, &mut root, target)?;
            }
        }
        self.close_gap(&full, root)
    }

    /// Finds a first strategy by a narrow search of the likeliest openings, and puts those in the
    /// order of their totals.
    fn scout(&self, root: &mut Root<'_>) -> Result<(), Stop> {
        let narrow = self.search(Some(1));
        let count = root.openings.len().div_ceil(SCOUTED_SHARE);
        let mut scouted = Vec::new();
        for &opening in &root.openings[..count] {
            let total = narrow.try_guess(root.node, opening.guess, IMPOSSIBLE)?;
            if total < self.at_most() {
                self.report(narrow.tree_after(root.node, opening.guess)?, 0);
            }
            scouted.push((total, opening));
        }
        scouted.sort_unstable();
        root.openings.splice(..count, scouted.into_iter().map(|(_, opening)| opening));
        Ok(())
    }

    /// Makes the best strategy optimal for its opening, and then beats it or proves it.
    fn close_gap(&self, full: &Search<'a>, mut root: Root<'_>) -> Result<(), Stop> {
        let best = self.outcome.lock().best.clone();
        if let Some(best) = best {
            root.openings.retain(|opening| usize::from(opening.guess) != best.guess);
            self.optimize_branches(full, root.node, best, root.bound())?;
        }
        self.raise_bounds(full, &mut root, IMPOSSIBLE)
    }

    /// Raises the bound of each opening to `target` or the best total, or finds its least total.
    fn raise_bounds(
        &self,
        full: &Search<'a>,
        root: &mut Root<'_>,
        target: Total,
    ) -> Result<(), Stop> {
        let node = root.node;
        // A copy that every thread can read, for the lowest bound of all.
        let bounds: Vec<Total> = root.openings.iter().map(|opening| opening.bound).collect();
        let bounds = Mutex::new(bounds);
        root.openings.iter_mut().enumerate().par_bridge().try_for_each(|(index, opening)| {
            let budget = target.min(self.at_most());
            if opening.bound >= budget {
                return Ok(());
            }
            opening.bound = full.try_guess(node, opening.guess, budget)?;
            let is_exact = opening.bound < budget;
            let tree = if is_exact { full.tree_after(node, opening.guess)? } else { None };
            let mut bounds = bounds.lock();
            bounds[index] = opening.bound;
            self.report(tree, bounds.iter().copied().fold(IMPOSSIBLE, Total::min));
            drop(bounds);
            let found = OpenerBound { total: opening.bound, is_exact };
            self.journal.map_or(Ok(()), |journal| journal.note_opener(opening.guess, found))
        })
    }

    /// Makes each branch of `best` optimal. No other opening has a total below `others_bound`.
    fn optimize_branches(
        &self,
        full: &Search<'a>,
        node: Node<'_>,
        best: Tree,
        others_bound: Total,
    ) -> Result<(), Stop> {
        /// A strategy, and a lower bound for any with the same opening.
        struct Progress {
            tree: Tree,
            bound: Total,
        }
        let opening = best.guess as CodeId;
        let partition = Partition::new(full.answers, node.secrets, opening);
        debug_assert_eq!(partition.parts().count(), best.branches.len());
        let mut bound = full.weight(node.secrets);
        let mut parts = Vec::new();
        for (branch, secrets) in partition.parts().enumerate() {
            let mut part = full.part(full.child(node, opening, secrets));
            full.consult_cache(&mut part);
            bound += part.total;
            parts.push((branch, part));
        }
        parts.sort_by_key(|(_, part)| Reverse(part.node.secrets.len()));

        let progress = Mutex::new(Progress { tree: best, bound });
        parts.into_iter().par_bridge().try_for_each(|(branch, mut part)| {
            let bound_before = part.total;
            let budget = progress.lock().tree.branches[branch].total(&full.answers.weights);
            full.solve(&mut part, budget)?;
            let better = match part.guess {
                Some(guess) if part.total < budget => full.tree_after(part.node, guess)?,
                _ => None,
            };
            let mut progress = progress.lock();
            let mut improved = None;
            if let Some(better) = better {
                progress.tree.branches[branch] = better;
                improved = Some(progress.tree.clone());
            }
            progress.bound += part.total - bound_before;
            self.report(improved, others_bound.min(progress.bound));
            Ok(())
        })
    }
}
