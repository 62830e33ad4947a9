//! The solver's working memory: two bits for each position.
//!
//! | open | unmarked | the position is |
//! | --- | --- | --- |
//! | 1 | 1 | undecided |
//! | 1 | 0 | marked as a candidate for the next round, or decided in this one |
//! | 0 | 0 | decided in an earlier round, or no position at all |

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hissho_job::{Stop, Zeroed, prefetch};

use crate::Lanes;
use crate::pages::Pages;

/// Groups that share one "has marks" flag, so that a round skips quiet stretches.
const FLAG_GROUPS: u64 = 8;

/// The open positions of each group, and which of them are marked for a look in the next round.
/// Moves read only the first plane and unmoves only the second, so neither fetches the other.
///
/// Only the thread that works on a group's block may call the methods that do not mark.
pub(crate) struct Board<S: Lanes> {
    /// The first group of this rank's share.
    first: u64,
    open: Zeroed<S::Shared>,
    /// Open, and neither marked nor just decided.
    unmarked: Zeroed<S::Shared>,
    flags: Zeroed<AtomicBool>,
}

impl<S: Lanes> Board<S> {
    pub(crate) fn new(share: Range<u64>) -> Result<Self, Stop> {
        let groups = share.end - share.start;
        Ok(Self {
            first: share.start,
            open: Zeroed::new(groups)?,
            unmarked: Zeroed::new(groups)?,
            flags: Zeroed::new(groups.div_ceil(FLAG_GROUPS))?,
        })
    }

    /// A group's index in the planes. That of another rank's group is beyond their end.
    #[inline]
    fn place(&self, group: u64) -> usize {
        group.wrapping_sub(self.first) as usize
    }

    /// The memory that one plane takes.
    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(self.open.items()) as u64
    }

    /// A function that gives a group's open positions, or `None` for a group of another rank.
    #[inline]
    pub(crate) fn open_positions(&self) -> impl Fn(u64) -> Option<S> {
        let first = self.first;
        let open = self.open.items();
        move |group| open.get(group.wrapping_sub(first) as usize).map(S::load)
    }

    /// Closes one position, and tells whether it was open.
    pub(crate) fn close(&self, group: u64, lane: u32) -> bool {
        let open = self.open(group);
        let others = !S::single(lane);
        self.set_open(group, open & others);
        self.set_unmarked(group, self.unmarked(group) & others);
        open & others != open
    }

    #[inline]
    pub(crate) fn open(&self, group: u64) -> S {
        S::load(&self.open.items()[self.place(group)])
    }

    #[inline]
    pub(crate) fn set_open(&self, group: u64, open: S) {
        open.store(&self.open.items()[self.place(group)]);
    }

    #[inline]
    pub(crate) fn unmarked(&self, group: u64) -> S {
        S::load(&self.unmarked.items()[self.place(group)])
    }

    /// Must not be called while other threads mark.
    #[inline]
    pub(crate) fn set_unmarked(&self, group: u64, unmarked: S) {
        unmarked.store(&self.unmarked.items()[self.place(group)]);
    }

    /// Marks open positions. Any thread may do so.
    #[inline]
    pub(crate) fn mark(&self, group: u64, set: S) {
        if !set.is_empty() {
            set.remove_from(&self.unmarked.items()[self.place(group)]);
            self.flags.items()[self.place(group) / FLAG_GROUPS as usize].store(true, Relaxed);
        }
    }

    /// Clears the marks of `groups`, and appends them to `marked`.
    #[inline]
    pub(crate) fn take_marks(&self, groups: Range<u64>, marked: &mut Vec<(u64, S)>) {
        for first in groups.clone().step_by(FLAG_GROUPS as usize) {
            let flag = &self.flags.items()[self.place(first) / FLAG_GROUPS as usize];
            if !flag.load(Relaxed) {
                continue;
            }
            flag.store(false, Relaxed);
            // Every group is written, and only those with marks are kept, which needs no branch.
            let mut length = marked.len();
            marked.extend([(0, S::EMPTY); FLAG_GROUPS as usize]);
            for group in first..groups.end.min(first + FLAG_GROUPS) {
                let set = self.open(group) & !self.unmarked(group);
                self.set_unmarked(group, self.open(group));
                marked[length] = (group, set);
                length += usize::from(!set.is_empty());
            }
            marked.truncate(length);
        }
    }
}

/// How many marks wait for their cache lines at once.
const BATCH: usize = 512;

/// Marks open positions in batches. Most marks are not new. Sifting those out without a branch lets
/// the processor wait for many cache misses at once.
pub(crate) struct Marker<'a, S: Lanes> {
    board: &'a Board<S>,
    batch: Box<[(u64, S); BATCH]>,
    length: usize,
    /// The marks for other ranks.
    remote: Pages<S>,
}

impl<'a, S: Lanes> Marker<'a, S> {
    pub(crate) fn new(board: &'a Board<S>) -> Self {
        Self { board, batch: Box::new([(0, S::EMPTY); BATCH]), length: 0, remote: Pages::new() }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, group: u64, set: S) {
        let address = self.board.unmarked.items().as_ptr().wrapping_add(self.board.place(group));
        prefetch(address as usize);
        // The remainder changes nothing, but saves a bounds check.
        self.batch[self.length % BATCH] = (group, set);
        self.length += usize::from(!set.is_empty());
        if self.length == BATCH {
            self.flush();
        }
    }

    /// Makes the last marks, and gives those for other ranks.
    pub(crate) fn finish(mut self) -> Pages<S> {
        self.flush();
        self.remote
    }

    #[inline(never)]
    fn flush(&mut self) {
        let board = self.board;
        let mut kept = 0;
        for place in 0..std::mem::take(&mut self.length) {
            let (group, set) = self.batch[place % BATCH];
            let Some(unmarked) = board.unmarked.items().get(board.place(group)) else {
                self.remote.add(group, set);
                continue;
            };
            let fresh = set & S::load(unmarked);
            self.batch[kept % BATCH] = (group, fresh);
            kept += usize::from(!fresh.is_empty());
        }
        for &(group, set) in &self.batch[..kept] {
            board.mark(group, set);
        }
    }
}
