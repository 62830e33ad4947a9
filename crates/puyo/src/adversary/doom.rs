//! Whether the player can violate the policy with the known pairs alone.
//!
//! Without this test, a pair that loses only when it falls would be refuted once for every
//! sequence of pairs that could be dealt behind it. The test only saves time, so it may give up.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation};

use super::key::{Board, Codec};
use super::moves::Moves;
use crate::game::{Pair, in_naming_order};

/// New states that one choice may test.
const FUEL: u32 = 2_000;
/// The cache starts afresh at this many bytes.
const LARGEST_CACHE: usize = 32 << 20;

pub(super) struct Doom<const WIDTH: usize, const BYTES: usize> {
    known: HashMap<[u8; BYTES], bool>,
    /// The outcomes at every depth of the test.
    stack: Vec<Board<WIDTH>>,
    fuel: u32,
    memory: Reservation,
    job: Job,
}

/// Each thread fills a cache of its own.
impl<const WIDTH: usize, const BYTES: usize> Clone for Doom<WIDTH, BYTES> {
    fn clone(&self) -> Self {
        Self::new(&self.job)
    }
}

impl<const WIDTH: usize, const BYTES: usize> Doom<WIDTH, BYTES> {
    pub(super) fn new(job: &Job) -> Self {
        let memory = job.empty_reservation();
        Self { known: HashMap::new(), stack: Vec::new(), fuel: 0, memory, job: job.clone() }
    }

    pub(super) fn refuel(&mut self) {
        self.fuel = FUEL;
        if self.known.len() * BYTES > LARGEST_CACHE {
            self.known.clear();
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.memory.bytes()
    }

    /// Claims the memory for a larger table before it grows. Without that memory, it starts afresh.
    fn remember(&mut self, key: [u8; BYTES], doomed: bool) {
        let is_full = self.known.len() == self.known.capacity();
        // The old table is held until one of twice its size is filled.
        if is_full && self.memory.resize(3 * self.known.allocation_size() as u64).is_err() {
            self.known.clear();
        }
        self.known.insert(key, doomed);
    }

    /// `queue` is in naming order.
    pub(super) fn awaits(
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
        if let Some(&known) = self.known.get(&key) {
            return known;
        } else if self.fuel == 0 {
            return false;
        }
        self.fuel -= 1;
        let first = self.stack.len();
        let doomed = moves.step(&board, queue, 1, &mut self.stack).ok().is_none_or(|rest| {
            let rest = in_naming_order(rest);
            (first..self.stack.len())
                .any(|index| self.awaits(moves, codec, self.stack[index], &rest))
        });
        self.stack.truncate(first);
        if doomed || self.fuel > 0 {
            self.remember(key, doomed);
        }
        doomed
    }
}
