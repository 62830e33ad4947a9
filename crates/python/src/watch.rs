//! Runs the library without the GIL, while the calling thread looks after Ctrl-C and progress.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use hissho::{ErrorKind, Job, Limits, Progress, bindings};
use hissho_job::Stop;
use parking_lot::Mutex;
use pyo3::prelude::*;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::convert::{exception, seconds};

const POLL: Duration = Duration::from_millis(20);
const REFRESH: Duration = Duration::from_millis(100);

/// One call: its job, and the Python object that shows its progress.
pub(crate) struct Watch {
    pub(crate) job: Job,
    watcher: Py<PyAny>,
    started: Instant,
    /// When the call was last polled, and when its progress was last shown.
    last: Mutex<[Instant; 2]>,
    /// The memory that the process had at the start, and how much more it may take.
    allowance: Option<[u64; 2]>,
}

fn resident_bytes() -> Option<u64> {
    let (mut system, process) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, only_memory);
    Some(system.process(process)?.memory())
}

impl Watch {
    /// Starts a job within the limits of the surrounding `with` blocks.
    pub(crate) fn new(py: Python<'_>) -> PyResult<Self> {
        let watcher = py.import("hissho._limits")?.call_method0("Watcher")?;
        let (settings, mut limits) = (watcher.getattr("settings")?, Limits::default());
        limits.threads = settings.getattr("threads")?.extract()?;
        limits.memory = settings.getattr("memory")?.extract()?;
        let time: Option<f64> = settings.getattr("time")?.extract()?;
        limits.time = time.map(|time| seconds("time limit", time)).transpose()?;
        let (job, started) = (Job::new(limits), Instant::now());
        let last = Mutex::new([started; 2]);
        Ok(Self { job, watcher: watcher.unbind(), started, last, allowance: None })
    }

    /// For a user's game. Nothing claims the memory of Python's objects, so the limit applies to the
    /// growth of the whole process.
    pub(crate) fn with_python_memory(py: Python<'_>) -> PyResult<Self> {
        let mut watch = Self::new(py)?;
        let limit = bindings::engine(&watch.job).free_memory();
        watch.allowance = resident_bytes().map(|bytes| [bytes, limit]);
        Ok(watch)
    }

    /// Fails with the exception that should end the call. It is cheap enough to call at every step.
    pub(crate) fn poll(&self, py: Python<'_>) -> PyResult<()> {
        let (now, [polled, shown]) = (Instant::now(), *self.last.lock());
        if now - polled < POLL {
            return Ok(());
        }
        let is_due = now - shown >= REFRESH;
        *self.last.lock() = [now, if is_due { now } else { shown }];
        let bytes = py.detach(|| self.allowance.and_then(|_| resident_bytes()));
        py.check_signals()?;
        if let Some(([before, limit], bytes)) = self.allowance.zip(bytes)
            && bytes.saturating_sub(before) > limit
        {
            return Err(exception(Stop::Memory { needed: bytes - before, limit }));
        }
        if is_due {
            let Progress { stage, done, total, .. } = self.job.progress();
            let seconds = (now - self.started).as_secs_f64();
            self.watcher.call_method1(py, "show", (stage, done, total, seconds))?;
        }
        Ok(())
    }

    /// Runs `work` on another thread. If polling fails, the job is cancelled and that error is the result.
    pub(crate) fn aside<T: Send>(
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
    watch.aside(py, || work(job))?.map_err(exception)
}

/// For work that is nearly always far quicker than starting a thread, and that may be done twice.
pub(crate) fn run_briefly<T: Send>(
    py: Python<'_>,
    work: impl Fn(&Job) -> hissho::Result<T> + Send,
) -> PyResult<T> {
    let mut brief = Limits::default();
    brief.threads = Some(NonZeroUsize::MIN);
    (brief.memory, brief.time) = (Some(16 << 20), Some(POLL));
    match work(&Job::new(brief)) {
        Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => run(py, work),
        ended => ended.map_err(exception),
    }
}
