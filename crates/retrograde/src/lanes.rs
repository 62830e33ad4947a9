//! Sets of lanes: in one machine word, or in several.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

/// A set of the positions in one group, one bit each.
pub trait Lanes:
    Copy
    + Debug
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The number of lanes.
    const COUNT: u32;
    /// No lane.
    const EMPTY: Self;
    /// A set that threads share. Rounds are separated by joins, so no access needs ordering.
    type Shared: bytemuck::Zeroable + Send + Sync;

    /// The set of `lane` alone.
    fn single(lane: u32) -> Self;
    /// The lanes in rising order.
    fn lanes(self) -> impl Iterator<Item = u32>;
    /// The 64 lanes from `64 * index` up.
    fn word(self, index: usize) -> u64;
    /// How many lanes are set.
    fn count(self) -> u32;
    /// Exchanges each lane `i` with lane `COUNT - 1 - i`.
    fn reversed(self) -> Self;
    /// Moves each lane up by `lanes` modulo their number, and the highest round to the lowest.
    fn rotated(self, lanes: u32) -> Self;
    /// Appends its bytes, lowest lanes first.
    fn write(self, bytes: &mut Vec<u8>);
    /// Takes what [`write`](Self::write) appended from the start of `bytes`.
    fn read(bytes: &mut &[u8]) -> Option<Self>;
    /// Reads a shared set.
    fn load(shared: &Self::Shared) -> Self;
    /// Overwrites a shared set.
    fn store(self, shared: &Self::Shared);
    /// Adds to a shared set.
    fn merge_into(self, shared: &Self::Shared);

    /// Removes from a shared set.
    fn remove_from(self, shared: &Self::Shared);
    /// Sets that no other thread has, as plain ones. Loops over atomics get no wide instructions.
    fn unshared(shared: &mut [Self::Shared]) -> &mut [Self];

    /// Whether no lane is set.
    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The lanes that `keep` accepts.
    fn filter(self, mut keep: impl FnMut(u32) -> bool) -> Self {
        self.lanes()
            .filter(|&lane| keep(lane))
            .fold(Self::EMPTY, |set, lane| set | Self::single(lane))
    }
}

/// The method [`Lanes::unshared`], for a set that is laid out as its atomics are.
macro_rules! unshared {
    () => {
        #[allow(unsafe_code)]
        fn unshared(shared: &mut [Self::Shared]) -> &mut [Self] {
            // SAFETY: an atomic integer has the size and the valid values of the plain one, and at
            // least its alignment. The borrow is exclusive, so nothing accesses them atomically.
            unsafe { std::slice::from_raw_parts_mut(shared.as_mut_ptr().cast(), shared.len()) }
        }
    };
}

