//! The nim-values of a game's heaps, as far as they are known.

use hissho_files::Checkpoint;
use hissho_job::{Job, Reservation, Stop};

use crate::code::Code;
use crate::general::General;
use crate::octal::{self, Octal, SparseSpace};
use crate::period::{Period, PeriodTest};

#[derive(Debug)]
enum Values {
    Octal(Vec<u16>),
    /// Other codes have values that grow as fast as the heaps.
    General(Vec<u32>),
}

/// The nim-values from heap 0 on. With a period, they give that of any heap.
#[derive(Debug)]
pub struct Sequence {
    code: Code,
    values: Values,
    period: Option<Period>,
    memory: Reservation,
}

impl Sequence {
    /// A sequence with no value yet, which counts against the memory of `job`.
    pub fn new(code: Code, job: &Job) -> Self {
        let values = if Octal::suits(&code) {
            Values::Octal(Vec::new())
        } else {
            Values::General(Vec::new())
        };
        Self { code, values, period: None, memory: job.empty_reservation() }
    }

    /// The game.
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// How many values are computed. With a period, they are just those that prove it.
    pub fn computed(&self) -> u64 {
        match &self.values {
            Values::Octal(values) => values.len() as u64,
            Values::General(values) => values.len() as u64,
        }
    }

    /// The period, once it is proved.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The nim-value of a heap, if it is known.
    #[inline]
    pub fn value(&self, mut heap: u64) -> Option<u32> {
        if heap >= self.computed() {
            let Period { start, length } = self.period?;
            heap = start + (heap - start) % length;
        }
        Some(match &self.values {
            Values::Octal(values) => values[heap as usize].into(),
            Values::General(values) => values[heap as usize],
        })
    }

    /// The nim-value of a sum of heaps, which must all be known.
    pub fn value_of_sum(&self, heaps: &[u64]) -> u32 {
        heaps.iter().fold(0, |sum, &heap| sum ^ self.value(heap).expect("the heap is known"))
    }

    /// The largest value that is computed, and the first heap that has it.
    pub fn largest(&self) -> Option<(u32, u64)> {
        fn first_largest<T: Copy + Ord + Into<u32>>(values: &[T]) -> Option<(u32, u64)> {
            let largest = values.iter().copied().max()?;
            let heap = values.iter().position(|&value| value == largest)?;
            Some((largest.into(), heap as u64))
        }
        match &self.values {
            Values::Octal(values) => first_largest(values),
            Values::General(values) => first_largest(values),
        }
    }

    /// For an octal game with splits, the sparsest space of the computed values, and its rare heaps
    /// from 1 on.
    pub fn rare_heaps(&self) -> Option<(SparseSpace, impl Iterator<Item = u64>)> {
        let Values::Octal(values) = &self.values else { return None };
        let space = octal::sparsest_space(&self.code, values)?;
        let rare = (1..values.len()).filter(move |&heap| !space.is_common(values[heap], heap));
        Some((space, rare.map(|heap| heap as u64)))
    }

    /// Computes values until a period is proved or, sooner, heap `last` is known. What was computed stays
    /// if the work is stopped. A `checkpoint` is read first, and so is for a new sequence.
    pub fn extend(
        &mut self,
        last: Option<u64>,
        checkpoint: Option<&Checkpoint>,
        job: &Job,
    ) -> Result<(), Stop> {
        if self.period.is_some() {
            return Ok(());
        }
        let test = PeriodTest::of(&self.code);
        let heaps = last.map(|last| usize::try_from(last + 1).unwrap_or(usize::MAX));
        let run = Run { heaps, test, checkpoint, memory: &self.memory, job };
        job.stage("heaps", last.map(|last| last + 1));
        self.period = match &mut self.values {
            Values::Octal(values) => {
                run.restore(values, octal::VALUE_LIMIT.into())?;
                let mut solver = Octal::new(&self.code, values, job)?;
                run.finish(values, &mut |values, heaps| solver.extend(values, heaps, job))?
            }
            Values::General(values) => {
                run.restore(values, 1 << 31)?;
                let mut solver = General::new(&self.code, job);
                run.finish(values, &mut |values, heaps| solver.extend(values, heaps, job))?
            }
        };
        Ok(())
    }
}

/// A stored nim-value.
trait Value: Copy + Eq + Into<u32> + TryFrom<u32> {}
impl Value for u16 {}
impl Value for u32 {}

/// Adds values until there are so many.
type Solver<'a, T> = &'a mut dyn FnMut(&mut Vec<T>, usize) -> Result<(), Stop>;

/// One call of [`Sequence::extend`].
struct Run<'a> {
    heaps: Option<usize>,
    test: Result<PeriodTest, Stop>,
    checkpoint: Option<&'a Checkpoint>,
    memory: &'a Reservation,
    job: &'a Job,
}

