//! Finds values by recursion over positions, with a transposition table.
//!
//! A position is first split into independent *parts*, whose values add up to its own. Only parts
//! are evaluated and stored. A part's value comes from the values of all its options (`worker`), or
//! of those that a search shows to matter (`search`).
//!
//! Only `path` is compiled for each ruleset. The rest is compiled for each type of position, which
//! rulesets share.

mod facts;
mod path;
mod rules;
mod search;
mod worker;

use hissho_job::{Job, Stop};
use hissho_values::{Store, Value};

use self::path::{Caches, Expand};
pub(crate) use self::rules::{Rules, Sign, Visit};
use self::worker::{Method, Worker};
use crate::table::{Key, Table};
use crate::threads::on_every_thread;

/// A ruleset with the values of the positions that it has met. They belong to one [`Store`].
pub(crate) struct Evaluator<R: Rules> {
    pub(crate) rules: R,
    caches: Caches<R::Position>,
}

impl<R: Rules> Evaluator<R> {
    /// An evaluator that knows no position yet.
    pub(crate) fn new(rules: R, job: &Job) -> Self {
        // The other half is for the values themselves.
        let memory = job.free_memory() / 2;
        let for_facts = if R::IS_SEARCHED { memory / 4 * 3 } else { 0 };
        let values = Table::new(memory - for_facts, job);
        Self { rules, caches: Caches { values, facts: Table::new(for_facts, job) } }
    }

    /// The value of each position, on all of the job's threads.
    pub(crate) fn values(
        &self,
        positions: &[R::Position],
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        let method: Method<R::Position> =
            if R::IS_SEARCHED { search::value_by_search } else { worker::value_from_all_options };
        values(&self.rules, method, &self.caches, positions, store, job)
    }
}

fn values<P: Key>(
    rules: &dyn Expand<P>,
    method: Method<P>,
    caches: &Caches<P>,
    positions: &[P],
    store: &Store,
    job: &Job,
) -> Result<Vec<Value>, Stop> {
    // Listing moves and finding parts make passing copies of a position.
    const WORKING_COPIES: usize = 16;
    let largest = positions.iter().map(Key::heap_bytes).max().unwrap_or(0);
    let _memory = job.reserve((job.threads() * WORKING_COPIES * largest) as u64)?;
    on_every_thread(job, &|order| {
        let mut worker = Worker::new(rules, method, caches, order, store, job);
        let mut values = Vec::with_capacity(positions.len());
        for position in positions {
            values.push(worker.value(position.clone())?);
        }
        Ok(values)
    })
}
