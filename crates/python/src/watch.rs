//! Runs the library without the GIL, while the calling thread looks after Ctrl-C and progress.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use hissho::{Encoding, Error, ErrorKind, Job, Limits, Progress};
use hissho_text::grouped;
use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::convert::{exception, refuse};

const POLL: Duration = Duration::from_millis(20);
const REFRESH: Duration = Duration::from_millis(100);

/// One call: its job, and the Python object that shows its progress.
pub(crate) struct Watch {
    pub(crate) job: Job,
    watcher: Py<PyAny>,
    started: Instant,
    last: Mutex<LastSeen>,
    allowance: Option<Allowance>,
}

#[derive(Clone, Copy)]
struct LastSeen {
    polled: Instant,
    /// When the progress was last shown.
    shown: Instant,
}

/// The memory that the process had at the start, and how much more it may take.
#[derive(Clone, Copy)]
struct Allowance {
    before: u64,
    growth: u64,
}

impl Allowance {
    fn check(self) -> hissho::Result<()> {
        if Job::resident_bytes().unwrap_or(0).saturating_sub(self.before) <= self.growth {
            return Ok(());
        }
        let limit = grouped(self.growth);
        let reason = format!(
            "not enough memory: the process has grown by more than the limit of {limit} bytes"
        );
        Err(Error::new(ErrorKind::Memory, reason))
    }
}

impl Watch {
    /// Starts a job within the limits of the surrounding `with` blocks.
    pub(crate) fn new(py: Python<'_>) -> PyResult<Self> {
        let watcher = py.import("hissho._limits")?.call_method0("Watcher")?;
        let settings = watcher.getattr("settings")?;
        let mut limits = Limits::default();
        limits.threads = settings.getattr("threads")?.extract()?;
        limits.memory = settings.getattr("memory")?.extract()?;
        let time: Option<f64> = settings.getattr("time")?.extract()?;
        limits.time = time.map(|time| Duration::try_from_secs_f64(time).unwrap_or(Duration::MAX));
        let label: String = settings.getattr("encoding")?.extract()?;
        let job = Job::new(limits).with_encoding(label.parse::<Encoding>().map_err(refuse)?);
        let started = Instant::now();
        let last = Mutex::new(LastSeen { polled: started, shown: started });
        Ok(Self { job, watcher: watcher.unbind(), started, last, allowance: None })
    }

    /// For a user's game. Nothing claims the memory of Python's objects, so the limit applies to the
    /// growth of the whole process.
    pub(crate) fn with_python_memory(py: Python<'_>) -> PyResult<Self> {
        let mut watch = Self::new(py)?;
        let growth = watch.job.free_memory();
        watch.allowance = Job::resident_bytes().map(|before| Allowance { before, growth });
        Ok(watch)
    }

    /// Fails with the exception that should end the call. It is cheap enough to call at every step.
    pub(crate) fn poll(&self, py: Python<'_>) -> PyResult<()> {
        let now = Instant::now();
        let LastSeen { polled, shown } = *self.last.lock();
        if now - polled < POLL {
            return Ok(());
        }
        let is_due = now - shown >= REFRESH;
        *self.last.lock() = LastSeen { polled: now, shown: if is_due { now } else { shown } };
        let within_memory = py.detach(|| self.allowance.map_or(Ok(()), Allowance::check));
        py.check_signals()?;
        within_memory.map_err(exception)?;
        if is_due {
            let Progress { stage, done, total, .. } = self.job.progress();
            let seconds = (now - self.started).as_secs_f64();
            self.watcher.call_method1(py, "show", (stage, done, total, seconds))?;
        }
        Ok(())
    }

    /// Runs `work` on another thread. If polling fails, the job is cancelled and that error is the result.
    pub(crate) fn on_another_thread<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> T + Send,
    ) -> PyResult<T> {
        const STACK_BYTES: usize = 16 << 20;
        let (running, mut ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || {
                let _running = running;
                work()
            })?;
            let mut polled = Ok(());
            while polled.is_ok() && py.detach(waiting(&mut ended)) {
                polled = self.poll(py).inspect_err(|_| self.job.cancel());
            }
            let result = py.detach(|| worker.join());
            polled.map(|()| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

/// Waits a moment, and tells whether the work still goes on.
fn waiting(ended: &mut mpsc::Receiver<()>) -> impl FnOnce() -> bool + Send {
    move || ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout)
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _closed_stream = Python::attach(|py| self.watcher.call_method0(py, "close"));
    }
}

/// For work that may take long.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Job) -> hissho::Result<T> + Send,
) -> PyResult<T> {
    let watch = Watch::new(py)?;
    let job = &watch.job;
    watch.on_another_thread(py, || work(job))?.map_err(exception)
}

/// For work that is nearly always far quicker than starting a thread, and that may be done twice.
pub(crate) fn run_briefly<T: Send>(
    py: Python<'_>,
    work: impl Fn(&Job) -> hissho::Result<T> + Send,
) -> PyResult<T> {
    let mut brief = Limits::default();
    brief.threads = Some(NonZeroUsize::MIN);
    brief.memory = Some(16 << 20);
    brief.time = Some(POLL);
    match work(&Job::new(brief)) {
        Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => run(py, work),
        ended => ended.map_err(exception),
    }
}
