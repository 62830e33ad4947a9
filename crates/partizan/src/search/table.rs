//! The transposition table: who won the sums that have been searched. Threads share it without a
//! lock. It starts small, grows while memory lasts, and then forgets what was cheapest to find.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::fingerprint::Fingerprint;
use crate::growing_table::{Bucket, Buckets, GrowingTable};

const ENTRIES_IN_BUCKET: usize = 4;

pub(super) type Table = GrowingTable<Line>;
pub(super) type Entries = Buckets<Line>;

/// One cache line of entries, each as two words.
type Line = [[AtomicU64; 2]; ENTRIES_IN_BUCKET];
const _: () = assert!(size_of::<Line>() == 64);

/// The top 120 bits of a fingerprint, then 7 for the effort, then whether the mover wins. Both
/// words hold part of the fingerprint, so an entry that two threads write at once matches nothing.
#[derive(Clone, Copy)]
pub(super) struct Entry(pub(super) u128);

impl Entry {
    /// `work` is the number of sums that it took, of which the entry keeps the order of magnitude.
    #[inline]
    pub(super) fn new(key: Fingerprint, wins: bool, work: u64) -> Self {
        let effort = 1 + work.max(1).ilog2();
        Self(key.0 >> 8 << 8 | u128::from(effort) << 1 | u128::from(wins))
    }

    #[inline]
    fn load([high, low]: &[AtomicU64; 2]) -> Self {
        Self(u128::from(high.load(Relaxed)) << 64 | u128::from(low.load(Relaxed)))
    }

    #[inline]
    fn is_for(self, key: u128) -> bool {
        self.0 >> 8 == key >> 8
    }

    /// 0 for a vacant entry.
    #[inline]
    pub(super) fn effort(self) -> u8 {
        self.0 as u8 >> 1
    }

    #[inline]
    pub(super) fn wins(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Bucket for Line {
    const ENTRIES: usize = ENTRIES_IN_BUCKET;

    fn copy_to(&self, larger: &Entries) {
        for entry in self.iter().map(Entry::load) {
            if entry.effort() > 0 {
                larger.put(entry);
            }
        }
    }
}

impl Entries {
    #[inline]
    pub(super) fn prefetch(&self, key: Fingerprint) {
        self.prefetch_bucket((key.0 >> 64) as u64);
    }

    #[inline]
    pub(super) fn get(&self, key: Fingerprint) -> Option<Entry> {
        let mut entries = self.bucket((key.0 >> 64) as u64).iter().map(Entry::load);
        entries.find(|entry| entry.is_for(key.0) && entry.effort() > 0)
    }

    #[inline]
    pub(super) fn put(&self, new: Entry) {
        let cost_of_replacing = |words: &&[AtomicU64; 2]| {
            let entry = Entry::load(words);
            if entry.is_for(new.0) { 0 } else { 1 + entry.effort() }
        };
        if let Some([high, low]) =
            self.bucket((new.0 >> 64) as u64).iter().min_by_key(cost_of_replacing)
        {
            high.store((new.0 >> 64) as u64, Relaxed);
            low.store(new.0 as u64, Relaxed);
        }
    }
}
