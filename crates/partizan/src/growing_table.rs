//! The memory of a transposition table that threads share. It starts small, and grows while the
//! job's memory lasts.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;
use hissho_job::{Job, Reservation, Stop, Zeroed, prefetch};
use parking_lot::Mutex;

const FIRST_BUCKETS: u64 = 1 << 12;
/// Values cannot be forgotten, so the table leaves them these bytes, or half of what is free.
const LEAST_LEFT_FOR_VALUES: u64 = 16 << 20;

/// One cache line of entries, which is vacant if it is all zeros.
pub(crate) trait Bucket: Zeroable + Sync {
    const ENTRIES: usize;

    fn copy_to(&self, larger: &Buckets<Self>);
}

/// The table at one of its sizes.
pub(crate) struct Buckets<B> {
    buckets: Zeroed<B>,
    memory: Reservation,
}

impl<B: Bucket> Buckets<B> {
    fn new(count: u64, job: &Job) -> Result<Self, Stop> {
        let memory = job.reserve(count * size_of::<B>() as u64)?;
        Ok(Self { buckets: Zeroed::new(count)?, memory })
    }

    /// The high bits of `hash` choose the bucket.
    #[inline]
    pub(crate) fn bucket(&self, hash: u64) -> &B {
        let buckets = self.buckets.items();
        &buckets[((u128::from(hash) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub(crate) fn prefetch_bucket(&self, hash: u64) {
        prefetch(std::ptr::from_ref(self.bucket(hash)) as usize);
    }
}

/// A thread works on the [`Buckets`] that it last took from here. What it writes there while they
/// are copied to larger ones may be lost, which costs only time.
pub(crate) struct GrowingTable<B> {
    current: Mutex<Arc<Buckets<B>>>,
    written: AtomicU64,
}

impl<B: Bucket> GrowingTable<B> {
    pub(crate) fn new(job: &Job) -> Result<Self, Stop> {
        let entries = Buckets::new(FIRST_BUCKETS, job)?;
        Ok(Self { current: Mutex::new(Arc::new(entries)), written: AtomicU64::new(0) })
    }

    pub(crate) fn entries(&self) -> Arc<Buckets<B>> {
        Arc::clone(&self.current.lock())
    }

    /// Counts new entries, and grows if they have half filled the table.
    pub(crate) fn count_written(&self, count: u64, job: &Job) -> Result<(), Stop> {
        const COPIED_BETWEEN_CHECKS: usize = 1 << 16;
        let written = count + self.written.fetch_add(count, Relaxed);
        let mut current = self.current.lock();
        let buckets = current.buckets.items();
        if 2 * written < (B::ENTRIES * buckets.len()) as u64 {
            return Ok(());
        }
        let free = job.free_memory();
        let for_values = (free / 4).max(LEAST_LEFT_FOR_VALUES.min(free / 2));
        let bytes = (4 * current.memory.bytes()).min(free - for_values);
        if bytes < current.memory.bytes() / 2 * 3 {
            return Ok(());
        }
        let Ok(larger) = Buckets::new(bytes / size_of::<B>() as u64, job) else {
            return Ok(());
        };
        for chunk in buckets.chunks(COPIED_BETWEEN_CHECKS) {
            job.check()?;
            for bucket in chunk {
                bucket.copy_to(&larger);
            }
        }
        *current = Arc::new(larger);
        Ok(())
    }
}
