//! What is known of the positions met so far, shared by all threads.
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

#[repr(align(128))]
struct Shard<P, V> {
    slots: Mutex<Slots<P, V>>,
    /// Where the slots are and how many, for prefetching without the lock.
    address: AtomicUsize,
    length: AtomicUsize,
}

/// It keeps to its memory by forgetting positions.
pub(crate) struct Table<P, V> {
    shards: Vec<Shard<P, V>>,
    shard_bytes: u64,
}

#[inline]
pub(crate) fn hash(position: &impl Hash) -> u64 {
    FixedState::default().hash_one(position)
}

#[inline]
fn home(hash: u64, slots: usize) -> usize {
    ((u128::from(hash) * slots as u128) >> u64::BITS) as usize
}

impl<P: Eq + Hash, V: Copy> Slots<P, V> {
    /// The slot that has `position`, or the vacant one where it belongs.
    #[inline]
    fn place(&self, position: &P, hash: u64) -> usize {
        let mut place = home(hash, self.slots.len());
        while matches!(&self.slots[place], Slot::Taken(other, _) if other != position) {
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
        place
    }

    fn insert(&mut self, position: P, hash: u64, value: V, heap_bytes: usize) {
        let place = self.place(&position, hash);
        match &mut self.slots[place] {
            Slot::Taken(_, known) => *known = value,
            vacant => {
                *vacant = Slot::Taken(position, value);
                (self.taken, self.heap_bytes) = (self.taken + 1, self.heap_bytes + heap_bytes);
            }
        }
    }

    /// Moves every `stride`-th position into `length` new slots.
    #[cold]
    fn rebuild(&mut self, length: usize, stride: usize, heap_bytes: impl Fn(&P) -> usize) {
        let old = std::mem::replace(&mut self.slots, (0..length).map(|_| Slot::Vacant).collect());
        (self.taken, self.heap_bytes) = (0, 0);
        for slot in old.into_iter().filter(|slot| matches!(slot, Slot::Taken(..))).step_by(stride) {
            if let Slot::Taken(position, value) = slot {
                let (hash, bytes) = (hash(&position), heap_bytes(&position));
                self.insert(position, hash, value, bytes);
            }
        }
    }
}

impl<P: Eq + Hash, V: Copy> Table<P, V> {
    pub(crate) fn new(bytes: u64, job: &Job) -> Self {
        let shard = |_| {
            let slots = (0..FIRST_SLOTS).map(|_| Slot::Vacant).collect();
            let slots = Mutex::new(Slots {
                slots,
                taken: 0,
                heap_bytes: 0,
                memory: job.empty_reservation(),
            });
            Shard { slots, address: AtomicUsize::new(0), length: AtomicUsize::new(0) }
        };
        Self { shards: (0..SHARDS).map(shard).collect(), shard_bytes: bytes / SHARDS as u64 }
    }

    #[inline]
    fn shard(&self, hash: u64) -> &Shard<P, V> {
        &self.shards[hash as usize % SHARDS]
    }

    /// Starts to fetch the slot for `hash`.
    #[inline]
    pub(crate) fn expect(&self, hash: u64) {
        let Shard { address, length, .. } = self.shard(hash);
        let slot = address
            .load(Relaxed)
            .wrapping_add(home(hash, length.load(Relaxed)) * size_of::<Slot<P, V>>());
        prefetch(slot);
        prefetch(slot.wrapping_add(64));
    }

    #[inline]
    pub(crate) fn get(&self, position: &P, hash: u64) -> Option<V> {
        let shard = self.shard(hash).slots.lock();
        if let Slot::Taken(_, value) = shard.slots[shard.place(position, hash)] {
            Some(value)
        } else {
            None
        }
    }

    pub(crate) fn put(&self, position: P, hash: u64, value: V, heap_bytes: impl Fn(&P) -> usize) {
        let Shard { slots, address, length } = self.shard(hash);
        let (mut shard, own_bytes) = (slots.lock(), heap_bytes(&position));
        let (now, is_full) = (shard.slots.len(), shard.taken >= shard.slots.len() / 4 * 3);
        if is_full || own_bytes > 0 {
            let wanted = if is_full { 2 * now } else { now };
            let needed = (wanted * size_of::<Slot<P, V>>() + shard.heap_bytes + own_bytes) as u64;
            if needed > self.shard_bytes || shard.memory.resize(needed).is_err() {
                shard.rebuild(now, 2, heap_bytes);
            } else if is_full {
                shard.rebuild(wanted, 1, heap_bytes);
            }
            address.store(shard.slots.as_ptr() as usize, Relaxed);
            length.store(shard.slots.len(), Relaxed);
        }
        shard.insert(position, hash, value, own_bytes);
    }
}
