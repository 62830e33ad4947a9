use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hissho_job::{Job, Reservation};
use hissho_values::Value;
use parking_lot::Mutex;

const SHARDS: usize = 64;

struct Shard<P> {
    entries: HashTable<(P, Value)>,
    /// What the positions hold on the heap.
    heap_bytes: usize,
    memory: Reservation,
}

/// The values of the positions met so far, shared by all threads. It keeps to half of the memory
/// that was free when it was made, by forgetting positions.
pub(crate) struct Table<P> {
    shards: Vec<Mutex<Shard<P>>>,
    shard_bytes: u64,
}

#[inline]
pub(crate) fn hash(position: &impl Hash) -> u64 {
    FixedState::default().hash_one(position)
}

impl<P: Eq + Hash> Table<P> {
    pub(crate) fn new(job: &Job) -> Self {
        let shard = |_| {
            Mutex::new(Shard {
                entries: HashTable::new(),
                heap_bytes: 0,
                memory: job.empty_reservation(),
            })
        };
        Self {
            shards: (0..SHARDS).map(shard).collect(),
            shard_bytes: job.free_memory() / 2 / SHARDS as u64,
        }
    }

    #[inline]
    fn shard(&self, hash: u64) -> &Mutex<Shard<P>> {
        &self.shards[(hash >> 40) as usize % SHARDS]
    }

    #[inline]
    pub(crate) fn get(&self, position: &P) -> Option<Value> {
        let hash = hash(position);
        self.shard(hash)
            .lock()
            .entries
            .find(hash, |entry| entry.0 == *position)
            .map(|entry| entry.1)
    }

    pub(crate) fn put(&self, position: P, value: Value, heap_bytes: impl Fn(&P) -> usize) {
        let key = hash(&position);
        let shard = &mut *self.shard(key).lock();
        let is_full = shard.entries.len() == shard.entries.capacity();
        let needed = (shard.entries.allocation_size() * (1 + usize::from(is_full))
            + shard.heap_bytes
            + heap_bytes(&position)) as u64;
        if needed != shard.memory.bytes()
            && (needed > self.shard_bytes || shard.memory.resize(needed).is_err())
        {
            // Refilling, unlike removing, leaves no tombstones that would make the table grow.
            let kept: Vec<(P, Value)> = shard.entries.drain().step_by(2).collect();
            shard.heap_bytes = kept.iter().map(|entry| heap_bytes(&entry.0)).sum();
            for entry in kept {
                shard.entries.insert_unique(hash(&entry.0), entry, |entry| hash(&entry.0));
            }
        }
        if let hashbrown::hash_table::Entry::Vacant(slot) =
            shard.entries.entry(key, |entry| entry.0 == position, |entry| hash(&entry.0))
        {
            shard.heap_bytes += heap_bytes(&position);
            slot.insert((position, value));
        }
    }
}
