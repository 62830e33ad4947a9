//! Ctrl-C.

use std::io::Write;
use std::time::Duration;

use hissho_job::Stop;
use parking_lot::Mutex;

use crate::Job;

/// The job of the line that is being answered at the prompt, where Ctrl-C ends only that.
static AT_PROMPT: Mutex<Option<Job>> = Mutex::new(None);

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

pub(super) fn cancel_only(line: &Job) {
    *AT_PROMPT.lock() = Some(line.clone());
}
