//! How a game's blocks are divided among the ranks: each has one stretch of them.

use std::ops::Range;

use crate::{BLOCK_GROUPS, Peers};

/// Between two exchanges, a rank works on this many blocks. That bounds the size of its messages.
const STEP_BLOCKS: usize = 64;

/// One rank's blocks.
#[derive(Clone, Debug)]
pub(crate) struct Share {
    pub(crate) blocks: Range<usize>,
    pub(crate) groups: Range<u64>,
    /// The most that any rank has.
    blocks_each: usize,
    ranks: usize,
}

impl Share {
    pub(crate) fn new(all_groups: u64, peers: &Peers<'_>) -> Self {
        let all = all_groups.div_ceil(BLOCK_GROUPS) as usize;
        let blocks_each = all.div_ceil(peers.count).max(1);
        let [start, end] = [peers.rank, peers.rank + 1].map(|rank| all.min(rank * blocks_each));
        let [first, last] =
            [start, end].map(|block| all_groups.min((block as u64).saturating_mul(BLOCK_GROUPS)));
        Self { blocks: start..end, groups: first..last, blocks_each, ranks: peers.count }
    }

    /// The rank that has `group`.
    pub(crate) fn owner(&self, group: u64) -> usize {
        ((group / BLOCK_GROUPS) as usize / self.blocks_each).min(self.ranks - 1)
    }

    /// Places in `blocks`. All ranks take equally many steps, so some may be empty.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Range<usize>> {
        let (stride, own) =
            (if self.ranks == 1 { self.blocks_each } else { STEP_BLOCKS }, self.blocks.len());
        (0..self.blocks_each)
            .step_by(stride)
            .map(move |start| own.min(start)..own.min(start + stride))
    }
}
