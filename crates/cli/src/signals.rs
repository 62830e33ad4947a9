//! Ctrl-C, and the signals by which a terminal, a scheduler or a limit ends a process.

use std::ffi::c_int;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use hissho::{Error, ErrorKind, Job};
use parking_lot::Mutex;
use signal_hook::consts::signal;

/// How often the flags that the signals set are looked at.
const POLL: Duration = Duration::from_millis(20);
/// How long cancelled work has to clean up and say what it knows.
const GRACE: Duration = Duration::from_secs(3);
/// How long the report of an interruption may take after that.
const REPORTING: Duration = Duration::from_secs(1);

#[cfg(unix)]
const ENDING: [c_int; 5] =
    [signal::SIGTERM, signal::SIGHUP, signal::SIGXCPU, signal::SIGUSR1, signal::SIGUSR2];
#[cfg(not(unix))]
const ENDING: [c_int; 1] = [signal::SIGTERM];

/// What a signal does, which changes as a command goes on.
pub(crate) struct Signals {
    /// The job that is under way.
    job: Mutex<Job>,
    /// At a prompt, Ctrl-C ends only the line that is being answered.
    is_at_prompt: AtomicBool,
    /// A checkpoint may take long to save, so only a second Ctrl-C ends the process.
    waits_for_saving: AtomicBool,
    /// The work and the watcher may both come to report that the job was interrupted.
    is_reported: AtomicBool,
}

impl Signals {
    /// From now on a signal cancels `job`. `json` is whether to report that as JSON too.
    pub(crate) fn watch(job: &Job, json: bool) -> Arc<Self> {
        let interrupted = flag_for([signal::SIGINT]);
        let ended = flag_for(ENDING.into_iter().filter(|&signal| !is_ignored(signal)));
        // Catching this turns a limit on the size of files into an error from the write.
        #[cfg(unix)]
        flag_for([signal::SIGXFSZ]);
        let signals = Arc::new(Self {
            job: Mutex::new(job.clone()),
            is_at_prompt: AtomicBool::new(false),
            waits_for_saving: AtomicBool::new(false),
            is_reported: AtomicBool::new(false),
        });
        let watcher = Arc::clone(&signals);
        std::thread::spawn(move || {
            watcher.cancel_on(&interrupted, &ended);
            watcher.exit_after_grace(json);
        });
        signals
    }

    /// Cancels the job at each signal, and returns once the process itself should end.
    fn cancel_on(&self, interrupted: &AtomicBool, ended: &AtomicBool) {
        loop {
            std::thread::sleep(POLL);
            if ended.swap(false, Relaxed) {
                self.job.lock().cancel();
                if !self.waits_for_saving.load(Relaxed) {
                    return;
                }
            }
            if interrupted.swap(false, Relaxed) {
                self.job.lock().cancel();
                if !self.is_at_prompt.load(Relaxed) && !self.waits_for_saving.swap(false, Relaxed) {
                    return;
                }
            }
        }
    }

    /// Gives the work all the time that it needs to save a checkpoint.
    pub(crate) fn wait_for_saving(&self) {
        self.waits_for_saving.store(true, Relaxed);
    }

    /// Makes Ctrl-C end only `line`, the job of what was typed at a prompt.
    pub(crate) fn cancel_only(&self, line: &Job) {
        *self.job.lock() = line.clone();
        self.is_at_prompt.store(true, Relaxed);
        self.is_reported.store(false, Relaxed);
    }

    /// Whether it falls to the caller to report the job's interruption, which is reported once.
    pub(crate) fn is_first_to_report(&self) -> bool {
        !self.is_reported.swap(true, Relaxed)
    }

    /// Cancelled work ends the process by itself, but work that waits for input would not notice.
    fn exit_after_grace(&self, json: bool) -> ! {
        std::thread::sleep(GRACE);
        if !self.is_first_to_report() {
            std::thread::sleep(REPORTING);
            std::process::exit(130);
        }
        // Output may be blocked for good, and must not keep the process alive.
        let (reported, has_reported) = mpsc::channel();
        std::thread::spawn(move || {
            let error = interrupted();
            let _closed_pipe = writeln!(std::io::stderr(), "error: {error}");
            if json {
                let _closed_pipe = writeln!(std::io::stdout(), "{}", serde_json::json!(error));
            }
            let _too_late = reported.send(());
        });
        let _blocked = has_reported.recv_timeout(REPORTING);
        std::process::exit(130);
    }
}

/// What a cancelled job fails with.
pub(crate) fn interrupted() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted")
}

fn flag_for(signals: impl IntoIterator<Item = c_int>) -> Arc<AtomicBool> {
    let flag = Arc::default();
    for signal in signals {
        let _default_still_works = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag
}

/// `nohup` starts a process with SIGHUP ignored, and a handler would undo that.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}
