use std::num::NonZeroUsize;
use std::time::Duration;

use crate::{Encoding, Progress};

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
pub struct Job(pub(crate) hissho_job::Job, pub(crate) Encoding);

impl Job {
    /// Starts the clock.
    pub fn new(Limits { threads, memory, time }: Limits) -> Self {
        Self(
            hissho_job::Job::new(hissho_job::Limits { threads, memory, time }),
            Encoding::default(),
        )
    }

    /// The same job, which reads text files in this encoding instead of UTF-8.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self(self.0, encoding)
    }

    /// A job with the same threads and memory, whose clock starts now and that is not cancelled.
    #[must_use]
    pub fn renewed(&self) -> Self {
        Self(self.0.renewed(), self.1)
    }

    /// Makes the work end soon with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted).
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        self.0.progress()
    }
}
