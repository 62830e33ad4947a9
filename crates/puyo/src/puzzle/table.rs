//! What is known of the positions that different lines reach. Keys are whole positions, so no two are confused.

use std::hash::BuildHasher;

use bytemuck::cast;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hissho_job::{Job, Reservation, Stop};
use parking_lot::Mutex;

use super::rules::Node;

const SHARDS: usize = 64;
const MOST_BYTES: u64 = 256 << 20;

/// The best [score](super::rules::Rules::play) of some lines, and how many of them have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) score: u8,
    pub(super) lines: u128,
}

impl Tally {
    /// The tally of one line, which is no solution if its score is 0.
    #[inline(always)]
    pub(super) fn of_line(score: u8) -> Self {
        Self { score, lines: (score > 0).into() }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: Self) {
        if other.score > self.score {
            *self = other;
        } else if other.score == self.score {
            self.lines += other.lines;
        }
    }
}

/// The planes of a field. Their spare lanes hold the turn and the total.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key([u128; 3]);

impl Key {
    #[inline(always)]
    pub(super) fn of(node: &Node) -> Self {
        let mut planes: [[u16; 8]; 3] = cast(node.field.planes());
        planes[0][7] = node.turn as u16;
        planes[1][7] = node.total.into();
        Self(cast(planes))
    }

    fn turn(self) -> u16 {
        cast::<_, [u16; 8]>(self.0[0])[7]
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        FixedState::default().hash_one(self)
    }
}

type Entry = (Key, Tally);

pub(super) struct Table {
    shards: Vec<Mutex<HashTable<Entry>>>,
    most_in_shard: usize,
    _memory: Reservation,
}

impl Table {
    /// It grows as it is filled, up to `most_entries` or to half of the free memory.
    pub(super) fn new(most_entries: u64, job: &Job) -> Result<Self, Stop> {
        // A slot has a control byte, and an old table is held beside the one that replaces it.
        const SLOT_BYTES: u64 = (SHARDS as u64 + 2) * (size_of::<Entry>() as u64 + 1);
        let allowed = MOST_BYTES.min(job.free_memory() / 2) / SLOT_BYTES;
        let slots = 1 << allowed.min(most_entries).max(8).ilog2();
        Ok(Self {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            most_in_shard: slots as usize / 8 * 7,
            _memory: job.reserve(slots * SLOT_BYTES)?,
        })
    }

    /// The lowest and the highest bits of a hash are the shard's own.
    #[inline]
    fn shard(&self, hash: u64) -> &Mutex<HashTable<Entry>> {
        &self.shards[(hash >> 40) as usize % SHARDS]
    }

    #[inline]
    pub(super) fn get(&self, key: &Key) -> Option<Tally> {
        let hash = key.hash();
        self.shard(hash).lock().find(hash, |entry| entry.0 == *key).map(|entry| entry.1)
    }

    /// A full shard drops its latest turns, which are the cheapest to search again.
    pub(super) fn insert(&self, key: Key, tally: Tally) {
        let hash = key.hash();
        let mut shard = self.shard(hash).lock();
        if shard.len() >= self.most_in_shard {
            let mut kept: Vec<Entry> = shard.drain().collect();
            let quarter = kept.len() / 4;
            kept.select_nth_unstable_by_key(quarter, |entry| entry.0.turn());
            for &entry in &kept[..quarter] {
                shard.insert_unique(entry.0.hash(), entry, |other| other.0.hash());
            }
        }
        // Another thread may have searched the same position.
        shard.entry(hash, |entry| entry.0 == key, |entry| entry.0.hash()).or_insert((key, tally));
    }
}
