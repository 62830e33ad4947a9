//! Guesses for a block of heaps: each is the least common value that no move reaches. That is the
//! heap's value unless a rare value below it is out of reach too.
//!
//! Only the moves that leave one heap or a rare part can reach a common value, and each of them is a
//! [`Shift`]. One pass over the shifts marks, for 32 heaps side by side, what they reach by leaving a heap
//! that is known. Within the block, each new guess then passes its marks on to the heaps after it.

use super::one_heap::RareHeap;
use super::rules::{Rules, Shift};
use super::space::SparseSpace;

/// The heaps in a block.
pub(super) const BLOCK: usize = 32;
/// Stands for a value that is not known yet. Its sum with any value is too large to be marked.
pub(super) const UNKNOWN: u16 = 1 << 15;
/// Each word of marks costs a pass over the shifts, so with larger values one heap at a time is faster.
pub(super) const LARGEST_BOUND: usize = 512;
/// The values in a word of marks.
const WORD: usize = 32;

/// One word of marks for each heap of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Marks([u32; BLOCK]);

pub(super) struct Guesser {
    shifts: Vec<Shift>,
    /// For each word, the common values of even and of odd heaps.
    common: Vec<[u32; 2]>,
    /// For each value and word, what a heap of that value marks for the heap `d` larger, at `BLOCK + d`.
    passed_on: Vec<[u32; 2 * BLOCK]>,
    marks: Vec<Marks>,
}

impl Guesser {
    /// For values below `bound`, a power of two.
    pub(super) fn new(rules: &Rules, space: SparseSpace, rare: &[RareHeap], bound: usize) -> Self {
        let words = bound.div_ceil(WORD);
        let mut common = vec![[0; 2]; words];
        for value in 0..bound {
            for (remainder, word) in common[value / WORD].iter_mut().enumerate() {
                *word |= u32::from(space.is_common(value as u16, remainder)) << (value % WORD);
            }
        }
        let mut guesser = Self {
            shifts: Vec::new(),
            common,
            passed_on: vec![[0; 2 * BLOCK]; bound * words],
            marks: vec![Marks::default(); words],
        };
        for &take in &rules.singles {
            guesser.add_shift(Shift { distance: take, beside: 0 });
        }
        for &part in rare {
            guesser.add_rare(rules, part);
        }
        guesser.shifts.sort_unstable();
        guesser.shifts.dedup();
        guesser
    }

    pub(super) fn add_rare(&mut self, rules: &Rules, part: RareHeap) {
        // Where parts must be unequal, this also marks the barred split in halves. Its value is rare,
        // so that mark is never read.
        for split in &rules.splits {
            self.add_shift(Shift { distance: split.take + part.heap, beside: part.value });
        }
    }

    fn add_shift(&mut self, shift: Shift) {
        self.shifts.push(shift);
        if shift.distance >= BLOCK {
            return;
        }
        for (value, words) in self.passed_on.chunks_mut(self.marks.len()).enumerate() {
            let reached = value ^ usize::from(shift.beside);
            words[reached / WORD][BLOCK + shift.distance] |= 1 << (reached % WORD);
        }
    }

    /// Fills in the block at `start`, which is [`UNKNOWN`] and lies beyond every shift's distance. Gives
    /// the number of guesses, which is less than a block if one would pass the bound.
    #[inline(always)]
    pub(super) fn guess(&mut self, values: &mut [u16], start: usize) -> usize {
        let words = self.marks.len();
        // The words for large values are only marked once a heap of the block needs them.
        let mut marked_words = 0;
        for lane in 0..BLOCK {
            let heap = start + lane;
            let mut word = 0;
            let free = loop {
                if word == marked_words {
                    if word == words {
                        return lane;
                    }
                    self.marks[word] = mark(&self.shifts, values, start, word);
                    marked_words += 1;
                }
                let free = self.common[word][heap % 2] & !self.marks[word].0[lane];
                if free != 0 {
                    break free;
                }
                word += 1;
            };
            let value = word * WORD + free.trailing_zeros() as usize;
            values[heap] = value as u16;

            let passed_on = &self.passed_on[value * words..];
            for (marks, passed) in self.marks[..marked_words].iter_mut().zip(passed_on) {
                let passed = &passed[BLOCK - lane..][..BLOCK];
                let mut all = *marks;
                for (known, new) in all.0.iter_mut().zip(passed) {
                    *known |= new;
                }
                *marks = all;
            }
        }
        BLOCK
    }
}

/// One word of what the shifts reach from each heap of the block at `start`.
#[inline(always)]
fn mark(shifts: &[Shift], values: &[u16], start: usize, word: usize) -> Marks {
    let mut marks = Marks::default();
    for shift in shifts {
        let left = &values[start - shift.distance..][..BLOCK];
        // This turns the values of this word into 0 to 31, and every other into more.
        let offset = u32::from(shift.beside) ^ (word * WORD) as u32;
        for (marked, &value) in marks.0.iter_mut().zip(left) {
            *marked |= 1_u32.unbounded_shl(u32::from(value) ^ offset);
        }
    }
    marks
}
