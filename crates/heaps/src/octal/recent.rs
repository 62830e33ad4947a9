//! The latest heaps as a row of bits for each value, so that one operation asks about a whole batch.

/// The heaps that are asked about together.
pub(super) const BATCH: usize = 64 * BATCH_WORDS;
const BATCH_WORDS: usize = 4;
/// The rows go back at least this far from the newest batch.
pub(super) const REACH: usize = 1 << 15;
/// Not a power of two, or the rows would compete for the same lines of the cache.
const ROW_WORDS: usize = 3 * REACH / 64 + 8;

/// A bit for each heap of a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lanes([u64; BATCH_WORDS]);

impl Lanes {
    pub(super) const NONE: Self = Self([0; BATCH_WORDS]);
    pub(super) const EVEN: Self = Self([0x5555_5555_5555_5555; BATCH_WORDS]);
    pub(super) const ODD: Self = Self([0xaaaa_aaaa_aaaa_aaaa; BATCH_WORDS]);

    /// The first `count` lanes.
    pub(super) fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)
        }))
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, other: Self) {
        for (word, removed) in self.0.iter_mut().zip(other.0) {
            *word &= !removed;
        }
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, other: Self) {
        for (word, kept) in self.0.iter_mut().zip(other.0) {
            *word &= kept;
        }
    }

    pub(super) fn lowest(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }
}

#[derive(Default)]
pub(super) struct Recent {
    rows: Vec<[u64; ROW_WORDS]>,
    /// The heap of each row's first bit.
    first: usize,
    /// The heaps from `first` up to this have their bits.
    end: usize,
}

impl Recent {
    pub(super) fn bytes(bound: usize) -> usize {
        bound * ROW_WORDS * size_of::<u64>()
    }

    /// Catches up with `values`, which are below `bound` and end in the batch at `start`.
    #[inline(always)]
    pub(super) fn record(&mut self, values: &[u16], start: usize, bound: usize) {
        let has_room = start + BATCH + 64 <= self.first + 64 * ROW_WORDS;
        if !has_room || self.rows.len() != bound {
            self.rows.clear();
            self.rows.resize(bound, [0; ROW_WORDS]);
            self.first = start.saturating_sub(REACH);
            self.end = self.first;
        }
        for (place, &value) in (self.end - self.first..).zip(&values[self.end..]) {
            self.rows[usize::from(value)][place / 64] |= 1 << (place % 64);
        }
        self.end = values.len();
    }

    /// Drops the heaps from `end` on, which `values` still has.
    pub(super) fn forget(&mut self, values: &[u16], end: usize) {
        for (place, &value) in (end - self.first..).zip(&values[end..self.end]) {
            self.rows[usize::from(value)][place / 64] &= !(1 << (place % 64));
        }
        self.end = end;
    }

    /// Which of the heaps from `heap` on have `value`.
    #[inline(always)]
    pub(super) fn having(&self, value: u16, heap: usize) -> Lanes {
        let place = heap - self.first;
        let words = &self.rows[usize::from(value)][place / 64..][..BATCH_WORDS + 1];
        let shift = place % 64;
        let mut lanes = Lanes::NONE;
        for word in 0..BATCH_WORDS {
            lanes.0[word] = words[word] >> shift | words[word + 1] << 1 << (63 - shift);
        }
        lanes
    }
}
