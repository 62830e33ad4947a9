//! Ranks the first guesses by their least totals.
//!
//! The likeliest go first. Once the ranking is full, its last total is the budget of every other
//! guess, so most are only shown to be worse, which is far cheaper than solving them.

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use hissho_text::grouped;
use parking_lot::Mutex;
use rayon::prelude::*;

use super::candidates::Candidate;
use super::context::{Node, Search};
use super::journal::{Journal, OpenerBound, Saved};
use super::likely::Forecast;
use super::problem::Problem;
use crate::bounds::{IMPOSSIBLE, Total};
use crate::ids::CodeId;

/// How far a ranking came.
#[derive(Default)]
pub(crate) struct Ranked {
    /// The best guesses so far, whose bounds are exact. Ties go to the lowest guess.
    pub(crate) leaders: Vec<Candidate>,
    /// How many first guesses compete, with one for each class.
    pub(crate) openers: usize,
    /// How many of those are among the leaders, or known to come after them.
    pub(crate) compared: usize,
    pub(crate) stop: Option<Stop>,
}

impl Ranked {
    /// The total that `guess` must stay below to be one of the `top`, if those places are all taken.
    fn budget(&self, guess: CodeId, top: usize) -> Option<Total> {
        let last = self.leaders.get(top - 1)?;
        Some(last.bound + Total::from(guess < last.guess))
    }
}

struct Ranker<'a> {
    problem: &'a Problem<'a>,
    full: Search<'a>,
    /// Gives a budget while places are free.
    narrow: Search<'a>,
    top: usize,
    name: &'a (dyn Fn(CodeId) -> String + Sync),
    ranked: Mutex<Ranked>,
}

impl Problem<'_> {
    /// The `top` first guesses, which is above 0. `name` spells a guess for the job's progress.
    pub(crate) fn rank(
        &self,
        top: usize,
        name: &(dyn Fn(CodeId) -> String + Sync),
        checkpoint: Option<&Checkpoint>,
        job: &Job,
    ) -> Ranked {
        let journal = checkpoint.map(|file| Journal::new(file, self));
        let ranker = Ranker {
            problem: self,
            full: self.search(None, journal.as_ref(), job),
            narrow: self.search(Some(1), None, job),
            top,
            name,
            ranked: Mutex::default(),
        };
        job.stage("ranking the first guesses", None);
        let stop = Journal::close(journal.as_ref(), ranker.rank());
        Ranked { stop, ..ranker.ranked.into_inner() }
    }
}

impl Ranker<'_> {
    fn rank(&self) -> Result<(), Stop> {
        let Self { problem, full, .. } = self;
        let saved = match full.journal {
            Some(journal) => journal.restore(problem, full)?,
            None => Saved::default(),
        };
        if problem.depth == 0 {
            return Ok(());
        }
        let known = |guess: CodeId| saved.openers.get(&guess).copied().unwrap_or_default();
        let node = problem.first_node(problem.depth);
        let guesses = full.representatives(node);
        self.ranked.lock().openers = guesses.len();

        let mut forecast = Forecast::new(full.answers, node.secrets);
        let mut waiting = Vec::new();
        for guess in guesses {
            full.check()?;
            if known(guess).is_exact {
                self.enter(guess, known(guess));
            } else {
                waiting.push((forecast.after(guess), guess));
            }
        }
        waiting.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        waiting.into_iter().par_bridge().try_for_each(|(_, guess)| {
            self.enter(guess, self.settle(node, guess, known(guess))?);
            Ok(())
        })
    }

    /// The least total after `guess`, or a bound which shows that it has no place in the ranking.
    fn settle(
        &self,
        node: Node<'_>,
        guess: CodeId,
        known: OpenerBound,
    ) -> Result<OpenerBound, Stop> {
        let to_be_ranked = self.ranked.lock().budget(guess, self.top);
        if known.total >= to_be_ranked.unwrap_or(IMPOSSIBLE) {
            return Ok(known);
        }
        let budget = match to_be_ranked {
            Some(budget) => budget,
            None => (self.narrow.try_guess(node, guess, IMPOSSIBLE)? + 1).min(IMPOSSIBLE),
        };
        let total = self.full.try_guess(node, guess, budget)?;
        let found = OpenerBound { total, is_exact: total < budget };
        if let Some(journal) = self.full.journal {
            journal.note_opener(guess, found)?;
        }
        Ok(found)
    }

    /// Counts a guess that is settled, and shows the best so far.
    fn enter(&self, guess: CodeId, found: OpenerBound) {
        let mut ranked = self.ranked.lock();
        ranked.compared += 1;
        if found.is_exact {
            let entry = Candidate { bound: found.total, guess };
            let place = ranked.leaders.partition_point(|leader| *leader < entry);
            ranked.leaders.insert(place, entry);
            ranked.leaders.truncate(self.top);
        }
        if let Some(best) = ranked.leaders.first() {
            self.full.job.describe(format!(
                "the best of {} first guesses out of {} is {}, with {}",
                grouped(ranked.compared as u64),
                grouped(ranked.openers as u64),
                (self.name)(best.guess),
                grouped(best.bound),
            ));
        }
    }
}
