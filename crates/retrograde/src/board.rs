//! The solver's working memory: two bits for each position.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hissho_job::Stop;
use memmap2::MmapRaw;

use crate::Lanes;

/// Groups that share one "has marks" flag, so that a round skips quiet stretches.
const FLAG_GROUPS: u64 = 8;

/// The open positions of each group, and those marked for a look in the next round.
pub(crate) struct Board<S: Lanes> {
    cells: Zeroed<[S::Shared; 2]>,
    flags: Zeroed<AtomicBool>,
}

const OPEN: usize = 0;
const MARKS: usize = 1;

impl<S: Lanes> Board<S> {
    pub(crate) fn new(groups: u64) -> Result<Self, Stop> {
        Ok(Self { cells: Zeroed::new(groups)?, flags: Zeroed::new(groups.div_ceil(FLAG_GROUPS))? })
    }

    #[inline]
    fn cell(&self, group: u64) -> &[S::Shared; 2] {
        &self.cells.items()[group as usize]
    }

    #[inline]
    pub(crate) fn open(&self, group: u64) -> S {
        S::load(&self.cell(group)[OPEN])
    }

    /// Only the thread that works on the group's block may call this.
    #[inline]
    pub(crate) fn set_open(&self, group: u64, open: S) {
        open.store(&self.cell(group)[OPEN]);
    }

    #[inline]
    pub(crate) fn marks(&self, group: u64) -> S {
        S::load(&self.cell(group)[MARKS])
    }

    #[inline]
    pub(crate) fn mark(&self, group: u64, set: S) {
        if !set.is_empty() {
            set.merge_into(&self.cell(group)[MARKS]);
            self.flags.items()[(group / FLAG_GROUPS) as usize].store(true, Relaxed);
        }
    }

    /// Marks the open positions of a batch, and empties it. Most marks are not new. Sifting them
    /// out first, without a branch, lets the processor wait for many cache misses at once.
    pub(crate) fn mark_all(&self, batch: &mut Vec<(u64, S)>) {
        let mut kept = 0;
        for place in 0..batch.len() {
            let (group, set) = batch[place];
            let fresh = set & self.open(group) & !self.marks(group);
            batch[kept] = (group, fresh);
            kept += usize::from(!fresh.is_empty());
        }
        batch[..kept].iter().for_each(|&(group, set)| self.mark(group, set));
        batch.clear();
    }

    /// Clears the marks of `groups`, and visits those that were on open positions.
    #[inline]
    pub(crate) fn take_marks(&self, groups: Range<u64>, mut visit: impl FnMut(u64, S)) {
        for first in groups.clone().step_by(FLAG_GROUPS as usize) {
            let flag = &self.flags.items()[(first / FLAG_GROUPS) as usize];
            if !flag.load(Relaxed) {
                continue;
            }
            flag.store(false, Relaxed);
            for group in first..groups.end.min(first + FLAG_GROUPS) {
                let marked = self.marks(group) & self.open(group);
                S::EMPTY.store(&self.cell(group)[MARKS]);
                if !marked.is_empty() {
                    visit(group, marked);
                }
            }
        }
    }
}

/// A zeroed array on huge pages where the system has them: moves land far apart in the index,
/// and small pages would miss the TLB on most of them.
struct Zeroed<T> {
    map: MmapRaw,
    length: usize,
    item: PhantomData<T>,
}

impl<T: bytemuck::Zeroable + Sync> Zeroed<T> {
    fn new(length: u64) -> Result<Self, Stop> {
        const REFUSED: Stop = Stop::Limit("the system has not enough memory for this table");
        let length = usize::try_from(length).or(Err(REFUSED))?;
        let bytes = length.checked_mul(size_of::<T>()).ok_or(REFUSED)?;
        let map = memmap2::MmapMut::map_anon(bytes.max(1)).or(Err(REFUSED))?;
        #[cfg(target_os = "linux")]
        let _only_a_hint = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map: map.into(), length, item: PhantomData })
    }

    #[inline]
    fn items(&self) -> &[T] {
        // SAFETY: the mapping is private, page-aligned, long enough and lives as long as `self`.
        // It starts as zeros, which are a valid `T`, and is only ever reached through `&T`.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast::<T>(), self.length) }
    }
}
