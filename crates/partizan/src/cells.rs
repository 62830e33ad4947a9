//! Sets of a board's cells: one machine word where that is enough, and any length where not.

use std::fmt::Debug;
use std::hash::Hash;

/// A cell's number: row by row from the top left.
pub(crate) type Cell = usize;

pub(crate) trait Cells:
    Clone + Debug + Default + Ord + Hash + Send + Sync + 'static
{
    /// The number of cells, if the type has a limit. Such a set is cheap to shift and to turn.
    const WORD_BITS: Option<usize>;

    /// The cells below `count` that are members.
    fn from_fn(count: usize, is_member: impl Fn(Cell) -> bool) -> Self;
    fn has(&self, cell: Cell) -> bool;
    fn toggle(&mut self, cell: Cell);
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn without(&self, other: &Self) -> Self;
    /// Adds `count` to every cell's number. Cells past the type's limit are lost.
    fn raised(&self, count: usize) -> Self;
    fn lowered(&self, count: usize) -> Self;
    /// Sends each cell `n` to `last - n`.
    fn reversed(&self, last: Cell) -> Self;
    /// In rising order.
    fn cells(&self) -> impl Iterator<Item = Cell>;
    fn last(&self) -> Option<Cell>;
    fn is_empty(&self) -> bool;
    fn count(&self) -> u32;
    /// Its 64-bit words, lowest first.
    fn words(&self) -> impl Iterator<Item = u64>;

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        0
    }

    #[inline]
    fn toggled<const COUNT: usize>(&self, cells: [Cell; COUNT]) -> Self {
        let mut set = self.clone();
        for cell in cells {
            set.toggle(cell);
        }
        set
    }

    #[inline]
    fn first(&self) -> Option<Cell> {
        self.cells().next()
    }
}

macro_rules! word_cells {
    ($word:ty) => {
        impl Cells for $word {
            const WORD_BITS: Option<usize> = Some(<$word>::BITS as usize);

            fn from_fn(count: usize, is_member: impl Fn(Cell) -> bool) -> Self {
                (0..count).fold(0, |set, cell| set | <$word>::from(is_member(cell)) << cell)
            }
            #[inline]
            fn has(&self, cell: Cell) -> bool {
                self >> cell & 1 == 1
            }
            #[inline]
            fn toggle(&mut self, cell: Cell) {
                *self ^= 1 << cell;
            }
            #[inline]
            fn and(&self, other: &Self) -> Self {
                self & other
            }
            #[inline]
            fn or(&self, other: &Self) -> Self {
                self | other
            }
            #[inline]
            fn without(&self, other: &Self) -> Self {
                self & !other
            }
            #[inline]
            fn raised(&self, count: usize) -> Self {
                self << count
            }
            #[inline]
            fn lowered(&self, count: usize) -> Self {
                self >> count
            }
            #[inline]
            fn reversed(&self, last: Cell) -> Self {
                self.reverse_bits() >> (<$word>::BITS as usize - 1 - last)
            }
            #[inline]
            fn cells(&self) -> impl Iterator<Item = Cell> {
                let mut rest = *self;
                std::iter::from_fn(move || {
                    let lowest = (rest != 0).then(|| rest.trailing_zeros() as Cell);
                    rest &= rest.wrapping_sub(1);
                    lowest
                })
            }
            #[inline]
            fn last(&self) -> Option<Cell> {
                self.checked_ilog2().map(|cell| cell as Cell)
            }
            #[inline]
            fn is_empty(&self) -> bool {
                *self == 0
            }
            #[inline]
            fn count(&self) -> u32 {
                self.count_ones()
            }
            #[inline]
            fn words(&self) -> impl Iterator<Item = u64> {
                (0..<$word>::BITS / 64).map(move |index| (self >> (64 * index)) as u64)
            }
        }
    };
}

word_cells!(u64);
word_cells!(u128);

/// Lowest word first. The last word is never 0, so equal sets are equal vectors.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Long(Vec<u64>);

impl Long {
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    fn from_words(length: usize, word: impl Fn(usize) -> u64) -> Self {
        let length = (0..length).rfind(|&index| word(index) != 0).map_or(0, |last| last + 1);
        Self((0..length).map(word).collect())
    }

    /// The 64 cells from `first` up. Numbers wrap, so that there are empty cells below 0.
    fn window(&self, first: usize) -> u64 {
        let low = self.word(first / 64);
        let high = self.word(first.wrapping_add(64) / 64);
        ((u128::from(high) << 64 | u128::from(low)) >> (first % 64)) as u64
    }
}

// These loop and allocate, so inlining them would only multiply each ruleset's code.
impl Cells for Long {
    const WORD_BITS: Option<usize> = None;

    fn from_fn(count: usize, is_member: impl Fn(Cell) -> bool) -> Self {
        Self::from_words(count.div_ceil(64), |index| {
            let first = 64 * index;
            u64::from_fn((count - first).min(64), |bit| is_member(first + bit))
        })
    }
    fn has(&self, cell: Cell) -> bool {
        self.word(cell / 64).has(cell % 64)
    }
    #[inline(never)]
    fn toggle(&mut self, cell: Cell) {
        self.0.resize(self.0.len().max(cell / 64 + 1), 0);
        self.0[cell / 64].toggle(cell % 64);
        while self.0.pop_if(|word| *word == 0).is_some() {}
    }
    #[inline(never)]
    fn and(&self, other: &Self) -> Self {
        Self::from_words(self.0.len().min(other.0.len()), |index| self.0[index] & other.0[index])
    }
    #[inline(never)]
    fn or(&self, other: &Self) -> Self {
        Self::from_words(self.0.len().max(other.0.len()), |index| {
            self.word(index) | other.word(index)
        })
    }
    #[inline(never)]
    fn without(&self, other: &Self) -> Self {
        Self::from_words(self.0.len(), |index| self.0[index] & !other.word(index))
    }
    #[inline(never)]
    fn raised(&self, count: usize) -> Self {
        Self::from_words(self.0.len() + count.div_ceil(64), |index| {
            self.window((64 * index).wrapping_sub(count))
        })
    }
    #[inline(never)]
    fn lowered(&self, count: usize) -> Self {
        Self::from_words(self.0.len().saturating_sub(count / 64), |index| {
            self.window(64 * index + count)
        })
    }
    #[inline(never)]
    fn reversed(&self, last: Cell) -> Self {
        Self::from_words(last / 64 + 1, |index| {
            self.window(last.wrapping_sub(64 * index + 63)).reverse_bits()
        })
    }
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(index, word)| word.cells().map(move |cell| 64 * index + cell))
    }
    fn last(&self) -> Option<Cell> {
        Some(self.0.last()?.ilog2() as Cell + 64 * (self.0.len() - 1))
    }
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
    #[inline(never)]
    fn count(&self) -> u32 {
        self.0.iter().map(Cells::count).sum()
    }
    fn words(&self) -> impl Iterator<Item = u64> {
        self.0.iter().copied()
    }
    fn heap_bytes(&self) -> usize {
        self.0.capacity() * size_of::<u64>() + 16
    }
}
