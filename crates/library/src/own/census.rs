//! Which values occur in a ruleset of your own.

use std::collections::{BTreeMap, HashMap};

use hissho_values::{Calculator, Value};

use super::fallible::TryRuleset;
use super::numbering::weight;
use super::ruleset::Evaluator;
use crate::cgt::tally::Tally;
use crate::cgt::{self, Census};
use crate::error::Result;
use crate::job::Job;

/// The most positions that go to the evaluator at a time.
const LARGEST_BATCH: usize = 1024;

impl<R: TryRuleset> Evaluator<R> {
    /// The values of some positions, each given after its size. A value's witness is the first of
    /// the smallest that have it, as `Debug` writes it, with its size as `tiles`.
    ///
    /// ```
    /// use hissho::own::{Evaluator, Player, Ruleset};
    ///
    /// /// Left takes one counter from a heap, and Right takes two.
    /// struct Heap;
    ///
    /// impl Ruleset for Heap {
    ///     type Position = usize;
    ///
    ///     fn moves(&self, heap: &usize, player: Player) -> impl IntoIterator<Item = usize> {
    ///         heap.checked_sub(if player == Player::Left { 1 } else { 2 })
    ///     }
    /// }
    ///
    /// let job = hissho::Job::default();
    /// let mut heaps = Evaluator::new(Heap, &job)?;
    /// let census = heaps.census((0..10).map(|heap| (heap, heap)), &job)?;
    /// assert_eq!(census.hottest[0].witness.position, "2");
    /// assert_eq!(heaps.find(&"{1|0}".parse()?, 0.., &job)?, Some(2));
    /// # Ok::<(), hissho::Error>(())
    /// ```
    pub fn census(
        &mut self,
        sized: impl IntoIterator<Item = (usize, R::Position)>,
        job: &Job,
    ) -> Result<Census> {
        let memory = job.engine.empty_reservation();
        let mut smallest: HashMap<Value, (usize, R::Position)> = HashMap::new();
        let mut by_size: BTreeMap<usize, Vec<(Value, String)>> = BTreeMap::new();
        let mut sized = sized.into_iter().peekable();
        while sized.peek().is_some() {
            let batch = Vec::from_iter(sized.by_ref().take(LARGEST_BATCH));
            let values = self.values(batch.iter().map(|(_, position)| position), job)?;
            for ((size, position), value) in batch.into_iter().zip(values) {
                by_size.entry(size).or_default();
                if smallest.get(&value).is_none_or(|&(least, _)| size < least) {
                    memory.grow(weight(&position))?;
                    smallest.insert(value, (size, position));
                }
            }
        }
        for (value, (size, position)) in smallest {
            by_size.entry(size).or_default().push((value, format!("{position:?}")));
        }
        let mut tally = Tally::new(&self.store, false, job)?;
        for (size, found) in by_size {
            tally.add(size, found)?;
        }
        tally.finish()
    }

    /// The first of `positions` that has this value. They may have no end, as the job has limits.
    pub fn find(
        &mut self,
        value: &cgt::Value,
        positions: impl IntoIterator<Item = R::Position>,
        job: &Job,
    ) -> Result<Option<R::Position>> {
        let wanted = value.import(&mut Calculator::new(&self.store, &job.engine))?;
        // One at a time, since the next position may be far harder than the one that is sought.
        for position in positions {
            if self.values([&position], job)?[0] == wanted {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
