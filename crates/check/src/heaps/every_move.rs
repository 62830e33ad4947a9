//! Checks nim-values by their definition.

use hissho_job::Job;

use super::code::Code;
use super::{not_reached, reached_itself};
use crate::refusal::Refusal;

/// Checks every heap.
pub(super) fn check(code: &Code, values: &[u16], job: &Job) -> Result<(), Refusal> {
    let memory = job.empty_reservation();
    let mut sums = Sums::new(values);
    for heap in 0..values.len() {
        if code.most_parts() > 2 {
            memory.grow(sums.list_parts_of(heap, code.most_parts()))?;
        }
        sums.check_heap(code, heap)?;
        job.advance(1)?;
    }
    Ok(())
}

/// The values of sums of heaps.
pub(super) struct Sums<'a> {
    values: &'a [u16],
    /// A power of two that is above every value, and so above that of every sum.
    bound: usize,
    /// At `[parts - 2][total]`, each value of so many heaps with that total. Only a code that leaves
    /// more than two heaps needs these.
    listed: [Vec<Vec<u16>>; 3],
}

impl<'a> Sums<'a> {
    pub(super) fn new(values: &'a [u16]) -> Self {
        let largest = values.iter().copied().fold(0, u16::max);
        Self {
            values,
            bound: (usize::from(largest) + 1).next_power_of_two(),
            listed: Default::default(),
        }
    }

    /// The value of `heap` is the least that none of its moves reaches.
    pub(super) fn check_heap(&self, code: &Code, heap: usize) -> Result<(), Refusal> {
        let mut reached = vec![false; self.bound];
        for rule in &code.rules {
            let Some(total) = heap.checked_sub(rule.take) else { break };
            match rule.parts {
                0 => reached[0] |= total == 0,
                1 => reached[usize::from(self.values[total])] |= total > 0,
                2 => self.mark_pairs(total, rule.unequal, &mut reached),
                parts => {
                    for &value in &self.listed[parts - 2][total] {
                        reached[usize::from(value)] = true;
                    }
                }
            }
        }
        let value = usize::from(self.values[heap]);
        match reached.iter().position(|&is_reached| !is_reached) {
            Some(least) if least == value => Ok(()),
            Some(least) if least < value => Err(not_reached(heap, least)),
            _ => Err(reached_itself(heap)),
        }
    }

    fn mark_pairs(&self, total: usize, unequal: bool, reached: &mut [bool]) {
        for smaller in 1..=total / 2 {
            if !(unequal && 2 * smaller == total) {
                reached[usize::from(self.values[smaller] ^ self.values[total - smaller])] = true;
            }
        }
    }

    /// Lists the values of the next `total` in each number of parts, and gives the bytes that they take.
    fn list_parts_of(&mut self, total: usize, most_parts: usize) -> u64 {
        let mut bytes = 0;
        for parts in 2..=most_parts {
            let mut reached = vec![false; self.bound];
            if parts == 2 {
                self.mark_pairs(total, false, &mut reached);
            } else {
                for smallest in 1..=total / parts {
                    for others in &self.listed[parts - 3][total - smallest] {
                        reached[usize::from(self.values[smallest] ^ others)] = true;
                    }
                }
            }
            let list: Vec<u16> =
                (0..self.bound).filter(|&value| reached[value]).map(|value| value as u16).collect();
            bytes += 2 * size_of_val(&list) + size_of::<u16>() * list.capacity();
            self.listed[parts - 2].push(list);
        }
        bytes as u64
    }
}
