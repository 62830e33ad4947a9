//! Whether the player can violate the policy with the known pairs alone, whatever is dealt next.
//!
//! Without this test, a pair that loses only when it falls would be refuted once for every
//! sequence of pairs that could be dealt behind it. The test only saves time, so it may give up.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation};

use super::board::Board;
use super::key::Codec;
use super::moves::Moves;
use super::summary::Violation;
use crate::game::{Pair, in_naming_order};

/// The new states that may be tested for one choice of a deal.
const NODE_BUDGET: u32 = 2_000;
/// The cache starts afresh at this many bytes.
const LARGEST_CACHE: usize = 32 << 20;

/// A depth-first search through the placements of the known pairs.
pub(super) struct LossTest<const WIDTH: usize, const BYTES: usize> {
    /// For each state that was tested to the end, whether the adversary loses it.
    cache: HashMap<[u8; BYTES], bool>,
    /// The outcomes at every depth of the search.
    stack: Vec<Board<WIDTH>>,
    nodes_left: u32,
    memory: Reservation,
    job: Job,
}

/// Each thread fills a cache of its own.
impl<const WIDTH: usize, const BYTES: usize> Clone for LossTest<WIDTH, BYTES> {
    fn clone(&self) -> Self {
        Self::new(&self.job)
    }
}

impl<const WIDTH: usize, const BYTES: usize> LossTest<WIDTH, BYTES> {
    pub(super) fn new(job: &Job) -> Self {
        let memory = job.empty_reservation();
        Self { cache: HashMap::new(), stack: Vec::new(), nodes_left: 0, memory, job: job.clone() }
    }

    pub(super) fn renew_budget(&mut self) {
        self.nodes_left = NODE_BUDGET;
        if self.cache.len() * BYTES > LARGEST_CACHE {
            self.cache.clear();
        }
    }

    /// The memory that the cache has claimed.
    pub(super) fn bytes(&self) -> u64 {
        self.memory.bytes()
    }

    /// True only if the player can force a violation. `queue` is in naming order.
    pub(super) fn is_lost(
        &mut self,
        moves: &Moves,
        codec: &Codec<BYTES>,
        mut board: Board<WIDTH>,
        queue: &[Pair],
    ) -> bool {
        let puyos = 2 * queue.len() as u8 + u8::from(board.pending.is_some());
        if puyos == 0 {
            return false;
        }
        // Far fewer states differ in what the known pairs can touch.
        board.summary.forget_beyond(board.falling_colors(queue), puyos);
        let key = codec.key(&board, queue);
        if let Some(&is_lost) = self.cache.get(&key) {
            return is_lost;
        }
        if self.nodes_left == 0 {
            return false;
        }
        self.nodes_left -= 1;

        let first = self.stack.len();
        // A hidden run is revealed only once the very next cell of its wall is unknown.
        let is_lost = match moves.step(&board, queue, 1, &mut self.stack) {
            Err(Violation) => true,
            Ok(rest) => {
                let rest = in_naming_order(rest);
                let mut outcomes = first..self.stack.len();
                outcomes.any(|index| self.is_lost(moves, codec, self.stack[index], &rest))
            }
        };
        self.stack.truncate(first);
        // A search that ran out of nodes may have missed a loss.
        if is_lost || self.nodes_left > 0 {
            self.remember(key, is_lost);
        }
        is_lost
    }

    /// Claims the memory for a larger table before it grows. Without that memory, it starts afresh.
    fn remember(&mut self, key: [u8; BYTES], is_lost: bool) {
        let is_full = self.cache.len() == self.cache.capacity();
        // The old table is held until one of twice its size is filled.
        if is_full && self.memory.resize(3 * self.cache.allocation_size() as u64).is_err() {
            self.cache.clear();
        }
        self.cache.insert(key, is_lost);
    }
}

#[cfg(test)]
mod tests {
    use hissho_job::Limits;

    use super::*;

    #[test]
    fn the_cache_stays_within_the_memory_limit() {
        const LIMIT: u64 = 100_000;
        let job = Job::new(Limits { memory: Some(LIMIT), ..Limits::default() });
        let mut test = LossTest::<2, 8>::new(&job);
        for key in 0..100_000u64 {
            test.remember(key.to_le_bytes(), false);
        }
        let held = test.cache.allocation_size() as u64;
        assert!(0 < held && held <= test.bytes() && test.bytes() <= LIMIT);
    }
}
