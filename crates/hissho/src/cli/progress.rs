use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::Job;

const PATIENCE: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// Runs `work` while another thread draws the job's progress on standard error.
pub(super) fn shown<T>(job: &Job, work: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let goes_on =
                |wait: Duration| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(PATIENCE) {
                let bar = ProgressBar::no_length().with_elapsed(PATIENCE);
                std::iter::repeat_with(|| redraw(&bar, job)).find(|()| !goes_on(REFRESH));
                bar.finish_and_clear();
            }
        });
        let _running = running;
        work()
    })
}

fn redraw(bar: &ProgressBar, job: &Job) {
    let progress = job.progress();
    let template = match progress.total {
        Some(_) => "{spinner} {msg} [{bar:24}] {percent}%, {per_sec:.0}, {eta} left",
        None if progress.done > 0 => "{spinner} {msg}: {human_pos} steps, {per_sec:.0}, {elapsed}",
        None => "{spinner} {msg}, {elapsed}",
    };
    bar.set_style(
        ProgressStyle::with_template(template)
            .expect("the templates are valid")
            .progress_chars("=> "),
    );
    let is_new_stage = progress.done < bar.position() || bar.length() != progress.total;
    progress.total.map_or_else(|| bar.unset_length(), |total| bar.set_length(total));
    bar.set_position(progress.done);
    if is_new_stage {
        bar.reset_eta();
    }
    bar.set_message(progress.stage);
    bar.tick();
}
