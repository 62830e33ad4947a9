//! The decoded blocks that an open table keeps between probes.

use std::sync::Arc;

use hissho_job::{Job, Reservation};
use parking_lot::Mutex;
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::block::Block;
use crate::game::BLOCK_GROUPS;

#[derive(Clone)]
struct ByBytes;

impl Weighter<usize, Arc<Block>> for ByBytes {
    fn weight(&self, _index: &usize, block: &Arc<Block>) -> u64 {
        block.bytes()
    }
}

/// Blocks by their index. They take at most half of the memory that the job had free at first, and
/// are all dropped if the job's other work leaves no room for them.
pub(crate) struct BlockCache {
    blocks: Cache<usize, Arc<Block>, ByBytes>,
    /// The claim for what `blocks` holds. Its lock is held while `blocks` changes.
    memory: Mutex<Reservation>,
}

impl BlockCache {
    /// For a table of so many `blocks`, with so many `lanes` in a group.
    pub(crate) fn new(blocks: usize, lanes: u32, job: &Job) -> Self {
        let capacity = job.free_memory() / 2;
        let usual_block_bytes = BLOCK_GROUPS * u64::from(lanes.max(1));
        let expected_blocks = (capacity / usual_block_bytes).min(blocks as u64).max(1);
        Self {
            blocks: Cache::with_weighter(expected_blocks as usize, capacity, ByBytes),
            memory: Mutex::new(job.empty_reservation()),
        }
    }

    pub(crate) fn get(&self, index: usize) -> Option<Arc<Block>> {
        self.blocks.get(&index)
    }

    pub(crate) fn insert(&self, index: usize, block: Arc<Block>) {
        let memory = self.memory.lock();
        self.blocks.insert(index, block);
        if memory.resize(self.blocks.weight()).is_err() {
            drop(memory);
            self.clear();
        }
    }

    pub(crate) fn clear(&self) {
        let memory = self.memory.lock();
        self.blocks.clear();
        memory.resize(0).expect("a claim can always shrink");
    }
}
