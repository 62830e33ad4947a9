//! A job's progress on a terminal.

use std::io::Write;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use hissho::Job;
use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// A thread that draws the progress on standard error, from a second after the start until this is dropped.
pub(crate) struct Display {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Display {
    pub(crate) fn start(job: &Job) -> Self {
        let (stop, stopped) = mpsc::channel();
        let job = job.clone();
        let thread = std::thread::spawn(move || draw_until(&stopped, &job));
        Self { stop, thread: Some(thread) }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        let _has_ended_already = self.stop.send(());
        let _only_draws = self.thread.take().map(JoinHandle::join);
    }
}

/// Wipes the bar, so that a line can be printed in its place. It comes back below that line.
pub(crate) fn clear_line() {
    let _closed_pipe = write!(std::io::stderr(), "\r\x1b[K");
}

fn draw_until(stopped: &Receiver<()>, job: &Job) {
    let goes_on = |wait: Duration| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !goes_on(PATIENCE) {
        return;
    }
    let bar = ProgressBar::no_length().with_elapsed(PATIENCE);
    redraw(&bar, job);
    while goes_on(REFRESH) {
        redraw(&bar, job);
    }
    bar.finish_and_clear();
}

fn redraw(bar: &ProgressBar, job: &Job) {
    let progress = job.progress();
    let template = match progress.total {
        Some(_) => "{spinner} {msg} [{bar:24}] {percent}%, {per_sec:.0}, {eta} left",
        None if progress.done > 0 => "{spinner} {msg}: {human_pos} steps, {per_sec:.0}, {elapsed}",
        None => "{spinner} {msg}, {elapsed}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.set_style(style.progress_chars("=> "));
    let is_new_stage = progress.done < bar.position() || bar.length() != progress.total;
    match progress.total {
        Some(total) => bar.set_length(total),
        None => bar.unset_length(),
    }
    bar.set_position(progress.done);
    if is_new_stage {
        bar.reset_eta();
    }
    bar.set_message(progress.stage);
    bar.tick();
}