impl Run<'_> {
    fn make_room<T>(&self, values: &mut Vec<T>, heaps: usize) -> Result<(), Stop> {
        let capacity = heaps.saturating_add(octal::SLACK);
        if capacity > values.capacity() {
            self.memory.resize((capacity as u64).saturating_mul(size_of::<T>() as u64))?;
            let grown = values.try_reserve_exact(capacity - values.len());
            grown.or(Err(Stop::Limit("the system has not enough memory for more heaps")))?;
        }
        Ok(())
    }

    /// A record is the next values, each little-endian in the bytes that it has in memory.
    fn restore<T: Value>(&self, values: &mut Vec<T>, limit: u32) -> Result<(), Stop> {
        let Some(checkpoint) = self.checkpoint else { return Ok(()) };
        // No move reaches a value above the next power of two.
        let mut highest_possible = 0;
        while let Some(record) = checkpoint.read()? {
            self.job.check()?;
            self.make_room(values, values.len() + record.len() / size_of::<T>())?;
            for bytes in record.chunks(size_of::<T>()) {
                let value = bytes.iter().rev().fold(0, |high, &byte| high << 8 | u32::from(byte));
                let is_sound =
                    bytes.len() == size_of::<T>() && value <= highest_possible && value < limit;
                match T::try_from(value) {
                    Ok(stored) if is_sound => values.push(stored),
                    _ => return Err(checkpoint.malformed()),
                }
                highest_possible = highest_possible.max((value + 1).next_power_of_two());
            }
        }
        Ok(())
    }

    /// Saves the values from `saved` on.
    fn save<T: Value>(&self, values: &[T], saved: &mut usize) -> Result<(), Stop> {
        const RECORD_VALUES: usize = 1 << 19;
        let Some(checkpoint) = self.checkpoint else { return Ok(()) };
        for some in values[*saved..].chunks(RECORD_VALUES) {
            let mut record = Vec::with_capacity(size_of_val(some));
            for &value in some {
                record.extend_from_slice(&value.into().to_le_bytes()[..size_of::<T>()]);
            }
            checkpoint.add(&record)?;
        }
        *saved = values.len();
        checkpoint.save()
    }

    fn finish<T: Value>(
        &self,
        values: &mut Vec<T>,
        solver: Solver<'_, T>,
    ) -> Result<Option<Period>, Stop> {
        let mut saved = values.len();
        let found = self.search(values, solver, &mut saved);
        // The checkpoint keeps its own failure, for whoever opened it.
        let _reported_later = self.save(values, &mut saved);
        let found = found?;
        if let (Some(period), Ok(test)) = (found, self.test) {
            values.truncate(test.heaps_needed(period) as usize);
        }
        Ok(found)
    }

    fn search<T: Value>(
        &self,
        values: &mut Vec<T>,
        solver: Solver<'_, T>,
        saved: &mut usize,
    ) -> Result<Option<Period>, Stop> {
        const FIRST_HEAPS: usize = 128;
        let heaps = match (self.heaps, self.test) {
            (Some(heaps), Ok(_)) => heaps,
            (None, Ok(_)) => usize::MAX,
            // No period can shorten the work, so too many heaps are refused at once.
            (Some(heaps), Err(_)) => {
                self.make_room(values, heaps)?;
                heaps
            }
            (None, Err(no_test)) => {
                self.compute(values, FIRST_HEAPS, solver, saved)?;
                return Err(no_test);
            }
        };
        // A checkpoint may hold more than is asked for, which must not change the answer.
        if values.len() > heaps {
            values.truncate(heaps);
            *saved = heaps;
        }
        self.job.advance(values.len() as u64)?;
        loop {
            // A test reads most values, so it comes seldom, and looks ahead to the heap that may prove a period.
            let known = values.len();
            let mut next_test = heaps.min(known + known / 2 + FIRST_HEAPS);
            if let Ok(test) = self.test {
                let horizon = if test.can_look_ahead() { next_test } else { known };
                if let Some(period) = test.find(values, horizon, self.job)? {
                    let needed = test.heaps_needed(period) as usize;
                    if needed <= known {
                        return Ok(Some(period));
                    }
                    next_test = needed.max(known + known / 32).min(heaps);
                }
            }
            if known >= heaps {
                return Ok(None);
            }
            self.compute(values, next_test, solver, saved)?;
        }
    }

    fn compute<T: Value>(
        &self,
        values: &mut Vec<T>,
        heaps: usize,
        solver: Solver<'_, T>,
        saved: &mut usize,
    ) -> Result<(), Stop> {
        const STEP: usize = 4096;
        while values.len() < heaps {
            let step = STEP.min(heaps - values.len());
            if values.len() + step + octal::SLACK > values.capacity() {
                self.make_room(values, values.len() + values.len() / 16 + step)?;
            }
            solver(values, values.len() + step)?;
            self.job.advance(step as u64)?;
            if self.checkpoint.is_some_and(Checkpoint::is_due) {
                self.save(values, saved)?;
            }
        }
        Ok(())
    }
}
