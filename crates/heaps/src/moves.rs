//! The moves of one heap, one by one.

use crate::code::Code;
use crate::period::Period;

/// Is given the heaps that a move leaves, smallest first, and says whether that move is wanted.
pub(crate) type Visitor<'a, E> = &'a mut dyn FnMut(&[u64]) -> Result<bool, E>;

/// Visits the moves of `heap`.
///
/// A `period` promises that only the nim-values of the parts decide whether a move is wanted. Moves
/// that then cannot be wanted are passed over, which lets a huge heap end.
pub(crate) fn visit_moves<E>(
    code: &Code,
    heap: u64,
    period: Option<Period>,
    visit: Visitor<'_, E>,
) -> Result<(), E> {
    let most_taken = code.most_taken().map_or(heap, |most| heap.min(most as u64));
    let mut partitions = Partitions { parts: Vec::new(), unequal: false, period, visit };
    for take in 0..=most_taken {
        let digit = code.digit(take);
        partitions.unequal = digit.unequal;
        for count in digit.part_counts() {
            partitions.complete(heap - take, count as u64, 1)?;
        }
    }
    Ok(())
}

/// Visits the ways to break `total` into `count` unequal heaps.
pub(crate) fn visit_unequal_parts<E>(
    total: u64,
    count: usize,
    visit: Visitor<'_, E>,
) -> Result<(), E> {
    let mut partitions = Partitions { parts: Vec::new(), unequal: true, period: None, visit };
    partitions.complete(total, count as u64, 1).map(drop)
}

struct Partitions<'a, E> {
    /// The parts that are chosen so far.
    parts: Vec<u64>,
    unequal: bool,
    period: Option<Period>,
    visit: Visitor<'a, E>,
}

impl<E> Partitions<'_, E> {
    /// Breaks `rest` into `count` more parts of at least `least`, and says whether any way was wanted.
    fn complete(&mut self, rest: u64, count: u64, least: u64) -> Result<bool, E> {
        if count == 0 {
            return if rest == 0 { (self.visit)(&self.parts) } else { Ok(false) };
        }
        let first = if count == 1 { least.max(rest) } else { least };
        let mut any_wanted = false;
        let mut unwanted_in_a_row = 0;
        for part in first..=rest / count {
            self.parts.push(part);
            let is_wanted =
                self.complete(rest - part, count - 1, part + u64::from(self.unequal))?;
            self.parts.pop();
            any_wanted |= is_wanted;
            // Moving a period from this part to the largest keeps the values. So if a larger part
            // were wanted, one in this last period would have been.
            if let Some(period) = self.period.filter(|period| part >= period.start) {
                unwanted_in_a_row = if is_wanted { 0 } else { unwanted_in_a_row + 1 };
                if unwanted_in_a_row == period.length {
                    break;
                }
            }
        }
        Ok(any_wanted)
    }
}
