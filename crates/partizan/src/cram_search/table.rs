//! The transposition table: the nimbers that each shape may still have. When it is full, it forgets
//! the smallest shapes.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use super::nimbers::Nimbers;
use super::shape::Shape;
use crate::growing_table::{Bucket, Buckets, GrowingTable};

const ENTRIES_IN_BUCKET: usize = 3;

pub(super) type Table = GrowingTable<Line>;
pub(super) type Entries = Buckets<Line>;

/// A bucket: its version, and the nimbers and the keys of its entries.
///
/// The version is a sequence lock, so that no thread takes parts of two entries for one. It rises
/// before and after each write, and so is odd during one.
type Line = (AtomicU32, [AtomicU32; ENTRIES_IN_BUCKET], [StoredKey; ENTRIES_IN_BUCKET]);
const _: () = assert!(size_of::<Line>() == 64);

/// Squares and loops. A vacant entry has no squares.
type StoredKey = [AtomicU64; 2];

#[inline(always)]
fn load([squares, loops]: &StoredKey) -> Shape {
    Shape { squares: squares.load(Relaxed), loops: loops.load(Relaxed) }
}

/// Finds nothing in a bucket that is being written.
#[inline(always)]
fn find((version, nimbers, keys): &Line, key: Shape) -> Nimbers {
    let version_before = version.load(Acquire);
    let mut possible = Nimbers::ALL.0;
    for index in 0..ENTRIES_IN_BUCKET {
        let held = load(&keys[index]);
        let is_other = (held.squares ^ key.squares) | (held.loops ^ key.loops) != 0;
        // No branch, since a hit is as likely as a miss.
        possible &= nimbers[index].load(Relaxed) | u32::from(is_other).wrapping_neg();
    }
    fence(Acquire);
    let is_intact = version.load(Relaxed) == version_before & !1;
    if is_intact { Nimbers(possible) } else { Nimbers::ALL }
}

impl Bucket for Line {
    const ENTRIES: usize = ENTRIES_IN_BUCKET;

    fn copy_to(&self, larger: &Entries) {
        let (_, _, keys) = self;
        for key in keys.iter().map(load) {
            if key.squares != 0 {
                larger.put(key, find(self, key));
            }
        }
    }
}

#[inline(always)]
pub(super) fn hash(key: Shape) -> u64 {
    const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = key.squares.wrapping_mul(SCRAMBLE) ^ key.loops;
    (mixed ^ mixed >> 32).wrapping_mul(SCRAMBLE)
}

impl Entries {
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Shape) {
        self.prefetch_bucket(hash(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Shape) -> Nimbers {
        find(self.bucket(hash(key)), key)
    }

    /// Adds to what is known of a shape, unless another thread is writing its bucket. Says whether
    /// that made a new entry.
    #[inline(always)]
    pub(super) fn put(&self, key: Shape, mut possible: Nimbers) -> bool {
        let (version, nimbers, keys) = self.bucket(hash(key));
        let version_before = version.fetch_or(1, Acquire);
        if version_before & 1 == 1 {
            return false;
        }
        fence(Release);
        let own = (0..ENTRIES_IN_BUCKET).find(|&index| load(&keys[index]) == key);
        if let Some(index) = own {
            possible.0 &= nimbers[index].load(Relaxed);
        }
        let size = |&index: &usize| load(&keys[index]).squares.count_ones();
        if let Some(index) = own.or_else(|| (0..ENTRIES_IN_BUCKET).min_by_key(size)) {
            let [squares, loops] = &keys[index];
            squares.store(key.squares, Relaxed);
            loops.store(key.loops, Relaxed);
            nimbers[index].store(possible.0, Relaxed);
        }
        version.store(version_before.wrapping_add(2), Release);
        own.is_none()
    }
}
