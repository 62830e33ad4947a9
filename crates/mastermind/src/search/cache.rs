//! What is known about the sets of secrets met so far. Sets are stored whole and compared whole,
//! so a collision of hashes cannot change an answer. When memory runs short, a shard starts afresh.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hissho_job::{Job, Reservation};
use parking_lot::Mutex;

use super::{Depth, IMPOSSIBLE, Total};
use crate::CodeId;

const SHARDS: usize = 256;

/// A lower bound on a set's total. With a guess it is attained, by a strategy that starts so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub(crate) total: Total,
    pub(crate) guess: Option<CodeId>,
    /// No guess splits the set into more parts.
    pub(crate) branching: usize,
}

struct Entry {
    hash: u32,
    /// Where the shard's `sets` hold the depth, the length and then the secrets.
    start: u32,
    total: u32,
    /// `NO_GUESS` if the total is only a bound.
    guess: CodeId,
    branching: u16,
}

pub(super) const NO_GUESS: CodeId = CodeId::MAX;
const _: () = assert!(size_of::<Entry>() == 16);

struct Shard {
    entries: HashTable<Entry>,
    sets: Vec<CodeId>,
    memory: Reservation,
}

pub(crate) struct Cache {
    shards: Vec<Mutex<Shard>>,
}

/// A set of secrets in rising order, with the guesses left for it.
#[derive(Clone, Copy)]
pub(crate) struct Key<'a> {
    pub(super) secrets: &'a [CodeId],
    pub(super) depth: Depth,
    hash: u64,
}

impl<'a> Key<'a> {
    #[inline]
    pub(crate) fn new(secrets: &'a [CodeId], depth: Depth) -> Self {
        // A best strategy rules out a secret with each guess, so more guesses than that are no help.
        let depth = depth.min(secrets.len() as Depth);
        Self { secrets, depth, hash: FixedState::with_seed(depth.into()).hash_one(secrets) }
    }

    #[inline]
    fn matches(&self, entry: &Entry, sets: &[CodeId]) -> bool {
        let stored = || &sets[entry.start as usize..];
        entry.hash == self.hash as u32
            && stored()[..2] == [self.depth, self.secrets.len() as CodeId]
            && stored()[2..].starts_with(self.secrets)
    }
}

/// Spreads the stored half of a hash over the bits that the table uses.
fn table_hash(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Cache {
    pub(crate) fn new(job: &Job) -> Self {
        let shard = |_| {
            Mutex::new(Shard {
                entries: HashTable::new(),
                sets: Vec::new(),
                memory: job.empty_reservation(),
            })
        };
        Self { shards: (0..SHARDS).map(shard).collect() }
    }

    #[inline]
    fn shard(&self, key: &Key<'_>) -> &Mutex<Shard> {
        &self.shards[(key.hash >> 32) as usize % SHARDS]
    }

    #[inline]
    pub(crate) fn get(&self, key: &Key<'_>) -> Option<Estimate> {
        let shard = self.shard(key).lock();
        shard
            .entries
            .find(table_hash(key.hash as u32), |entry| key.matches(entry, &shard.sets))
            .map(|entry| Estimate {
                total: entry.total.into(),
                guess: Some(entry.guess).filter(|&guess| guess != NO_GUESS),
                branching: entry.branching.into(),
            })
    }

    /// Keeps the better of `estimate` and what is stored.
    pub(crate) fn put(&self, key: &Key<'_>, estimate: Estimate) {
        let Shard { entries, sets, memory } = &mut *self.shard(key).lock();
        let hash = key.hash as u32;
        let (total, guess) =
            (estimate.total.min(IMPOSSIBLE) as u32, estimate.guess.unwrap_or(NO_GUESS));
        let branching = estimate.branching as u16;
        if let Some(stored) = entries.find_mut(table_hash(hash), |entry| key.matches(entry, sets)) {
            if stored.guess == NO_GUESS && (guess != NO_GUESS || total > stored.total) {
                *stored = Entry { total, guess, branching, ..*stored };
            }
            return;
        }
        let growing = entries.len() == entries.capacity()
            || sets.capacity() - sets.len() < key.secrets.len() + 2;
        let doubled =
            2 * (entries.allocation_size() + 2 * (sets.capacity() + key.secrets.len() + 2));
        if growing && (doubled > u32::MAX as usize || memory.resize(doubled as u64).is_err()) {
            entries.clear();
            return sets.clear();
        }
        let start = sets.len() as u32;
        sets.extend([key.depth, key.secrets.len() as CodeId]);
        sets.extend_from_slice(key.secrets);
        entries.insert_unique(
            table_hash(hash),
            Entry { hash, start, total, guess, branching },
            |entry| table_hash(entry.hash),
        );
    }
}
