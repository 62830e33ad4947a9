//! Limits, progress and cancellation.

use std::num::NonZeroUsize;
use std::time::Duration;

use hissho_job::Progress;
use hissho_text::Encoding;

use crate::error::Result;

/// What a [`Job`] may use.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// Worker threads; all cores if `None`. No exact answer depends on it.
    pub threads: Option<NonZeroUsize>,
    /// Bytes for the engines' tables and caches; most of the free memory if `None`.
    pub memory: Option<u64>,
    /// Wall-clock time from the job's creation.
    pub time: Option<Duration>,
}

/// Limits, progress and cancellation for some work. Clones share all three, so another thread can
/// watch or cancel.
///
/// ```
/// let mut limits = hissho::Limits::default();
/// limits.memory = Some(1 << 20);
/// let variant = hissho::shogi::Variant::load("4x4")?;
/// let refused = hissho::shogi::solve(&variant, &hissho::Job::new(limits)).err();
/// assert_eq!(refused.map(|error| error.kind()), Some(hissho::ErrorKind::Memory));
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Job {
    pub(crate) engine: hissho_job::Job,
    pub(crate) encoding: Encoding,
}

/// A claim on part of a job's memory limit, which ends when it is dropped.
#[derive(Debug)]
pub struct Reservation {
    _claim: hissho_job::Reservation,
}

impl Job {
    /// Starts the clock.
    pub fn new(Limits { threads, memory, time }: Limits) -> Self {
        let engine = hissho_job::Job::new(hissho_job::Limits { threads, memory, time });
        Self { engine, encoding: Encoding::default() }
    }

    /// For operators, which have no way to be given a job.
    pub(crate) fn unlimited() -> Self {
        Self::new(Limits { threads: Some(NonZeroUsize::MIN), memory: Some(u64::MAX), time: None })
    }

    /// The same job, which reads text files in this encoding instead of UTF-8.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// A job with the same threads and memory, whose clock starts now and that is not cancelled.
    #[must_use]
    pub fn renewed(&self) -> Self {
        Self { engine: self.engine.renewed(), encoding: self.encoding }
    }

    /// Makes the work end soon with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted).
    pub fn cancel(&self) {
        self.engine.cancel();
    }

    /// Fails once the job is cancelled or out of time.
    pub fn check(&self) -> Result<()> {
        Ok(self.engine.check()?)
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        self.engine.progress()
    }

    /// Names what is being done from now on, for whoever watches the [`progress`](Self::progress).
    pub fn begin_stage(&self, name: &str) {
        self.engine.stage(name, None);
    }

    /// The number of worker threads.
    pub fn threads(&self) -> usize {
        self.engine.threads()
    }

    /// The bytes of the memory limit that nothing has claimed.
    pub fn free_memory(&self) -> u64 {
        self.engine.free_memory()
    }

    /// The bytes that the whole process has in memory, where the system tells. A caller whose own
    /// memory cannot be [reserved](Self::reserve) can watch this instead.
    pub fn resident_bytes() -> Option<u64> {
        hissho_job::resident_bytes()
    }

    /// Counts memory of the caller's own against the limit, or fails if it does not fit.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation> {
        Ok(Reservation { _claim: self.engine.reserve(bytes)? })
    }
}
