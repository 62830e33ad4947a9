//! The moves of an octal game, sorted by what they leave.

use std::ops::Range;

use crate::code::Code;

/// A kind of move that leaves two heaps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub(super) take: usize,
    pub(super) unequal: bool,
}

impl Split {
    /// The sizes that the smaller part may have, when this move is made from `heap`.
    #[inline(always)]
    pub(super) fn smaller_parts(self, heap: usize) -> Range<usize> {
        let total = heap.saturating_sub(self.take + usize::from(self.unequal));
        1..total / 2 + 1
    }
}

/// A move that every large heap has: it leaves the heap that is `distance` smaller, and beside it either
/// nothing or one fixed heap. Over neighbouring heaps, its results are neighbours in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shift {
    pub(super) distance: usize,
    /// The value of the fixed heap, or 0.
    pub(super) beside: u16,
}

/// A code with at most two parts and no repeating tail. Each list rises by the tokens taken.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    /// The heaps that may be taken whole.
    pub(super) whole: Vec<usize>,
    /// The tokens that may be taken to leave one heap.
    pub(super) singles: Vec<usize>,
    pub(super) splits: Vec<Split>,
    pub(super) most_taken: usize,
}

impl Rules {
    pub(super) fn of(code: &Code) -> Self {
        let mut rules = Self::default();
        for (take, digit) in code.head_moves() {
            if digit.allows(0) {
                rules.whole.push(take);
            }
            if digit.allows(1) {
                rules.singles.push(take);
            }
            if digit.allows(2) {
                rules.splits.push(Split { take, unequal: digit.unequal });
            }
            rules.most_taken = take;
        }
        rules
    }

    /// A split of `heap` with this value, whose smaller part is at least `least`.
    #[inline(always)]
    pub(super) fn find_split(
        &self,
        values: &[u16],
        heap: usize,
        value: u16,
        least: usize,
    ) -> Option<Shift> {
        // One kind of split may never give a value that another gives soon, so they take turns.
        const TURN: usize = 1024;
        for first in (least..=heap / 2).step_by(TURN) {
            for split in &self.splits {
                let end = split.smaller_parts(heap).end.min(first + TURN);
                if first >= end {
                    continue;
                }
                let total = heap - split.take;
                let larger = &values[total + 1 - end..=total - first];
                if let Some(offset) = find_sum(&values[first..end], larger, value) {
                    let part = first + offset;
                    return Some(Shift { distance: split.take + part, beside: values[part] });
                }
            }
        }
        None
    }
}

/// The first place at which `forwards`, and `backwards` read from its end, have the nim-sum `value`.
#[inline(always)]
fn find_sum(forwards: &[u16], backwards: &[u16], value: u16) -> Option<usize> {
    const LANES: usize = 64;
    let mut passed = 0;
    let chunks = forwards.as_chunks::<LANES>().0.iter();
    for (ones, others) in chunks.zip(backwards.as_rchunks::<LANES>().1.iter().rev()) {
        let mut least = u16::MAX;
        for lane in 0..LANES {
            least = least.min(ones[lane] ^ others[LANES - 1 - lane] ^ value);
        }
        if least == 0 {
            break;
        }
        passed += LANES;
    }
    let others = backwards[..backwards.len() - passed].iter().rev();
    let offset =
        forwards[passed..].iter().zip(others).position(|(one, other)| one ^ other == value);
    Some(passed + offset?)
}
