//! Nim-values for the codes that leave at most two heaps and take a bounded number of tokens.
//!
//! In most such games nearly every heap has a common value of some [`SparseSpace`]. While rare heaps keep
//! coming, [`one_heap`] finds each value on its own. Once they have paused, [`guess`] runs ahead as if there
//! were no more, and [`confirm`] keeps only the guesses that it proves. The space decides the speed, and
//! never a value.

mod confirm;
mod guess;
mod one_heap;
mod recent;
mod rules;
mod space;

use hissho_job::{Job, Reservation, Stop, with_simd};

use self::confirm::{MOST_WITNESSES, Witnesses};
use self::guess::{BLOCK, Guesser, LARGEST_BOUND, UNKNOWN};
use self::one_heap::{OneHeap, RareHeap};
use self::recent::{BATCH, Recent};
use self::rules::{Rules, Shift};
use self::space::Frequencies;
pub use self::space::SparseSpace;
use crate::code::Code;

/// The values need this much room beyond the heaps that are asked for.
pub(crate) const SLACK: usize = BATCH;
/// The values stay below this.
pub(crate) const VALUE_LIMIT: u16 = UNKNOWN;

pub(crate) struct Octal {
    rules: Rules,
    frequencies: Frequencies,
    space: SparseSpace,
    /// The rare heaps from 1 on, if the game has splits.
    rare: Vec<RareHeap>,
    /// The space is chosen again when this many heaps are rare.
    rare_limit: usize,
    /// A power of two above every value.
    bound: usize,
    one_heap: OneHeap,
    /// It is built when it is first needed for this space and bound.
    guesser: Option<Guesser>,
    witnesses: Witnesses,
    /// The witnesses are put in order again at this heap.
    reorder_at: usize,
    memory: Reservation,
}

impl Octal {
    pub(crate) fn suits(code: &Code) -> bool {
        code.most_taken().is_some() && code.most_parts() <= 2
    }

    /// Goes on from the `values` that are known.
    pub(crate) fn new(code: &Code, values: &[u16], job: &Job) -> Result<Self, Stop> {
        let mut solver = Self {
            rules: Rules::of(code),
            frequencies: Frequencies::default(),
            space: SparseSpace::default(),
            rare: Vec::new(),
            rare_limit: 0,
            bound: bound_of(values),
            one_heap: OneHeap::default(),
            guesser: None,
            witnesses: Witnesses::default(),
            reorder_at: 0,
            memory: job.empty_reservation(),
        };
        solver.choose_space(values)?;
        Ok(solver)
    }

    /// Adds values until there are `heaps`. The caller has made room for them and for [`SLACK`].
    pub(crate) fn extend(
        &mut self,
        values: &mut Vec<u16>,
        heaps: usize,
        job: &Job,
    ) -> Result<(), Stop> {
        with_simd(
            #[inline(always)]
            || {
                // Reading the clock costs as much as a small step does.
                const STEPS_BETWEEN_CHECKS: usize = 16;
                let mut steps = 0_usize;
                while values.len() < heaps {
                    let wanted = BATCH.min(heaps - values.len());
                    if !self.may_guess(values.len()) || self.add_guesses(values, wanted) < wanted {
                        self.add_one(values)?;
                    }
                    steps += 1;
                    if steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                        job.check()?;
                    }
                }
                Ok(())
            },
        )
    }

    /// Whether every shift is a move from `heap`, and rare heaps have paused.
    fn may_guess(&self, heap: usize) -> bool {
        let last_rare = self.rare.last().map_or(0, |rare| rare.heap);
        let has_paused = heap > last_rare + self.rules.most_taken + BLOCK;
        has_paused && !self.rules.splits.is_empty() && self.bound <= LARGEST_BOUND
    }

    /// Adds up to `wanted` values, which are all common, and gives their number.
    #[inline(always)]
    fn add_guesses(&mut self, values: &mut Vec<u16>, wanted: usize) -> usize {
        let start = values.len();
        if start >= self.reorder_at {
            const RECENT: usize = 4096;
            self.witnesses.reorder(&values[start.saturating_sub(RECENT)..], self.bound);
            self.reorder_at = start + start.clamp(RECENT, 32 * RECENT);
        }
        let guesser = self
            .guesser
            .get_or_insert_with(|| Guesser::new(&self.rules, self.space, &self.rare, self.bound));
        values.resize(start + BATCH, UNKNOWN);
        let mut guessed = 0;
        while guessed < wanted {
            let in_block = guesser.guess(values, start + guessed);
            guessed += in_block;
            if in_block < BLOCK {
                break;
            }
        }
        values.truncate(start + guessed.min(wanted));
        let end = self.witnesses.confirm(&self.rules, self.space, values, start, self.bound);
        values.truncate(end);
        end - start
    }

    #[inline(always)]
    fn add_one(&mut self, values: &mut Vec<u16>) -> Result<(), Stop> {
        let heap = values.len();
        let value = self.one_heap.value(&self.rules, self.space, &self.rare, values, self.bound);
        if value >= VALUE_LIMIT {
            return Err(Stop::Limit("a nim-value of an octal game is limited to 32,767"));
        }
        values.push(value);
        if usize::from(value) == self.bound {
            self.bound *= 2;
            return self.choose_space(values);
        }
        if heap == 0 || self.rules.splits.is_empty() || self.space.is_common(value, heap) {
            return Ok(());
        }
        if self.rare.len() >= self.rare_limit {
            return self.choose_space(values);
        }
        let part = RareHeap { heap, value };
        self.rare.push(part);
        if let Some(guesser) = &mut self.guesser {
            guesser.add_rare(&self.rules, part);
        }
        Ok(())
    }

    #[inline(never)]
    fn choose_space(&mut self, values: &[u16]) -> Result<(), Stop> {
        if self.rules.splits.is_empty() {
            return Ok(());
        }
        self.frequencies.update(values, self.bound);
        let space = self.frequencies.sparsest(&self.rules);
        let rare_heaps = || {
            let all =
                values.iter().enumerate().skip(1).map(|(heap, &value)| RareHeap { heap, value });
            all.filter(|part| !space.is_common(part.value, part.heap))
        };
        let count = rare_heaps().count();
        self.rare_limit = count + count / 8 + 4;

        // The list of shifts may double as it grows.
        let bytes_for_each =
            size_of::<RareHeap>() + 2 * self.rules.splits.len() * size_of::<Shift>();
        let guessed_values = self.bound.min(LARGEST_BOUND);
        let for_guesses =
            Recent::bytes(guessed_values) + guessed_values * MOST_WITNESSES * size_of::<Shift>();
        self.memory.resize((self.rare_limit * bytes_for_each + for_guesses) as u64)?;
        self.space = space;
        self.guesser = None;
        self.rare.clear();
        self.rare.reserve_exact(self.rare_limit);
        self.rare.extend(rare_heaps());
        Ok(())
    }
}

fn bound_of(values: &[u16]) -> usize {
    let largest = values.iter().copied().fold(0, u16::max);
    (usize::from(largest) + 1).next_power_of_two()
}

/// The space in which the fewest of these values are rare, if the code has splits.
pub(crate) fn sparsest_space(code: &Code, values: &[u16]) -> Option<SparseSpace> {
    let rules = Rules::of(code);
    if rules.splits.is_empty() {
        return None;
    }
    let mut frequencies = Frequencies::default();
    frequencies.update(values, bound_of(values));
    Some(frequencies.sparsest(&rules))
}
