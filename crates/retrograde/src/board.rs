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
use crate::game::{BLOCK_GROUPS, SWEEP_PADDING};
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
    /// How many groups that has. The planes are longer by [`SWEEP_PADDING`].
    groups: usize,
    open: Zeroed<S::Shared>,
    /// Open, and neither marked nor just decided.
    unmarked: Zeroed<S::Shared>,
    flags: Zeroed<AtomicBool>,
    /// Whether any flag of a block is set, so that a late round skips most blocks whole.
    block_flags: Zeroed<AtomicBool>,
}

/// The board as plain sets, for rounds that mark nothing.
pub(crate) struct Planes<'a, S> {
    pub(crate) open: &'a mut [S],
    /// Free for any use, but it must equal `open` when it is given back.
    pub(crate) second: &'a mut [S],
}

impl<S: Lanes> Board<S> {
    pub(crate) fn new(share: Range<u64>) -> Result<Self, Stop> {
        let groups = share.end - share.start;
        Ok(Self {
            first: share.start,
            groups: groups as usize,
            open: Zeroed::new(groups.saturating_add(SWEEP_PADDING as u64))?,
            unmarked: Zeroed::new(groups.saturating_add(SWEEP_PADDING as u64))?,
            block_flags: Zeroed::new(groups.div_ceil(BLOCK_GROUPS))?,
            flags: Zeroed::new(groups.div_ceil(FLAG_GROUPS))?,
        })
    }

    #[inline]
    fn open_plane(&self) -> &[S::Shared] {
        &self.open.items()[..self.groups]
    }

    #[inline]
    fn unmarked_plane(&self) -> &[S::Shared] {
        &self.unmarked.items()[..self.groups]
    }

    /// With their padding. No position may be marked.
    pub(crate) fn planes(&mut self) -> Planes<'_, S> {
        Planes {
            open: S::unshared(self.open.items_mut()),
            second: S::unshared(self.unmarked.items_mut()),
        }
    }

    /// A group's index in the planes. That of another rank's group is beyond their end.
    #[inline]
    fn place(&self, group: u64) -> usize {
        group.wrapping_sub(self.first) as usize
    }

    /// The memory that one plane takes.
    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(self.open_plane()) as u64
    }

    /// A function that gives a group's open positions, or `None` for a group of another rank.
    #[inline]
    pub(crate) fn open_positions(&self) -> impl Fn(u64) -> Option<S> {
        let first = self.first;
        let open = self.open_plane();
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
        S::load(&self.open_plane()[self.place(group)])
    }

    #[inline]
    pub(crate) fn set_open(&self, group: u64, open: S) {
        open.store(&self.open_plane()[self.place(group)]);
    }

    #[inline]
    pub(crate) fn unmarked(&self, group: u64) -> S {
        S::load(&self.unmarked_plane()[self.place(group)])
    }

    /// Must not be called while other threads mark.
    #[inline]
    pub(crate) fn set_unmarked(&self, group: u64, unmarked: S) {
        unmarked.store(&self.unmarked_plane()[self.place(group)]);
    }

    /// Marks open positions. Any thread may do so.
    #[inline]
    pub(crate) fn mark(&self, group: u64, set: S) {
        if !set.is_empty() {
            set.remove_from(&self.unmarked_plane()[self.place(group)]);
            self.flags.items()[self.place(group) / FLAG_GROUPS as usize].store(true, Relaxed);
            // Threads share this flag, so it is written only once.
            let block_flag = &self.block_flags.items()[self.place(group) / BLOCK_GROUPS as usize];
            if !block_flag.load(Relaxed) {
                block_flag.store(true, Relaxed);
            }
        }
    }

    /// Clears the marks of `groups`, which are one block, and appends them to `marked`.
    #[inline]
    pub(crate) fn take_marks(&self, groups: Range<u64>, marked: &mut Vec<(u64, S)>) {
        let block = self.place(groups.start) / BLOCK_GROUPS as usize;
        if !self.block_flags.items()[block].swap(false, Relaxed) {
            return;
        }
        // The flagged stretches are listed first, so that their cache misses overlap.
        let first_flag = self.place(groups.start) / FLAG_GROUPS as usize;
        let flags = &self.flags.items()[first_flag..];
        let mut flagged = [0; (BLOCK_GROUPS / FLAG_GROUPS) as usize];
        let mut count = 0;
        for (number, flag) in (0..(groups.end - groups.start).div_ceil(FLAG_GROUPS)).zip(flags) {
            flagged[count] = number as u16;
            count += usize::from(flag.load(Relaxed));
        }
        let first_of = |number: u16| groups.start + u64::from(number) * FLAG_GROUPS;
        for &number in &flagged[..count] {
            let place = self.place(first_of(number));
            prefetch(std::ptr::from_ref(&self.open_plane()[place]) as usize);
            prefetch(std::ptr::from_ref(&self.unmarked_plane()[place]) as usize);
        }
        for &number in &flagged[..count] {
            flags[usize::from(number)].store(false, Relaxed);
            let first = first_of(number);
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
            let Some(unmarked) = board.unmarked_plane().get(board.place(group)) else {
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
