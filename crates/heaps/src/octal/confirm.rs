//! Confirms guesses, by finding a move to each rare value below them.
//!
//! A [`Shift`] that has reached a value from one heap reaches it from a good share of all heaps. So each value
//! keeps such *witnesses*, and tries them on a batch of heaps side by side. Only a heap that they all miss
//! is searched, and the move that is found becomes a witness too.

use std::cmp::Reverse;

use super::recent::{Lanes, REACH, Recent};
use super::rules::{Rules, Shift};
use super::space::SparseSpace;

pub(super) const MOST_WITNESSES: usize = 2048;

#[derive(Default)]
pub(super) struct Witnesses {
    by_value: Vec<Vec<Shift>>,
    recent: Recent,
}

impl Witnesses {
    /// The heap of the first guess that is in doubt, or else the end of `values`. The guesses are those from
    /// `start`, which never falls from one call to the next. All values are below `bound`.
    #[inline(always)]
    pub(super) fn confirm(
        &mut self,
        rules: &Rules,
        space: SparseSpace,
        values: &[u16],
        start: usize,
        bound: usize,
    ) -> usize {
        self.recent.record(values, start, bound);
        self.by_value.resize(bound, Vec::new());
        let mut end = values.len();
        // The heaps whose guess is above the value in hand.
        let mut above = Lanes::first(end - start);
        for (value, witnesses) in (0..).zip(&mut self.by_value) {
            above.remove(self.recent.having(value, start));
            if above == Lanes::NONE {
                break;
            }
            let mut missing = above;
            if space.is_common(value, start) {
                missing.remove(Lanes::EVEN);
            }
            if space.is_common(value, start + 1) {
                missing.remove(Lanes::ODD);
            }
            let reached_by =
                |shift: Shift| self.recent.having(value ^ shift.beside, start - shift.distance);
            for some in witnesses.chunks(4) {
                if missing == Lanes::NONE {
                    break;
                }
                for &shift in some {
                    missing.remove(reached_by(shift));
                }
            }

            while missing != Lanes::NONE
                && let Some(lane) = missing.lowest()
            {
                let Some(shift) = find_move(rules, values, start + lane, value) else {
                    end = start + lane;
                    above.keep(Lanes::first(lane));
                    break;
                };
                missing.remove(Lanes::first(lane + 1));
                // From here on its fixed part is the smaller, so it is legal for every heap.
                if 2 * shift.distance < start && shift.distance <= REACH {
                    missing.remove(reached_by(shift));
                    if witnesses.len() < MOST_WITNESSES {
                        witnesses.push(shift);
                    }
                }
            }
        }
        self.recent.forget(values, end);
        end
    }

    /// Puts first the witnesses that need a value which is frequent among the `latest`.
    pub(super) fn reorder(&mut self, latest: &[u16], bound: usize) {
        let mut frequency = vec![0_u32; bound];
        for &value in latest {
            frequency[usize::from(value)] += 1;
        }
        for (value, witnesses) in self.by_value.iter_mut().enumerate() {
            witnesses.sort_by_key(|shift| Reverse(frequency[value ^ usize::from(shift.beside)]));
            witnesses.truncate(MOST_WITNESSES * 3 / 4);
        }
    }
}

/// A move from `heap`, which is too large to be taken whole, to `value`.
#[inline(always)]
fn find_move(rules: &Rules, values: &[u16], heap: usize, value: u16) -> Option<Shift> {
    match rules.singles.iter().find(|&&take| values[heap - take] == value) {
        Some(&take) => Some(Shift { distance: take, beside: 0 }),
        None => rules.find_split(values, heap, value, 1),
    }
}
