//! The value of one heap, by the sparse space.

use super::rules::Rules;
use super::space::SparseSpace;

/// A heap whose value is rare.
#[derive(Clone, Copy, Debug)]
pub(super) struct RareHeap {
    pub(super) heap: usize,
    pub(super) value: u16,
}

/// Room for the work on one heap.
#[derive(Default)]
pub(super) struct OneHeap {
    /// Whether a move is known that reaches each value.
    reached: Vec<bool>,
    /// The rare values that still have none, rising.
    missing: Vec<u16>,
}

impl OneHeap {
    /// The value of the heap after `values`, which are all below `bound`, a power of two.
    #[inline(always)]
    pub(super) fn value(
        &mut self,
        rules: &Rules,
        space: SparseSpace,
        rare: &[RareHeap],
        values: &[u16],
        bound: usize,
    ) -> u16 {
        let heap = values.len();
        self.reached.clear();
        self.reached.resize(bound, false);
        self.mark_all_that_may_be_common(rules, rare, values);

        // No move reaches the least unmarked common value, so the heap's value is that or a rare one below it.
        let mut upper = bound as u16;
        self.missing.clear();
        for value in 0..bound as u16 {
            if self.reached[usize::from(value)] {
                continue;
            }
            if rules.splits.is_empty() || space.is_common(value, heap) {
                upper = value;
                break;
            }
            self.missing.push(value);
        }

        let unmarked = self.mark_splits_while_many_are_missing(rules, values);
        for &value in &self.missing {
            if rules.find_split(values, heap, value, unmarked).is_none() {
                return value;
            }
        }
        upper
    }

    /// Marks the moves that leave nothing, one heap, or a rare part.
    #[inline(always)]
    fn mark_all_that_may_be_common(&mut self, rules: &Rules, rare: &[RareHeap], values: &[u16]) {
        let heap = values.len();
        let reached = &mut self.reached[..];
        if heap <= rules.most_taken && rules.whole.binary_search(&heap).is_ok() {
            reached[0] = true;
        }
        for &take in rules.singles.iter().take_while(|&&take| take < heap) {
            reached[usize::from(values[heap - take])] = true;
        }
        for split in &rules.splits {
            let total = heap.saturating_sub(split.take);
            let barred = if split.unequal { total } else { 0 };
            for part in rare.iter().take_while(|part| part.heap < total) {
                if 2 * part.heap != barred {
                    reached[usize::from(part.value ^ values[total - part.heap])] = true;
                }
            }
        }
    }

    /// Gives the least smaller part whose splits are not marked. A search for one value goes about ten
    /// times as fast as marking does, so it is left to find the last few.
    #[inline(always)]
    fn mark_splits_while_many_are_missing(&mut self, rules: &Rules, values: &[u16]) -> usize {
        const FEW: usize = 8;
        let heap = values.len();
        let reached = &mut self.reached[..];
        let mut first = 1;
        while self.missing.len() > FEW && first <= heap / 2 {
            let next = first + 64 + 4 * self.missing.len();
            for split in &rules.splits {
                let end = split.smaller_parts(heap).end.min(next);
                if first >= end {
                    continue;
                }
                let total = heap - split.take;
                let larger = values[total + 1 - end..=total - first].iter().rev();
                for (one, other) in values[first..end].iter().zip(larger) {
                    reached[usize::from(one ^ other)] = true;
                }
            }
            self.missing.retain(|&value| !reached[usize::from(value)]);
            first = next;
        }
        first
    }
}
