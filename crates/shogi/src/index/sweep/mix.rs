//! The union of several rows, each with its lanes mapped. It is the loop in which wide registers do most.

use hissho_job::with_simd;
use hissho_retrograde::{Lanes, SWEEP_PADDING};

use crate::index::steps::Term;

/// The bytes that are worked on at once: four AVX2 registers, or two cache lines.
const LINE_BYTES: usize = 128;

/// The sets that are worked on at once. Only the first [`line_length`] are used.
pub(super) type Line<S> = [S; LINE_BYTES / size_of::<u16>()];

pub(super) const fn line_length<S>() -> usize {
    LINE_BYTES / size_of::<S>()
}

/// Adds each of `more` to the set in the same place.
#[inline(always)]
pub(super) fn add_all<S: Lanes>(sets: &mut [S], more: &[S]) {
    for (set, &other) in sets.iter_mut().zip(more) {
        *set = *set | other;
    }
}

/// Rows to be united. Those whose lanes are mapped alike form a *batch*, which is mapped only once.
pub(super) struct Mix<S> {
    /// The first group of each row.
    starts: Vec<usize>,
    terms: Vec<Term<S>>,
    /// For each batch: where its rows end, and where its terms do.
    batches: Vec<(usize, usize)>,
}

impl<S: Lanes> Mix<S> {
    pub(super) fn new() -> Self {
        const { assert!(line_length::<S>() <= SWEEP_PADDING) };
        Self { starts: Vec::new(), terms: Vec::new(), batches: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.starts.clear();
        self.terms.clear();
        self.batches.clear();
    }

    /// Adds a row to the batch that is not yet ended.
    #[inline(always)]
    pub(super) fn add_row(&mut self, start: u64) {
        self.starts.push(start as usize);
    }

    /// Ends a batch, whose map is `terms` and also `more`. One without rows is left out.
    #[inline(always)]
    pub(super) fn end_batch(&mut self, terms: &[Term<S>], more: &[Term<S>]) {
        if self.batches.last().map_or(0, |&(rows_end, _)| rows_end) == self.starts.len() {
            return;
        }
        for &term in terms {
            for &other in more {
                self.terms.push(term.and(other));
            }
        }
        self.batches.push((self.starts.len(), self.terms.len()));
    }

    /// Fills `united`, which is whole lines. What lies past the end of a row is of no meaning.
    pub(super) fn unite(&self, sets: &[S], united: &mut [S]) {
        with_simd(
            #[inline(always)]
            || self.unite_lines(sets, united),
        );
    }

    #[inline(always)]
    fn unite_lines(&self, sets: &[S], united: &mut [S]) {
        let length = line_length::<S>();
        for (number, out) in united.chunks_exact_mut(length).enumerate() {
            let place = number * length;
            let sets = &sets[place..];
            let mut all: Line<S> = [S::EMPTY; _];
            let mut first_row = 0;
            let mut first_term = 0;
            for &(rows_end, terms_end) in &self.batches {
                let mut batch: Line<S> = [S::EMPTY; _];
                for &start in &self.starts[first_row..rows_end] {
                    add_all(&mut batch, &sets[start..][..length]);
                }
                for term in &self.terms[first_term..terms_end] {
                    term.add_before(&mut all[..length], &batch[..length]);
                }
                first_row = rows_end;
                first_term = terms_end;
            }
            out.copy_from_slice(&all[..length]);
        }
    }
}
