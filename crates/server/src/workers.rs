//! Where requests are worked on: each on threads of its own and with its own share of the memory,
//! so that a heavy one can neither block nor starve the others.

use std::sync::Arc;
use std::time::Duration;

use hissho::{Error, ErrorKind, Job, Limits, Result};
use tokio::sync::{Semaphore, oneshot};

/// The requests that are worked on at once. Later ones wait.
pub(crate) const SEATS: usize = 6;
const STACK_BYTES: usize = 16 << 20;

pub(crate) struct Workers {
    threads: usize,
    /// For each request.
    pub(crate) memory: u64,
    pub(crate) time: Duration,
    seats: Arc<Semaphore>,
}

/// The server drops a request's future when its connection closes.
struct CancelOnDrop(Job);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Workers {
    pub(crate) fn new(threads: usize, memory: u64, time: Duration) -> Self {
        Self {
            threads,
            memory: memory / SEATS as u64,
            time,
            seats: Arc::new(Semaphore::new(SEATS)),
        }
    }

    /// The requests whose work has begun and not yet ended.
    pub(crate) fn running(&self) -> usize {
        SEATS - self.seats.available_permits()
    }

    pub(crate) fn new_job(&self) -> Job {
        let mut limits = Limits::default();
        limits.threads = self.threads.try_into().ok();
        limits.memory = Some(self.memory);
        limits.time = Some(self.time);
        Job::new(limits)
    }

    /// Dropping the future cancels `job`.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: Job,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _watch = CancelOnDrop(job.clone());
        job.begin_stage("waiting for other requests to finish");
        let seat = tokio::time::timeout(self.time, Arc::clone(&self.seats).acquire_owned()).await;
        // The job is older than the wait, so it is out of time if the wait is.
        job.check()?;
        job.begin_stage("working");
        let (sender, receiver) = oneshot::channel();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let result = work(&job);
            drop(seat);
            let _nobody_waits = sender.send(result);
        })?;
        receiver.await.unwrap_or_else(|_| {
            Err(Error::new(ErrorKind::Io, "the work failed unexpectedly; see the server's output"))
        })
    }
}
