//! Nim-values for the codes that are not octal: those that leave three or four heaps, or that repeat
//! for ever.
//!
//! The values of `total` tokens in `k` parts are those of a smallest part, each added to the values of
//! the rest in `k - 1` parts. These sets are kept, so no move is listed. The moves of a repeating tail
//! from heap `n` include all those from heap `n - tail length`, so each residue has one set that only grows.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};

use crate::code::{Code, Digit};
use crate::moves::visit_unequal_parts;
use crate::value_set::ValueSet;

/// Tokens that are broken into two or more heaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Break {
    total: usize,
    parts: usize,
    unequal: bool,
}

/// The options that some digits give a heap.
#[derive(Default)]
struct Options {
    singles: Vec<u32>,
    breaks: Vec<Break>,
}

pub(crate) struct General {
    head: Vec<(usize, Digit)>,
    /// The tail's digits where they first come.
    tail: Vec<(usize, Digit)>,
    /// For each residue of a heap, the values that the tail's moves reach.
    tail_options: Vec<ValueSet>,
    /// The heaps below this have their part in `tail_options`.
    tail_heaps: usize,
    breaks: HashMap<Break, ValueSet>,
    memory: Reservation,
}

impl General {
    pub(crate) fn new(code: &Code, job: &Job) -> Self {
        let tail = (code.head.len()..).zip(code.tail.iter().copied());
        Self {
            head: code.head_moves().collect(),
            tail: tail.filter(|(_, digit)| digit.bits != 0).collect(),
            tail_options: vec![ValueSet::default(); code.tail.len().max(1)],
            tail_heaps: 0,
            breaks: HashMap::new(),
            memory: job.empty_reservation(),
        }
    }

    /// Adds values until there are `heaps`, for which the caller has made room.
    pub(crate) fn extend(
        &mut self,
        values: &mut Vec<u32>,
        heaps: usize,
        job: &Job,
    ) -> Result<(), Stop> {
        while values.len() < heaps {
            let value = self.next_value(values, job)?;
            if value > i32::MAX as u32 {
                return Err(Stop::Limit("a nim-value is limited to 2^31 - 1"));
            }
            values.push(value);
        }
        Ok(())
    }

    fn next_value(&mut self, values: &[u32], job: &Job) -> Result<u32, Stop> {
        let heap = values.len();
        // After a checkpoint is read, this catches up with it.
        while self.tail_heaps <= heap {
            self.add_tail_options(self.tail_heaps, values, job)?;
            self.tail_heaps += 1;
        }
        let mut options = options_of(&self.head, heap, values);
        for &broken in &options.breaks {
            self.compute(broken, values, job)?;
        }
        options.singles.sort_unstable();
        let sets: Vec<&ValueSet> =
            options.breaks.iter().map(|broken| &self.breaks[broken]).collect();
        let residue = heap % self.tail_options.len();
        Ok(self.tail_options[residue].mex_with(&sets, &options.singles))
    }

    fn add_tail_options(&mut self, heap: usize, values: &[u32], job: &Job) -> Result<(), Stop> {
        if heap.is_multiple_of(64) {
            job.check()?;
        }
        let options = options_of(&self.tail, heap, values);
        for &broken in &options.breaks {
            self.compute(broken, values, job)?;
        }
        let residue = heap % self.tail_options.len();
        let reached = &mut self.tail_options[residue];
        let bytes_before = reached.bytes();
        for &value in &options.singles {
            reached.insert(value);
        }
        for broken in &options.breaks {
            reached.insert_sums(&self.breaks[broken], 0);
        }
        self.memory.grow(reached.bytes() - bytes_before)
    }

    /// Makes sure that `breaks` has the values of `broken`.
    fn compute(&mut self, broken: Break, values: &[u32], job: &Job) -> Result<(), Stop> {
        if self.breaks.contains_key(&broken) {
            return Ok(());
        }
        job.check()?;
        let Break { total, parts, unequal } = broken;
        let mut set = ValueSet::default();
        if unequal {
            let mut visited = 0_u64;
            visit_unequal_parts(total as u64, parts, &mut |heaps| {
                set.insert(heaps.iter().fold(0, |sum, &heap| sum ^ values[heap as usize]));
                visited += 1;
                if visited.is_multiple_of(1 << 16) {
                    job.check()?;
                }
                Ok::<_, Stop>(false)
            })?;
        } else if parts == 2 {
            for smallest in 1..=total / 2 {
                set.insert(values[smallest] ^ values[total - smallest]);
            }
        } else {
            for smallest in 1..=total / parts {
                let rest = Break { total: total - smallest, parts: parts - 1, unequal };
                self.compute(rest, values, job)?;
                set.insert_sums(&self.breaks[&rest], values[smallest]);
            }
        }
        // The map's entry, and its room to grow.
        const ENTRY_BYTES: u64 = 160;
        self.memory.grow(set.bytes() + ENTRY_BYTES)?;
        self.breaks.insert(broken, set);
        Ok(())
    }
}

fn options_of(digits: &[(usize, Digit)], heap: usize, values: &[u32]) -> Options {
    let mut options = Options::default();
    for &(take, digit) in digits {
        let Some(total) = heap.checked_sub(take) else { break };
        for parts in digit.part_counts() {
            match parts {
                0 if total == 0 => options.singles.push(0),
                1 if total > 0 => options.singles.push(values[total]),
                2.. => options.breaks.push(Break { total, parts, unequal: digit.unequal }),
                _ => {}
            }
        }
    }
    options
}
