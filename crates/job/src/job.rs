use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::Stop;
use crate::memory::{Budget, Reservation};
use crate::system::{STACK_BYTES, memory_limit};

/// What a job may use. `None` is the default: all cores, most free memory, no time limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// Worker threads.
    pub threads: Option<NonZeroUsize>,
    /// Bytes.
    pub memory: Option<u64>,
    /// Wall-clock time from the job's creation.
    pub time: Option<Duration>,
}

/// How far the work has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, for a person.
    pub stage: String,
    /// Steps finished in this stage.
    pub done: u64,
    /// Steps in this stage, where that is known.
    pub total: Option<u64>,
}

/// A handle on one piece of work. Clones share its limits, progress and cancellation.
#[derive(Clone, Debug)]
pub struct Job {
    shared: Arc<Shared>,
    /// When this handle's [slice](Self::slice) of the time ends.
    slice_end: Option<Instant>,
}

#[derive(Debug)]
struct Shared {
    threads: usize,
    pool: Arc<OnceLock<Option<rayon::ThreadPool>>>,
    started: Instant,
    time: Option<Duration>,
    budget: Arc<Budget>,
    cancelled: AtomicBool,
    stage: Mutex<(String, Option<u64>)>,
    done: AtomicU64,
}

impl Default for Job {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl Job {
    /// Starts the clock.
    pub fn new(limits: Limits) -> Self {
        let threads = limits.threads.or_else(|| std::thread::available_parallelism().ok());
        let threads = threads.map_or(1, NonZeroUsize::get);
        Self::of(Shared {
            threads,
            pool: Arc::default(),
            started: Instant::now(),
            time: limits.time,
            budget: Arc::new(Budget::new(memory_limit(limits.memory, threads))),
            cancelled: AtomicBool::new(false),
            stage: Mutex::default(),
            done: AtomicU64::new(0),
        })
    }

    fn of(shared: Shared) -> Self {
        Self { shared: Arc::new(shared), slice_end: None }
    }

    /// A handle on the same job that is out of time after `length`, for a method that is only tried.
    pub fn slice(&self, length: Duration) -> Self {
        Self { shared: Arc::clone(&self.shared), slice_end: Instant::now().checked_add(length) }
    }

    /// A job with the same threads and memory, whose clock starts now and that is not cancelled.
    pub fn renewed(&self) -> Self {
        Self::of(Shared {
            pool: Arc::clone(&self.shared.pool),
            started: Instant::now(),
            budget: Arc::clone(&self.shared.budget),
            cancelled: AtomicBool::new(false),
            stage: Mutex::default(),
            done: AtomicU64::new(0),
            ..*self.shared
        })
    }

    /// A job with the default limits on this many threads.
    pub fn with_threads(threads: usize) -> Self {
        Self::new(Limits { threads: NonZeroUsize::new(threads), ..Limits::default() })
    }

    /// The number of worker threads.
    pub fn threads(&self) -> usize {
        self.shared.threads
    }

    /// Runs `work` with rayon bound to this job's threads.
    pub fn run<T: Send, E: From<Stop> + Send>(
        &self,
        work: impl FnOnce() -> Result<T, E> + Send,
    ) -> Result<T, E> {
        let mut work = Some(work);
        let mut result = None;
        self.install(&mut || result = work.take().map(|work| work()))?;
        result.expect("the pool has run the work")
    }

    /// Not generic, so that the pool's machinery is compiled once and not for every caller.
    fn install(&self, work: &mut (dyn FnMut() + Send)) -> Result<(), Stop> {
        let pool = self.shared.pool.get_or_init(|| {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(self.shared.threads);
            builder.stack_size(STACK_BYTES).build().ok()
        });
        let pool =
            pool.as_ref().ok_or(Stop::Limit("the system refused to start that many threads"))?;
        pool.install(work);
        Ok(())
    }

    /// Makes every later [`check`](Self::check) fail.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Fails once the job is cancelled or out of time. It reads the clock, so inner loops
    /// call it only every few thousand steps.
    pub fn check(&self) -> Result<(), Stop> {
        if self.shared.cancelled.load(Relaxed) {
            return Err(Stop::Interrupted);
        }
        match self.shared.time {
            Some(limit) if self.shared.started.elapsed() >= limit => Err(Stop::Time(limit)),
            _ if self.slice_end.is_some_and(|end| Instant::now() >= end) => {
                Err(Stop::Time(self.shared.started.elapsed()))
            }
            _ => Ok(()),
        }
    }

    /// Claims memory before it is allocated. The claim ends when the result is dropped.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation, Stop> {
        let reservation = self.empty_reservation();
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    /// A claim on no memory yet, for a structure that grows.
    pub fn empty_reservation(&self) -> Reservation {
        Reservation::new(Arc::clone(&self.shared.budget))
    }

    /// Bytes that can still be reserved.
    pub fn free_memory(&self) -> u64 {
        self.shared.budget.free()
    }

    /// Lowers the memory limit to `bytes`.
    pub fn limit_memory(&self, bytes: u64) {
        self.shared.budget.lower_to(bytes);
    }

    /// Begins a stage of `total` steps.
    pub fn stage(&self, name: impl Into<String>, total: Option<u64>) {
        *self.shared.stage.lock() = (name.into(), total);
        self.shared.done.store(0, Relaxed);
    }

    /// Renames the stage and keeps its count.
    pub fn describe(&self, name: impl Into<String>) {
        self.shared.stage.lock().0 = name.into();
    }

    /// Counts finished steps, then [checks](Self::check) the limits.
    pub fn advance(&self, steps: u64) -> Result<(), Stop> {
        self.shared.done.fetch_add(steps, Relaxed);
        self.check()
    }

    /// The current stage and count.
    pub fn progress(&self) -> Progress {
        let (stage, total) = self.shared.stage.lock().clone();
        Progress { stage, done: self.shared.done.load(Relaxed), total }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_cancels_the_original() {
        let job = Job::default();
        assert_eq!(job.check(), Ok(()));
        job.clone().cancel();
        assert_eq!(job.advance(1), Err(Stop::Interrupted));
    }

    #[test]
    fn a_passed_time_limit_stops_the_job() {
        let job = Job::new(Limits { time: Some(Duration::ZERO), ..Limits::default() });
        assert_eq!(job.check(), Err(Stop::Time(Duration::ZERO)));
    }

    #[test]
    fn a_slice_ends_alone_but_is_cancelled_with_its_job() {
        let job = Job::default();
        assert!(matches!(job.slice(Duration::ZERO).check(), Err(Stop::Time(_))));
        assert_eq!(job.check(), Ok(()));
        let slice = job.slice(Duration::MAX);
        job.cancel();
        assert_eq!(slice.check(), Err(Stop::Interrupted));
    }

    #[test]
    fn reservations_share_the_limit_and_end_when_dropped() {
        let job = Job::new(Limits { memory: Some(100), ..Limits::default() });
        let first = job.reserve(60).unwrap();
        assert_eq!(job.reserve(50).unwrap_err(), Stop::Memory { needed: 110, limit: 100 });
        assert!(job.reserve(u64::MAX).is_err());
        first.resize(10).unwrap();
        assert_eq!(job.free_memory(), 90);
        drop(first);
        assert!(job.reserve(100).is_ok());
    }

    #[test]
    fn work_runs_on_the_stated_number_of_threads() {
        let threads = Job::with_threads(3).run(|| Ok::<_, Stop>(rayon::current_num_threads()));
        assert_eq!(threads, Ok(3));
    }
}
