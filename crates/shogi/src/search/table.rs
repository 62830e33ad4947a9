//! The transposition table. It starts small and doubles, a shard at a time, while the job has
//! memory. After that, a new entry takes the place of the one near it that took the least work.

use hissho_job::{Job, Reservation, Stop};
use parking_lot::Mutex;

use super::entry::Entry;
use super::key::{self, Key};

const SHARDS: usize = 64;
/// A key may lie in any of this many slots in a row.
const WINDOW: usize = 16;
const FIRST_SLOTS: usize = 2 * WINDOW;

pub(super) struct Table {
    shards: Vec<Mutex<Shard>>,
    job: Job,
}

/// Aligned so that threads which lock different shards share no cache line.
#[repr(align(64))]
struct Shard {
    /// Each slot is a packed entry, or 0 if it is empty, and then the words of a key.
    words: Vec<u64>,
    slot_words: usize,
    slots: usize,
    used: usize,
    _memory: Reservation,
}

/// Where a key is, or where it would go.
enum Place {
    Found(usize),
    Empty(usize),
    Crowded,
}

impl Table {
    pub(super) fn new(key_words: usize, job: &Job) -> Result<Self, Stop> {
        let mut shards = Vec::new();
        for _ in 0..SHARDS {
            shards.push(Mutex::new(Shard::new(FIRST_SLOTS, key_words + 1, job)?));
        }
        Ok(Self { shards, job: job.clone() })
    }

    fn shard(&self, key: &Key) -> &Mutex<Shard> {
        &self.shards[(key.hash >> (64 - SHARDS.ilog2())) as usize]
    }

    /// The entry, which is empty if nothing is known.
    pub(super) fn get(&self, key: &Key) -> Entry {
        let shard = self.shard(key).lock();
        match shard.place(key.words(), key.hash) {
            Place::Found(at) => Entry::unpacked(shard.words[at]),
            Place::Empty(_) | Place::Crowded => Entry::default(),
        }
    }

    /// Merges `entry` with what is known.
    pub(super) fn add(&self, key: &Key, entry: Entry) {
        let mut shard = self.shard(key).lock();
        if shard.used > shard.slots / 2 {
            self.grow(&mut shard);
        }
        shard.add(key.words(), key.hash, entry);
    }

    fn grow(&self, shard: &mut Shard) {
        let Ok(mut larger) = Shard::new(2 * shard.slots, shard.slot_words, &self.job) else {
            return;
        };
        for slot in shard.words.chunks_exact(shard.slot_words).filter(|slot| slot[0] != 0) {
            larger.add(&slot[1..], key::hash(&slot[1..]), Entry::unpacked(slot[0]));
        }
        *shard = larger;
    }
}

impl Shard {
    fn new(slots: usize, slot_words: usize, job: &Job) -> Result<Self, Stop> {
        let memory = job.reserve((slots * slot_words * size_of::<u64>()) as u64)?;
        Ok(Self { words: vec![0; slots * slot_words], slot_words, slots, used: 0, _memory: memory })
    }

    /// Where each slot begins in which a key with this hash may lie.
    fn window(&self, hash: u64) -> impl Iterator<Item = usize> {
        let first = hash as usize & (self.slots - 1);
        (first..first + WINDOW).map(|slot| (slot & (self.slots - 1)) * self.slot_words)
    }

    fn place(&self, key: &[u64], hash: u64) -> Place {
        for at in self.window(hash) {
            if self.words[at] == 0 {
                return Place::Empty(at);
            }
            if key.iter().zip(&self.words[at + 1..]).all(|(word, stored)| word == stored) {
                return Place::Found(at);
            }
        }
        Place::Crowded
    }

    fn add(&mut self, key: &[u64], hash: u64, entry: Entry) {
        let at = match self.place(key, hash) {
            Place::Found(at) => {
                self.words[at] = Entry::unpacked(self.words[at]).merged(entry).packed();
                return;
            }
            Place::Empty(at) => {
                self.used += 1;
                at
            }
            Place::Crowded => {
                let work = |&at: &usize| Entry::unpacked(self.words[at]).work;
                self.window(hash).min_by_key(work).expect("a window has slots")
            }
        };
        self.words[at] = entry.packed();
        self.words[at + 1..at + self.slot_words].copy_from_slice(key);
    }
}
