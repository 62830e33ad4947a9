//! The sparse space: a division of values into rare and common ones, such that a split has a common
//! value only if exactly one of its parts is rare.

use super::rules::Rules;

/// A value is *rare* if it has an even number of the bits of `mask`, and otherwise *common*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SparseSpace {
    /// The bits that are counted.
    pub mask: u16,
    /// The two classes swap for the heaps that have this remainder by 2. It is the remainder of the heaps
    /// whose splits leave an odd total, so every split must take an even number, or every one an odd.
    pub swapped: Option<u8>,
}

impl SparseSpace {
    /// Whether `value` would be common for `heap`.
    #[inline(always)]
    pub(crate) fn is_common(self, value: u16, heap: usize) -> bool {
        let is_odd = (value & self.mask).count_ones() % 2 == 1;
        is_odd != (self.swapped == Some((heap % 2) as u8))
    }
}

/// How often each value has come, for even and for odd heaps.
#[derive(Default)]
pub(super) struct Frequencies {
    counts: Vec<[i64; 2]>,
    heaps: usize,
}

impl Frequencies {
    /// Counts the values that are new since the last call. All are below `bound`, a power of two.
    pub(super) fn update(&mut self, values: &[u16], bound: usize) {
        self.counts.resize(bound, [0; 2]);
        for (heap, &value) in values.iter().enumerate().skip(self.heaps) {
            self.counts[usize::from(value)][heap % 2] += 1;
        }
        self.heaps = values.len();
    }

    /// The space in which the fewest heaps are rare.
    pub(super) fn sparsest(&self, rules: &Rules) -> SparseSpace {
        let mut best = SparseSpace::default();
        let mut least_surplus = i64::MAX;
        let swappable = swappable_remainder(rules);
        for (mask, [even, odd]) in (0..).zip(self.rare_less_common()) {
            let swapped_surplus = match swappable {
                None => i64::MAX,
                Some(0) => odd - even,
                Some(_) => even - odd,
            };
            for (swapped, surplus) in [(None, even + odd), (swappable, swapped_surplus)] {
                if surplus < least_surplus {
                    least_surplus = surplus;
                    best = SparseSpace { mask, swapped };
                }
            }
        }
        best
    }

    /// For every mask at once, the rare heaps less the common ones: the Walsh-Hadamard transform.
    fn rare_less_common(&self) -> Vec<[i64; 2]> {
        let mut surplus = self.counts.clone();
        for bit in 0..surplus.len().ilog2() {
            for block in surplus.chunks_mut(2 << bit) {
                let (without, with) = block.split_at_mut(1 << bit);
                for (low, high) in
                    without.as_flattened_mut().iter_mut().zip(with.as_flattened_mut())
                {
                    let sum = *low + *high;
                    *high = *low - *high;
                    *low = sum;
                }
            }
        }
        surplus
    }
}

/// The remainder by 2 of the heaps whose splits all leave an odd total, if there are such heaps.
fn swappable_remainder(rules: &Rules) -> Option<u8> {
    let remainder = rules.splits.first()?.take % 2;
    let all_agree = rules.splits.iter().all(|split| split.take % 2 == remainder);
    all_agree.then_some(1 - remainder as u8)
}
