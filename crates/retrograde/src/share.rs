//! How a game's blocks are divided among the ranks: each has one stretch of them.

use std::ops::Range;

use crate::Peers;
use crate::game::BLOCK_GROUPS;

/// Between two exchanges, a rank works on this many blocks. That bounds the size of its messages.
const STEP_BLOCKS: usize = 64;

/// One rank's blocks.
#[derive(Clone, Debug)]
pub(crate) struct Share {
    pub(crate) blocks: Range<usize>,
    pub(crate) groups: Range<u64>,
    /// The most blocks that any rank has.
    blocks_each: usize,
    ranks: usize,
}

impl Share {
    pub(crate) fn new(all_groups: u64, peers: &Peers<'_>) -> Self {
        let all_blocks = all_groups.div_ceil(BLOCK_GROUPS) as usize;
        let blocks_each = all_blocks.div_ceil(peers.count).max(1);
        let first_block = |rank: usize| all_blocks.min(rank * blocks_each);
        let first_group =
            |block: usize| all_groups.min((block as u64).saturating_mul(BLOCK_GROUPS));
        let blocks = first_block(peers.rank)..first_block(peers.rank + 1);
        let groups = first_group(blocks.start)..first_group(blocks.end);
        Self { blocks, groups, blocks_each, ranks: peers.count }
    }

    /// The rank that has `group`.
    pub(crate) fn owner(&self, group: u64) -> usize {
        ((group / BLOCK_GROUPS) as usize / self.blocks_each).min(self.ranks - 1)
    }

    /// The blocks of each step, counted from the first of this share. All ranks take equally many
    /// steps, so some may be empty.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Range<usize>> {
        let stride = if self.ranks == 1 { self.blocks_each } else { STEP_BLOCKS };
        let own = self.blocks.len();
        (0..self.blocks_each)
            .step_by(stride)
            .map(move |start| own.min(start)..own.min(start + stride))
    }
}
