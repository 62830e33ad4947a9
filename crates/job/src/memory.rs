use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Stop;

#[derive(Debug)]
pub(crate) struct Budget {
    limit: AtomicU64,
    used: AtomicU64,
}

impl Budget {
    pub(crate) fn new(limit: u64) -> Self {
        Self { limit: AtomicU64::new(limit), used: AtomicU64::new(0) }
    }

    pub(crate) fn free(&self) -> u64 {
        self.limit.load(Relaxed).saturating_sub(self.used.load(Relaxed))
    }

    pub(crate) fn lower_to(&self, limit: u64) {
        self.limit.fetch_min(limit, Relaxed);
    }
}

/// A claim on part of a job's memory limit, given back on drop.
#[derive(Debug)]
pub struct Reservation {
    budget: Arc<Budget>,
    bytes: AtomicU64,
}

impl Reservation {
    pub(crate) fn new(budget: Arc<Budget>) -> Self {
        Self { budget, bytes: AtomicU64::new(0) }
    }

    /// The bytes claimed.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// Claims `bytes` more, or nothing if they do not fit.
    pub fn grow(&self, bytes: u64) -> Result<(), Stop> {
        let limit = self.budget.limit.load(Relaxed);
        let fits = |used: u64| used.checked_add(bytes).filter(|&needed| needed <= limit);
        if let Err(used) = self.budget.used.fetch_update(Relaxed, Relaxed, fits) {
            return Err(Stop::Memory { needed: used.saturating_add(bytes), limit });
        }
        self.bytes.fetch_add(bytes, Relaxed);
        Ok(())
    }

    /// Changes the claim to `bytes` in all. Only one thread may resize a claim at a time.
    pub fn resize(&self, bytes: u64) -> Result<(), Stop> {
        let held = self.bytes();
        if bytes >= held {
            return self.grow(bytes - held);
        }
        self.bytes.fetch_sub(held - bytes, Relaxed);
        self.budget.used.fetch_sub(held - bytes, Relaxed);
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes(), Relaxed);
    }
}
