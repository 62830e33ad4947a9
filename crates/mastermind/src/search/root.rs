//! A whole problem. Narrow searches find good strategies, and full ones raise the lower bound to
//! meet the best of them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use hissho_text::grouped;
use parking_lot::Mutex;
use rayon::prelude::*;

use super::bounds::least_total;
use super::{
    Cache, Candidates, Depth, IMPOSSIBLE, Journal, Node, PAST_DEADLINE, Partition, Rated, Search,
    Total,
};
use crate::answers::Answers;
use crate::symmetry::SetSymmetries;
use crate::tree::Tree;
use crate::{CodeId, Objective};

/// A search that takes longer than this closes its bounds in rounds, as the unit tests' all do.
const SHORT: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 3 });
/// For each round, the guesses that its narrow search tries for a set.
const WIDTHS: [usize; 3] = [2, 3, 4];

pub(crate) struct Problem<'a> {
    pub(crate) answers: &'a Answers,
    pub(crate) symmetries: Option<&'a SetSymmetries>,
    /// In rising order, and not empty.
    pub(crate) secrets: &'a [CodeId],
    pub(crate) objective: Objective,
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
    /// Those that may be the secret.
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

/// A search of the root, and what it has found so far.
struct Run<'a> {
    problem: &'a Problem<'a>,
    job: &'a Job,
    journal: Option<&'a Journal<'a>>,
    outcome: Mutex<Outcome>,
    /// The objective of the outcome's best strategy.
    at_most: AtomicU64,
}

impl Problem<'_> {
    pub(crate) fn solve(&self, job: &Job) -> Outcome {
        self.solve_from(None, job)
    }

    /// Goes on from `checkpoint`, and saves to it when that is due and however the search ends.
    pub(crate) fn solve_from(&self, checkpoint: Option<&Checkpoint>, job: &Job) -> Outcome {
        let journal = checkpoint.map(Journal::new);
        let run = Run {
            problem: self,
            job,
            journal: journal.as_ref(),
            outcome: Mutex::default(),
            at_most: IMPOSSIBLE.into(),
        };
        job.stage("searching", None);
        let ended = run.solve();
        let saved = run.journal.map_or(Ok(()), Journal::save);
        // Finished work is not thrown away for want of a checkpoint.
        Outcome {
            stop: ended.or_else(|stop| saved.and(Err(stop))).err(),
            ..run.outcome.into_inner()
        }
    }
}

fn least(openings: &[Rated]) -> Total {
    openings.iter().map(|opening| opening.0).fold(IMPOSSIBLE, Total::min)
}

impl<'a> Run<'a> {
    fn solve(&self) -> Result<(), Stop> {
        let full = self.search(None);
        if let Some(journal) = self.journal {
            let best = journal.restore(self.problem, &full.cache)?;
            self.at_most.store(best.as_ref().map_or(IMPOSSIBLE, |best| self.value(best)), Relaxed);
            self.outcome.lock().best = best;
        }
        match self.problem.objective {
            _ if self.problem.depth == 0 => Ok(()),
            Objective::Total => self.least_total(full),
            Objective::Worst => self.least_worst(&full),
        }
    }

