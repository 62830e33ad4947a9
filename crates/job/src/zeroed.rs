//! Memory for large tables that threads share.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use memmap2::MmapRaw;

use crate::Stop;

/// A zeroed array on huge pages where the system has them: look-ups land far apart, and small pages
/// would miss the TLB on most of them.
pub struct Zeroed<T> {
    map: MmapRaw,
    length: usize,
    item: PhantomData<T>,
}

impl<T: bytemuck::Zeroable + Sync> Zeroed<T> {
    /// The caller has claimed the memory.
    pub fn new(length: u64) -> Result<Self, Stop> {
        const REFUSED: Stop = Stop::Limit("the system has not enough memory for this table");
        let length = usize::try_from(length).or(Err(REFUSED))?;
        let bytes = length.checked_mul(size_of::<T>()).ok_or(REFUSED)?;
        let map = memmap2::MmapMut::map_anon(bytes.max(1)).or(Err(REFUSED))?;
        #[cfg(target_os = "linux")]
        let _only_a_hint = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map: map.into(), length, item: PhantomData })
    }

    /// The items, which change only through atomics.
    #[inline]
    pub fn items(&self) -> &[T] {
        // SAFETY: the mapping is private, page-aligned, long enough and lives as long as `self`.
        // It starts as zeros, which are a valid `T`, and is only ever reached as `T`.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast::<T>(), self.length) }
    }

    /// The items, while no other thread has them.
    #[inline]
    pub fn items_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `items`, and the exclusive borrow of `self` rules out any other reference.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast::<T>(), self.length) }
    }
}
