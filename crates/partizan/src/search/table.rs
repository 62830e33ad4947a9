//! The transposition table: who won the sums that have been searched. Threads share it without a
//! lock. It starts small, grows while memory lasts, and then forgets what was cheapest to find.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hissho_job::{Job, Reservation, Stop, Zeroed, prefetch};
use parking_lot::Mutex;

use crate::fingerprint::Fingerprint;

const FIRST_BUCKETS: u64 = 1 << 12;
/// Values cannot be forgotten, so the table leaves them these bytes, or half of what is free.
const LEAST_LEFT_FOR_VALUES: u64 = 16 << 20;
const ENTRIES_IN_BUCKET: usize = 4;

/// One cache line of entries, each as two words.
type Bucket = [[AtomicU64; 2]; ENTRIES_IN_BUCKET];
const _: () = assert!(size_of::<Bucket>() == 64);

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

/// The table at one of its sizes.
pub(super) struct Entries {
    buckets: Zeroed<Bucket>,
    memory: Reservation,
}

impl Entries {
    fn new(buckets: u64, job: &Job) -> Result<Self, Stop> {
        let memory = job.reserve(buckets * size_of::<Bucket>() as u64)?;
        Ok(Self { buckets: Zeroed::new(buckets)?, memory })
    }

    #[inline]
    fn bucket(&self, key: u128) -> &Bucket {
        let buckets = self.buckets.items();
        &buckets[(((key >> 64) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Fingerprint) {
        prefetch(std::ptr::from_ref(self.bucket(key.0)) as usize);
    }

    #[inline]
    pub(super) fn get(&self, key: Fingerprint) -> Option<Entry> {
        let mut entries = self.bucket(key.0).iter().map(Entry::load);
        entries.find(|entry| entry.is_for(key.0) && entry.effort() > 0)
    }

    #[inline]
    pub(super) fn put(&self, new: Entry) {
        let cost_of_replacing = |words: &&[AtomicU64; 2]| {
            let entry = Entry::load(words);
            if entry.is_for(new.0) { 0 } else { 1 + entry.effort() }
        };
        if let Some([high, low]) = self.bucket(new.0).iter().min_by_key(cost_of_replacing) {
            high.store((new.0 >> 64) as u64, Relaxed);
            low.store(new.0 as u64, Relaxed);
        }
    }
}

/// A thread works on the [`Entries`] that it last took from here. What it writes there while they
/// are copied to larger ones may be lost, which costs only time.
pub(super) struct Table {
    current: Mutex<Arc<Entries>>,
    written: AtomicU64,
}

impl Table {
    pub(super) fn new(job: &Job) -> Result<Self, Stop> {
        let entries = Entries::new(FIRST_BUCKETS, job)?;
        Ok(Self { current: Mutex::new(Arc::new(entries)), written: AtomicU64::new(0) })
    }

    pub(super) fn entries(&self) -> Arc<Entries> {
        Arc::clone(&self.current.lock())
    }

    /// Counts new entries, and grows if they have half filled the table.
    pub(super) fn count_written(&self, count: u64, job: &Job) -> Result<(), Stop> {
        const COPIED_BETWEEN_CHECKS: usize = 1 << 16;
        let written = count + self.written.fetch_add(count, Relaxed);
        let mut current = self.current.lock();
        let buckets = current.buckets.items();
        if 2 * written < (ENTRIES_IN_BUCKET * buckets.len()) as u64 {
            return Ok(());
        }
        let free = job.free_memory();
        let for_values = (free / 4).max(LEAST_LEFT_FOR_VALUES.min(free / 2));
        let bytes = (4 * current.memory.bytes()).min(free - for_values);
        if bytes < current.memory.bytes() / 2 * 3 {
            return Ok(());
        }
        let Ok(larger) = Entries::new(bytes / size_of::<Bucket>() as u64, job) else {
            return Ok(());
        };
        for chunk in buckets.chunks(COPIED_BETWEEN_CHECKS) {
            job.check()?;
            for entry in chunk.iter().flatten().map(Entry::load) {
                if entry.effort() > 0 {
                    larger.put(entry);
                }
            }
        }
        *current = Arc::new(larger);
        Ok(())
    }
}