    fn search(&self, width: Option<usize>) -> Search<'a> {
        let Problem { answers, symmetries, consistent, objective, deadline, .. } = *self.problem;
        let (any_strategy, job) = (objective == Objective::Worst, self.job);
        Search {
            answers,
            symmetries,
            consistent,
            any_strategy,
            width,
            cache: Cache::new(job),
            journal: self.journal,
            job,
            deadline,
        }
    }

    fn root(&self, depth: Depth) -> Node<'a> {
        let Problem { secrets, answers, .. } = *self.problem;
        Node { secrets, depth, branching: answers.kinds - 1, level: 0 }
    }

    /// The first guesses that `search` tries, each with a lower bound.
    fn openings(&self, search: &Search<'a>, depth: Depth) -> Result<(Node<'a>, Vec<Rated>), Stop> {
        let mut root = self.root(depth);
        let openings = match self.problem.opening {
            Opening::Fixed(guess) => {
                vec![(least_total(root.secrets.len(), root.branching, depth), guess)]
            }
            opening => {
                let is_allowed = |(_, guess): &Rated| {
                    opening == Opening::Any || root.secrets.binary_search(guess).is_ok()
                };
                let mut node = root;
                let mut candidates = search.candidates(&mut node, IMPOSSIBLE)?;
                let openings = std::iter::from_fn(|| candidates.next_below(IMPOSSIBLE))
                    .filter(is_allowed)
                    .collect();
                root.branching = node.branching;
                openings
            }
        };
        Ok((root, openings))
    }

    fn value(&self, tree: &Tree) -> Total {
        tree.value(self.problem.objective)
    }

    fn at_most(&self) -> Total {
        self.at_most.load(Relaxed)
    }

    /// Keeps a better strategy or bound, and shows both.
    fn report(&self, tree: Option<Tree>, bound: Total) {
        let Outcome { best, at_least, .. } = &mut *self.outcome.lock();
        if let Some(tree) = tree.filter(|tree| self.value(tree) < self.at_most()) {
            self.at_most.store(self.value(&tree), Relaxed);
            self.journal.inspect(|journal| journal.note_strategy(&tree));
            *best = Some(tree);
        }
        let at_most = best.as_ref().map(|_| self.at_most());
        *at_least = bound.max(*at_least).min(self.at_most());
        let name = if self.problem.objective == Objective::Total { "total" } else { "worst case" };
        let surplus = self.problem.answers.surplus(self.problem.objective);
        let grouped = |bound: Total| grouped(bound.saturating_sub(surplus));
        self.job.describe(match at_most {
            Some(at_most) => {
                format!("the least {name} is from {} to {}", grouped(*at_least), grouped(at_most))
            }
            None => format!("the least {name} is at least {}", grouped(*at_least)),
        });
    }

    /// Whether `search` finds a strategy within `depth` guesses.
    fn look_within(&self, search: &Search<'a>, depth: Depth) -> Result<bool, Stop> {
        let (root, openings) = self.openings(search, depth)?;
        self.look(search, root, &openings, IMPOSSIBLE)
    }

    /// Reports the best strategy that `search` finds with a total below `budget`.
    fn look(
        &self,
        search: &Search<'a>,
        root: Node<'_>,
        openings: &[Rated],
        budget: Total,
    ) -> Result<bool, Stop> {
        let openings =
            Vec::from_iter(openings.iter().copied().take(search.width.unwrap_or(usize::MAX)));
        let (_, guess) = search.best_of(root, Candidates::of(openings), 0, budget)?;
        let tree = guess.map_or(Ok(None), |guess| search.tree_after(root, guess))?;
        let found = tree.is_some();
        self.report(tree, 0);
        Ok(found)
    }

    /// Runs `work` for at most `patience`. False if that was not enough.
    fn within<T>(
        &self,
        patience: Duration,
        search: &mut Search<'a>,
        work: impl FnOnce(&Search<'a>) -> Result<T, Stop>,
    ) -> Result<bool, Stop> {
        search.deadline =
            self.problem.deadline.into_iter().chain([Instant::now() + patience]).min();
        let ended = work(search);
        search.deadline = self.problem.deadline;
        match ended {
            Err(PAST_DEADLINE) => search.check().map(|()| false),
            other => other.map(|_| true),
        }
    }

    fn least_worst(&self, full: &Search<'a>) -> Result<(), Stop> {
        let Node { secrets, branching, depth: limit, .. } = self.root(self.problem.depth);
        let depths = (1..=limit)
            .skip_while(|&depth| least_total(secrets.len(), branching, depth) >= IMPOSSIBLE);
        self.report(None, depths.clone().next().unwrap_or(limit).into());
        self.look_within(&self.search(Some(1)), limit)?;
        for depth in depths.take_while(|&depth| Total::from(depth) < self.at_most()) {
            if !self.look_within(&self.search(Some(8)), depth)? && !self.look_within(full, depth)? {
                self.report(None, Total::from(depth) + 1);
            }
        }
        Ok(())
    }

    fn least_total(&self, mut full: Search<'a>) -> Result<(), Stop> {
        let started = Instant::now();
        let (root, mut openings) = self.openings(&full, self.problem.depth)?;
        self.report(None, least(&openings));
        if self.at_most() == IMPOSSIBLE {
            self.look(&self.search(Some(1)), root, &openings, IMPOSSIBLE)?;
        }
        if self.within(SHORT, &mut full, |full| self.finish(full, root, openings.clone()))? {
            return Ok(());
        }
        // A long search may well be stopped. So it looks for better strategies and closes most of
        // the gap, which is cheap beside the last step.
        for width in WIDTHS {
            let look = |narrow: &Search<'a>| self.look(narrow, root, &openings, self.at_most());
            self.within(started.elapsed() / 2, &mut self.search(Some(width)), look)?;
            if self.at_most() < IMPOSSIBLE {
                let target = least(&openings).midpoint(self.at_most());
                self.raise(&full, root, &mut openings, target)?;
            }
        }
        self.finish(&full, root, openings)
    }

    /// Makes the best strategy optimal for its opening, and then beats it or proves it.
    fn finish(
        &self,
        full: &Search<'a>,
        root: Node<'_>,
        mut openings: Vec<Rated>,
    ) -> Result<(), Stop> {
        let best = self.outcome.lock().best.clone();
        if let Some(best) = best {
            openings.retain(|opening| usize::from(opening.1) != best.guess);
            self.perfect(full, root, best, least(&openings))?;
        }
        self.raise(full, root, &mut openings, IMPOSSIBLE)
    }

    /// Raises the bound of each opening to `target` or the best total, or finds its least total.
    fn raise(
        &self,
        full: &Search<'a>,
        root: Node<'_>,
        openings: &mut [Rated],
        target: Total,
    ) -> Result<(), Stop> {
        let bounds = Mutex::new(Vec::from_iter(openings.iter().map(|opening| opening.0)));
        let raise = |(index, (bound, guess)): (usize, &mut Rated)| {
            let budget = target.min(self.at_most());
            if *bound < budget {
                *bound = full.try_guess(root, *guess, budget)?;
                let tree = if *bound < budget { full.tree_after(root, *guess)? } else { None };
                let mut bounds = bounds.lock();
                bounds[index] = *bound;
                self.report(tree, bounds.iter().copied().fold(IMPOSSIBLE, Total::min));
            }
            Ok(())
        };
        openings.iter_mut().enumerate().par_bridge().try_for_each(raise)
    }

    /// Makes each branch of `best` optimal. No other opening has a total below `floor`.
    fn perfect(
        &self,
        full: &Search<'a>,
        root: Node<'_>,
        best: Tree,
        floor: Total,
    ) -> Result<(), Stop> {
        let partition = Partition::new(full.answers, root.secrets, best.guess as CodeId);
        let mut parts =
            Vec::from_iter(partition.parts().map(|part| full.part(root.child(part))).enumerate());
        parts.iter_mut().for_each(|(_, part)| full.refresh(part));
        parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.node.secrets.len()));
        let bound =
            root.secrets.len() as Total + parts.iter().map(|(_, part)| part.total).sum::<Total>();
        let state = Mutex::new((best, bound));
        parts.into_iter().par_bridge().try_for_each(|(index, mut part)| {
            let (before, budget) = (part.total, state.lock().0.branches[index].total());
            full.solve(&mut part, budget)?;
            let better = part.guess.filter(|_| part.total < budget);
            let better = better.map_or(Ok(None), |guess| full.tree_after(part.node, guess))?;
            let (best, bound) = &mut *state.lock();
            better.into_iter().for_each(|branch| best.branches[index] = branch);
            *bound += part.total - before;
            self.report(Some(best.clone()), floor.min(*bound));
            Ok(())
        })
    }
}
