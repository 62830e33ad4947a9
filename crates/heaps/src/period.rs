//! Proving that nim-values repeat. `docs/heaps.md` has the lemma.

use hissho_job::{Job, Stop};

use crate::code::Code;

/// The nim-value of each heap from `start` on is also that of the heap `length` larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The least heap from which it holds.
    pub start: u64,
    /// The least length that does.
    pub length: u64,
}

/// How long a pattern has to hold, for one code, before it holds for ever.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PeriodTest {
    parts: u64,
    most_taken: u64,
    has_unequal_parts: bool,
}

impl PeriodTest {
    /// The test for a code, or why there is none.
    pub(crate) fn of(code: &Code) -> Result<Self, Stop> {
        let Some(most_taken) = code.most_taken() else {
            return Err(Stop::Limit("Hissho proves no period for a code that repeats for ever"));
        };
        if code.most_unequal_parts() > 2 {
            return Err(Stop::Limit("Hissho proves no period where three parts must be unequal"));
        }
        Ok(Self {
            parts: code.most_parts().max(1) as u64,
            most_taken: most_taken as u64,
            has_unequal_parts: code.most_unequal_parts() > 0,
        })
    }

    /// The values of this many heaps prove a period that they have.
    pub(crate) fn heaps_needed(self, period: Period) -> u64 {
        let extra = if self.has_unequal_parts { period.length } else { 0 };
        self.parts * (period.start.max(1) + period.length) + extra + self.most_taken
    }

    /// Whether a period shows in the values long before they prove it.
    pub(crate) fn can_look_ahead(self) -> bool {
        self.parts > 1
    }

    /// The shortest period that `values` end in, and that would be proved if it held up to `horizon` heaps.
    pub(crate) fn find<T: Eq>(
        self,
        values: &[T],
        horizon: usize,
        job: &Job,
    ) -> Result<Option<Period>, Stop> {
        const QUICK: usize = 8;
        let heaps = values.len();
        let longest = horizon.saturating_sub(self.most_taken as usize) / self.parts as usize;
        let longest = longest.min(heaps);
        // Where a period has to hold for the last few heaps, those rule out most lengths at once.
        let last_few = values.last_chunk::<QUICK>().filter(|_| heaps - longest >= QUICK);
        let mut length = 1;
        while length <= longest {
            let earlier = &values[..heaps - length];
            if last_few.is_some() && earlier.last_chunk() != last_few {
                length += 1;
                continue;
            }
            let pairs = earlier.iter().rev().zip(values.iter().rev());
            let matched = pairs.take_while(|(one, other)| one == other).count();
            let period = Period { start: (earlier.len() - matched) as u64, length: length as u64 };
            if self.heaps_needed(period) <= horizon as u64 {
                return Ok(Some(period));
            }
            if matched > 1 << 12 {
                job.check()?;
            }
            // A longer period must reach further back, and by Fine and Wilf's theorem none of up
            // to `matched` heaps does.
            length = length.max(matched) + 1;
        }
        Ok(None)
    }
}
