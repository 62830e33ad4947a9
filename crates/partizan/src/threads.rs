//! How the threads of a job share an evaluation.
//!
//! Every thread sets out to do all of the work, but each takes the moves in its own order. So they
//! mostly fill in different parts of a shared table for one another, and never wait.

use hissho_job::{Job, Stop};
use hissho_values::Value;

/// Runs `work` on each of the job's threads, and takes the result of any that finishes.
pub(crate) fn on_every_thread(
    job: &Job,
    work: &(dyn Fn(MoveOrder) -> Result<Vec<Value>, Stop> + Sync),
) -> Result<Vec<Value>, Stop> {
    job.stage("evaluating positions", None);
    job.run(|| {
        let results = rayon::broadcast(|thread| work(MoveOrder(thread.index() as u64)));
        results.into_iter().reduce(Result::or).expect("a job has a thread")
    })
}

/// One thread's pseudo-random choice of where to start among moves. The first thread always starts
/// at the first move.
pub(crate) struct MoveOrder(u64);

impl MoveOrder {
    /// An index below `count`, or 0 if `count` is.
    #[inline]
    pub(crate) fn start_among(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }
}
