//! What the threads that search one position together tell each other. Each runs the whole search
//! on the shared table, but puts off a move that another is trying, and so they spread out.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub(super) struct Team {
    is_finished: AtomicBool,
    /// The hashes of positions that some thread is in. A collision only changes the order of moves.
    busy: Vec<AtomicU64>,
}

impl Team {
    /// A search with less budget than this is over too soon to be worth putting off.
    pub(super) const LEAST_BUDGET: u16 = 8;

    pub(super) fn new(threads: usize) -> Self {
        let busy = (0..1024 * threads).map(|_| AtomicU64::new(0)).collect();
        Self { is_finished: AtomicBool::new(false), busy }
    }

    pub(super) fn finish(&self) {
        self.is_finished.store(true, Relaxed);
    }

    pub(super) fn is_finished(&self) -> bool {
        self.is_finished.load(Relaxed)
    }

    pub(super) fn is_busy(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    pub(super) fn enter(&self, hash: u64) {
        self.slot(hash).store(hash, Relaxed);
    }

    pub(super) fn leave(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.busy[hash as usize % self.busy.len()]
    }
}
