//! The transposition table: what is known about the sets of secrets met so far. Sets are stored whole and compared whole,
//! so a collision of hashes cannot change an answer. When memory runs short, a shard starts afresh.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hissho_job::{Job, Reservation};
use parking_lot::Mutex;

use crate::bounds::{Depth, IMPOSSIBLE, Total};
use crate::game::hints::Hints;
use crate::ids::CodeId;

const SHARDS: usize = 256;

/// A lower bound on a set's total. With a guess it is attained, by a strategy that starts so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub(crate) total: Total,
    pub(crate) guess: Option<CodeId>,
    /// No guess splits the set into more parts.
    pub(crate) branching: usize,
}

/// An [`Estimate`] as it is stored.
struct Entry {
    /// The low half of the key's hash.
    hash: u32,
    /// Where the shard's `sets` hold the depth, the length and then the secrets.
    start: u32,
    total: Total,
    hints: Hints,
    /// `NO_GUESS` if the total is only a bound.
    guess: CodeId,
    branching: u16,
}

pub(super) const NO_GUESS: CodeId = CodeId::MAX;
const _: () = assert!(size_of::<Entry>() == 24);

/// A part of the cache with a lock of its own.
struct Shard {
    entries: HashTable<Entry>,
    sets: Vec<CodeId>,
    memory: Reservation,
}

pub(crate) struct Cache {
    shards: Vec<Mutex<Shard>>,
}

/// A set of secrets in rising order, with the guesses left for it and hard mode's hints.
#[derive(Clone, Copy)]
pub(crate) struct Key<'a> {
    pub(crate) secrets: &'a [CodeId],
    pub(crate) depth: Depth,
    pub(crate) hints: Hints,
    hash: u64,
}

impl<'a> Key<'a> {
    #[inline]
    pub(crate) fn new(secrets: &'a [CodeId], depth: Depth, hints: Hints) -> Self {
        // A best strategy rules out a secret with each guess, so more guesses than that are no help.
        let depth = depth.min(secrets.len() as Depth);
        let seed = u64::from(hints.green) << 32 | u64::from(hints.yellow) << 16 | u64::from(depth);
        Self { secrets, depth, hints, hash: FixedState::with_seed(seed).hash_one(secrets) }
    }

    #[inline]
    fn matches(&self, entry: &Entry, sets: &[CodeId]) -> bool {
        if entry.hash != self.hash as u32 || entry.hints != self.hints {
            return false;
        }
        let (header, secrets) = sets[entry.start as usize..].split_at(2);
        header == [self.depth, self.secrets.len() as CodeId] && secrets.starts_with(self.secrets)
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
        let is_it = |entry: &Entry| key.matches(entry, &shard.sets);
        let entry = shard.entries.find(table_hash(key.hash as u32), is_it)?;
        Some(Estimate {
            total: entry.total,
            guess: (entry.guess != NO_GUESS).then_some(entry.guess),
            branching: entry.branching.into(),
        })
    }

    /// Forgets everything, and gives its memory back to the job.
    pub(crate) fn release(&self) {
        for shard in &self.shards {
            let shard = &mut *shard.lock();
            shard.entries = HashTable::new();
            shard.sets = Vec::new();
            shard.memory.resize(0).expect("a claim can always shrink");
        }
    }

    /// Keeps the better of `estimate` and what is stored: an exact total, or else the higher bound.
    pub(crate) fn put(&self, key: &Key<'_>, estimate: Estimate) {
        let shard = &mut *self.shard(key).lock();
        let mut entry = Entry {
            hash: key.hash as u32,
            start: shard.sets.len() as u32,
            total: estimate.total.min(IMPOSSIBLE),
            hints: key.hints,
            guess: estimate.guess.unwrap_or(NO_GUESS),
            branching: estimate.branching as u16,
        };
        let hash = table_hash(entry.hash);
        if let Some(stored) = shard.entries.find_mut(hash, |other| key.matches(other, &shard.sets))
        {
            if stored.guess == NO_GUESS && (entry.guess != NO_GUESS || entry.total > stored.total) {
                entry.start = stored.start;
                *stored = entry;
            }
            return;
        }
        if !shard.claim_room(key.secrets.len() + 2) {
            shard.entries.clear();
            shard.sets.clear();
            return;
        }
        shard.sets.extend([key.depth, key.secrets.len() as CodeId]);
        shard.sets.extend_from_slice(key.secrets);
        shard.entries.insert_unique(hash, entry, |entry| table_hash(entry.hash));
    }
}

impl Shard {
    /// Claims the memory for one more entry with this many words in `sets`. False if there is none.
    fn claim_room(&self, words: usize) -> bool {
        let has_room = self.entries.len() < self.entries.capacity()
            && self.sets.len() + words <= self.sets.capacity();
        if has_room {
            return true;
        }
        let set_bytes = size_of::<CodeId>() * (self.sets.capacity() + words);
        let doubled = 2 * (self.entries.allocation_size() + set_bytes);
        doubled <= u32::MAX as usize && self.memory.resize(doubled as u64).is_ok()
    }
}
