//! Ctrl-C and SIGTERM.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use hissho_job::Stop;
use parking_lot::Mutex;

use crate::Job;

/// The job of the line that is being answered at the prompt, where Ctrl-C ends only that.
static AT_PROMPT: Mutex<Option<Job>> = Mutex::new(None);
/// A checkpoint may take long to save, so only a second Ctrl-C ends the process.
static WAITS: AtomicBool = AtomicBool::new(false);

/// Cancelling lets the work clean up and say what it knows. A process that is waiting for input
/// would not notice, so it is ended a little later.
pub(super) fn cancel_on_interrupt(job: &Job, json: bool) {
    const GRACE: Duration = Duration::from_secs(3);
    let job = job.clone();
    let _default_still_works = ctrlc::set_handler(move || {
        if let Some(line) = &*AT_PROMPT.lock() {
            return line.cancel();
        }
        job.cancel();
        if WAITS.swap(false, Relaxed) {
            return;
        }
        std::thread::sleep(GRACE);
        // Output may be blocked for good, and must not keep the process alive.
        std::thread::spawn(move || {
            let _closed_pipe = writeln!(std::io::stderr(), "error: {}", Stop::Interrupted);
            if json {
                super::console::print_json_error(&Stop::Interrupted.into(), serde_json::json!({}));
            }
        });
        std::thread::sleep(GRACE / 30);
        std::process::exit(130);
    });
}

/// Makes SIGTERM cancel `job` as Ctrl-C does, and gives the work all the time it needs to end.
pub(super) fn wait_for_saving(#[cfg_attr(not(unix), allow(unused))] job: &Job) {
    WAITS.store(true, Relaxed);
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGTERM, SIGXFSZ};
        // Catching SIGXFSZ turns a limit on the size of files into an error from the write.
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM, SIGXFSZ]) {
            let job = job.clone();
            std::thread::spawn(move || {
                signals.forever().filter(|&signal| signal == SIGTERM).for_each(|_| job.cancel())
            });
        }
    }
}

pub(super) fn cancel_only(line: &Job) {
    *AT_PROMPT.lock() = Some(line.clone());
}