macro_rules! word_lanes {
    ($word:ty, $shared:ty) => {
        impl Lanes for $word {
            const COUNT: u32 = <$word>::BITS;
            const EMPTY: Self = 0;
            type Shared = $shared;

            #[inline]
            fn single(lane: u32) -> Self {
                1 << lane
            }
            #[inline]
            fn lanes(mut self) -> impl Iterator<Item = u32> {
                std::iter::from_fn(move || {
                    let lowest = (self != 0).then(|| self.trailing_zeros());
                    self &= self.wrapping_sub(1);
                    lowest
                })
            }
            #[inline]
            fn word(self, _index: usize) -> u64 {
                self.into()
            }
            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
            #[inline]
            fn rotated(self, lanes: u32) -> Self {
                self.rotate_left(lanes)
            }
            #[inline]
            fn write(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
            #[inline]
            fn read(bytes: &mut &[u8]) -> Option<Self> {
                let (word, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(Self::from_le_bytes(*word))
            }
            #[inline]
            fn load(shared: &$shared) -> Self {
                shared.load(Relaxed)
            }
            #[inline]
            fn store(self, shared: &$shared) {
                shared.store(self, Relaxed);
            }
            #[inline]
            fn merge_into(self, shared: &$shared) {
                shared.fetch_or(self, Relaxed);
            }
            #[inline]
            fn remove_from(self, shared: &$shared) {
                shared.fetch_and(!self, Relaxed);
            }
            unshared!();
        }
    };
}

word_lanes!(u16, AtomicU16);
word_lanes!(u64, AtomicU64);

/// More lanes than a machine word has, lowest word first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Wide<const WORDS: usize>([u64; WORDS]);

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl<const WORDS: usize> $operator for Wide<WORDS> {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

impl<const WORDS: usize> Wide<WORDS> {
    /// The 64 lanes from `first` up; those outside the set are clear.
    fn window(&self, first: i64) -> u64 {
        let word = |index: i64| u128::from(*self.0.get(index as usize).unwrap_or(&0));
        let index = first.div_euclid(64);
        ((word(index + 1) << 64 | word(index)) >> first.rem_euclid(64)) as u64
    }

    fn shifted_down(self, lanes: i64) -> Self {
        Self(std::array::from_fn(|word| self.window(word as i64 * 64 + lanes)))
    }
}

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl<const WORDS: usize> Shl<u32> for Wide<WORDS> {
    type Output = Self;
    fn shl(self, lanes: u32) -> Self {
        self.shifted_down(-i64::from(lanes))
    }
}

impl<const WORDS: usize> Shr<u32> for Wide<WORDS> {
    type Output = Self;
    fn shr(self, lanes: u32) -> Self {
        self.shifted_down(i64::from(lanes))
    }
}

impl<const WORDS: usize> Lanes for Wide<WORDS> {
    const COUNT: u32 = 64 * WORDS as u32;
    const EMPTY: Self = Self([0; WORDS]);
    type Shared = [AtomicU64; WORDS];

    fn single(lane: u32) -> Self {
        let mut set = Self::EMPTY;
        set.0[lane as usize / 64] = 1 << (lane % 64);
        set
    }
    fn lanes(self) -> impl Iterator<Item = u32> {
        (0..).zip(self.0).flat_map(|(index, word)| word.lanes().map(move |lane| index * 64 + lane))
    }
    fn word(self, index: usize) -> u64 {
        self.0[index]
    }
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
    fn reversed(self) -> Self {
        Self(std::array::from_fn(|word| self.0[WORDS - 1 - word].reverse_bits()))
    }
    fn rotated(self, lanes: u32) -> Self {
        let lanes = lanes % Self::COUNT;
        self << lanes | self >> (Self::COUNT - lanes)
    }
    fn write(self, bytes: &mut Vec<u8>) {
        for word in self.0 {
            word.write(bytes);
        }
    }
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let mut words = [0; WORDS];
        for word in &mut words {
            *word = u64::read(bytes)?;
        }
        Some(Self(words))
    }
    fn load(shared: &Self::Shared) -> Self {
        Self(shared.each_ref().map(u64::load))
    }
    fn store(self, shared: &Self::Shared) {
        for (word, shared) in self.0.iter().zip(shared) {
            word.store(shared);
        }
    }
    fn merge_into(self, shared: &Self::Shared) {
        for (word, shared) in self.0.iter().zip(shared) {
            word.merge_into(shared);
        }
    }
    fn remove_from(self, shared: &Self::Shared) {
        for (&word, shared) in self.0.iter().zip(shared) {
            if word != 0 {
                word.remove_from(shared);
            }
        }
    }
    unshared!();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each operation only moves bits, so single bits show where each one goes.
    #[test]
    fn two_words_behave_as_one_wide_integer() {
        let wide = |bits: u128| Wide([bits as u64, (bits >> 64) as u64]);
        let mixed = 0x9e37_79b9_7f4a_7c15_ff51_afd7_ed55_8ccd;
        for bits in (0..128).map(|bit| 1 << bit).chain([0, mixed, !mixed, u128::MAX]) {
            for shift in 0..128 {
                assert_eq!(wide(bits) << shift, wide(bits << shift));
                assert_eq!(wide(bits) >> shift, wide(bits >> shift));
                assert_eq!(wide(bits).rotated(shift), wide(bits.rotate_left(shift)));
            }
            assert_eq!(wide(bits).reversed(), wide(bits.reverse_bits()));
            let mut bytes = Vec::new();
            wide(bits).write(&mut bytes);
            assert_eq!(bytes, bits.to_le_bytes());
            assert_eq!(Wide::read(&mut &bytes[..]), Some(wide(bits)));
            assert!(wide(bits).lanes().eq((0..128).filter(|lane| bits >> lane & 1 == 1)));
        }
    }
}
