//! Numbers for a user's positions, in the order in which they are met.

use std::hash::{Hash, Hasher};

use hissho_job::{Job, Reservation, Stop};
use indexmap::IndexSet;

/// Counts the bytes that are hashed.
struct ByteCounter(u64);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// About the memory that `item` takes in a collection that grows by doubling.
pub(super) fn weight<T: Hash>(item: &T) -> u64 {
    const OVERHEAD_BYTES: u64 = 48;
    let mut counter = ByteCounter(0);
    if std::mem::needs_drop::<T>() {
        item.hash(&mut counter);
    }
    2 * (size_of::<T>() as u64 + counter.finish()) + OVERHEAD_BYTES
}

pub(super) struct Numbering<P> {
    pub(super) positions: IndexSet<P, foldhash::fast::RandomState>,
    memory: Reservation,
}

impl<P: Hash + Eq> Numbering<P> {
    pub(super) fn new(job: &Job) -> Self {
        Self { positions: IndexSet::default(), memory: job.empty_reservation() }
    }

    /// It also keeps to the job's limits, as a list of moves may never end.
    pub(super) fn number(&mut self, position: P, job: &Job) -> Result<u32, Stop> {
        job.check()?;
        if let Some(known) = self.positions.get_index_of(&position) {
            return Ok(known as u32);
        }
        if self.positions.len() >= u32::MAX as usize {
            return Err(Stop::Limit("a game without an index is limited to 2^32 - 1 positions"));
        }
        self.memory.grow(weight(&position))?;
        Ok(self.positions.insert_full(position).0 as u32)
    }

    /// Forgets all but the first positions.
    pub(super) fn truncate(&mut self, kept: usize) -> Result<(), Stop> {
        if kept == self.positions.len() {
            return Ok(());
        }
        let freed: u64 = self.positions.drain(kept..).map(|position| weight(&position)).sum();
        self.positions.shrink_to_fit();
        self.memory.resize(self.memory.bytes().saturating_sub(freed))
    }
}
