//! The transposition table: what is known of the positions met so far, shared by all threads.
//!
//! Nearly every look-up misses the processor's caches. The table is a plain array of slots, unlike
//! a library's, so that the slots of all of a position's options can be fetched at once.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::quality::FixedState;
use hissho_job::{Job, Reservation, prefetch};
use parking_lot::Mutex;

const SHARDS: usize = 64;
const FIRST_SLOTS: usize = 16;

/// A position as a table holds it.
pub(crate) trait Key: Clone + Eq + Hash + Send + Sync {
    /// The memory that it holds beyond its own size.
    fn heap_bytes(&self) -> usize;
}

#[inline(always)]
pub(crate) fn hash(position: &impl Key) -> u64 {
    FixedState::default().hash_one(position)
}

/// The first slot to try for `hash`. It comes from the high bits, and the shard from the low ones.
#[inline]
fn home(hash: u64, slot_count: usize) -> usize {
    ((u128::from(hash) * slot_count as u128) >> u64::BITS) as usize
}

/// Smaller than an `Option` of a pair, as the tag fits beside the value.
enum Slot<P, V> {
    Vacant,
    Taken(P, V),
}

/// Linear probing, at most three quarters full.
struct Slots<P, V> {
    slots: Vec<Slot<P, V>>,
    taken: usize,
    /// What the positions hold on the heap.
    heap_bytes: usize,
    memory: Reservation,
}

impl<P: Key, V: Copy> Slots<P, V> {
    fn vacant(count: usize) -> Vec<Slot<P, V>> {
        (0..count).map(|_| Slot::Vacant).collect()
    }

    fn is_full(&self) -> bool {
        self.taken >= self.slots.len() / 4 * 3
    }

    /// The slot that has `position`, or the vacant one where it belongs.
    #[inline]
    fn index_of(&self, position: &P, hash: u64) -> usize {
        let mut index = home(hash, self.slots.len());
        while matches!(&self.slots[index], Slot::Taken(other, _) if other != position) {
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        index
    }

    #[inline]
    fn insert(&mut self, position: P, hash: u64, value: V) {
        debug_assert!(!self.is_full());
        let index = self.index_of(&position, hash);
        match &mut self.slots[index] {
            Slot::Taken(_, known) => *known = value,
            vacant => {
                self.taken += 1;
                self.heap_bytes += position.heap_bytes();
                *vacant = Slot::Taken(position, value);
            }
        }
    }

    /// Makes room for a position that holds `heap_bytes`, by growing or else by forgetting every
    /// other position. False if even that leaves no room within `most_bytes`.
    fn make_room(&mut self, heap_bytes: usize, most_bytes: u64) -> bool {
        let count = self.slots.len();
        let wanted = if self.is_full() { 2 * count } else { count };
        if self.claim(wanted, heap_bytes, most_bytes) {
            if wanted > count {
                self.rebuild(wanted, 1);
            }
            return true;
        }
        self.rebuild(count, 2);
        heap_bytes == 0 || self.claim(count, heap_bytes, most_bytes)
    }

    /// Claims the memory for so many slots and one more position.
    fn claim(&self, slot_count: usize, heap_bytes: usize, most_bytes: u64) -> bool {
        let bytes = (slot_count * size_of::<Slot<P, V>>() + self.heap_bytes + heap_bytes) as u64;
        bytes <= most_bytes && self.memory.resize(bytes).is_ok()
    }

    /// Moves every `stride`-th position into `count` new slots.
    #[cold]
    fn rebuild(&mut self, count: usize, stride: usize) {
        let old_slots = std::mem::replace(&mut self.slots, Self::vacant(count));
        self.taken = 0;
        self.heap_bytes = 0;
        let entries = old_slots.into_iter().filter_map(|slot| match slot {
            Slot::Taken(position, value) => Some((position, value)),
            Slot::Vacant => None,
        });
        for (position, value) in entries.step_by(stride) {
            let hash = hash(&position);
            self.insert(position, hash, value);
        }
    }
}

#[repr(align(128))]
struct Shard<P, V> {
    slots: Mutex<Slots<P, V>>,
    /// Where the slots are and how many, for prefetching without the lock.
    address: AtomicUsize,
    slot_count: AtomicUsize,
}

/// A map from positions to results, which keeps to its memory by forgetting positions.
pub(crate) struct Table<P, V> {
    shards: Vec<Shard<P, V>>,
    shard_bytes: u64,
}

impl<P: Key, V: Copy> Table<P, V> {
    /// A table that grows to at most `bytes`.
    pub(crate) fn new(bytes: u64, job: &Job) -> Self {
        let shard = |_| Shard {
            slots: Mutex::new(Slots {
                slots: Slots::vacant(FIRST_SLOTS),
                taken: 0,
                heap_bytes: 0,
                memory: job.empty_reservation(),
            }),
            address: AtomicUsize::new(0),
            slot_count: AtomicUsize::new(0),
        };
        Self { shards: (0..SHARDS).map(shard).collect(), shard_bytes: bytes / SHARDS as u64 }
    }

    #[inline]
    fn shard(&self, hash: u64) -> &Shard<P, V> {
        &self.shards[hash as usize % SHARDS]
    }

    /// Starts to fetch the slot for `hash`, and the cache line after it.
    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        let shard = self.shard(hash);
        let offset = home(hash, shard.slot_count.load(Relaxed)) * size_of::<Slot<P, V>>();
        let slot = shard.address.load(Relaxed).wrapping_add(offset);
        prefetch(slot);
        prefetch(slot.wrapping_add(64));
    }

    #[inline(always)]
    pub(crate) fn get(&self, position: &P, hash: u64) -> Option<V> {
        let slots = self.shard(hash).slots.lock();
        match slots.slots[slots.index_of(position, hash)] {
            Slot::Taken(_, value) => Some(value),
            Slot::Vacant => None,
        }
    }

    /// A position that is too large for the table is not kept.
    pub(crate) fn put(&self, position: P, hash: u64, value: V) {
        let shard = self.shard(hash);
        let mut slots = shard.slots.lock();
        if slots.is_full() || position.heap_bytes() > 0 {
            let has_room = slots.make_room(position.heap_bytes(), self.shard_bytes);
            shard.address.store(slots.slots.as_ptr() as usize, Relaxed);
            shard.slot_count.store(slots.slots.len(), Relaxed);
            if !has_room {
                return;
            }
        }
        slots.insert(position, hash, value);
    }
}
