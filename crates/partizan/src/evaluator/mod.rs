mod search;
mod worker;

use std::hash::Hash;

use hissho_job::{Job, Stop};
use hissho_values::{Player, Store, Value};

use self::search::Facts;
use self::worker::Worker;
use crate::table::Table;

/// Whether a part counts as it is or negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// As it is.
    Plus,
    /// With the players' roles exchanged.
    Minus,
}

/// A game under normal play in which no position can recur.
pub trait Rules: Sync {
    /// A position, without whose turn it is.
    type Position: Clone + Eq + Hash + Send + Sync;

    /// Visits each position to which `player` can move.
    fn moves(&self, position: &Self::Position, player: Player, visit: impl FnMut(Self::Position));

    /// Visits positions whose signed values, with the returned integer, add up to that of
    /// `position`. Splitting, dropping what is dead and choosing one of several symmetric forms all
    /// make evaluation faster.
    fn parts(&self, position: Self::Position, mut visit: impl FnMut(Self::Position, Sign)) -> i64 {
        visit(position, Sign::Plus);
        0
    }

    /// Whether to evaluate only the options that a search shows to matter. That pays where
    /// positions seldom split and values stay simple. The value is the same either way.
    const IS_SEARCHED: bool = false;

    /// Roughly how many moves `player` has. It only orders the search.
    fn mobility(&self, position: &Self::Position, player: Player) -> u32 {
        let mut count = 0;
        self.moves(position, player, |_| count += 1);
        count
    }

    /// The memory that a position holds beyond its own size.
    fn heap_bytes(_position: &Self::Position) -> usize {
        0
    }
}

/// A ruleset with the values of the positions that it has met. They belong to one [`Store`].
pub struct Evaluator<R: Rules> {
    pub(crate) rules: R,
    table: Table<R::Position, Value>,
    facts: Table<R::Position, Facts>,
}

impl<R: Rules> Evaluator<R> {
    /// An evaluator that knows no position yet.
    pub fn new(rules: R, job: &Job) -> Self {
        // The other half is for the values themselves.
        let memory = job.free_memory() / 2;
        let for_facts = if R::IS_SEARCHED { memory / 4 * 3 } else { 0 };
        Self {
            rules,
            table: Table::new(memory - for_facts, job),
            facts: Table::new(for_facts, job),
        }
    }

    /// The value of each position, on all of the job's threads.
    ///
    /// Every thread sets out to do all of the work, but each takes the moves in its own order, so
    /// they mostly fill in different parts of the table for one another.
    pub fn values(
        &self,
        positions: &[R::Position],
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        on_every_thread(job, |thread| {
            let mut worker = Worker::new(self, thread, store, job);
            positions.iter().map(|position| worker.value(position.clone())).collect()
        })
    }
}

/// Gives each thread its number, and takes the result of any that finishes.
pub(crate) fn on_every_thread<T: Send>(
    job: &Job,
    work: impl Fn(usize) -> Result<T, Stop> + Sync,
) -> Result<T, Stop> {
    job.stage("evaluating positions", None);
    job.run(|| {
        let results = rayon::broadcast(|thread| work(thread.index()));
        results.into_iter().reduce(Result::or).expect("a job has a thread")
    })
}
