//! The memory and the progress of a search over positions.

use hissho_job::{Job, Reservation, Stop};

/// Counts the positions that a search holds, and claims their memory.
pub(super) struct Meter<'a> {
    job: &'a Job,
    memory: Reservation,
    /// The bytes for one position, in a table that may be about to double.
    bytes_each: u64,
    pub(super) count: usize,
}

impl<'a> Meter<'a> {
    pub(super) fn new<K>(job: &'a Job) -> Self {
        Self {
            job,
            memory: job.empty_reservation(),
            bytes_each: 4 * size_of::<(K, u8)>() as u64,
            count: 0,
        }
    }

    #[inline]
    pub(super) fn count(&mut self) -> Result<(), Stop> {
        const STRIDE: usize = 256;
        if self.count.is_multiple_of(STRIDE) {
            self.memory.grow(STRIDE as u64 * self.bytes_each)?;
            self.job.advance(STRIDE as u64)?;
        }
        self.count += 1;
        Ok(())
    }
}
