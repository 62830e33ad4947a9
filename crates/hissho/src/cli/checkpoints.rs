//! `--checkpoint` and `--checkpoint-every`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::console::Console;
use super::duration;
use crate::checkpoint::Open;
use crate::{Checkpoint, Result};

#[derive(Args)]
pub(super) struct Checkpoints {
    /// Keep the progress in this file; the same command then continues from it
    #[arg(long, value_name = "PATH")]
    checkpoint: Option<PathBuf>,
    /// The time between saves [default: 10m]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "checkpoint")]
    checkpoint_every: Option<Duration>,
}

impl Checkpoints {
    /// The checkpoint, if one was asked for. From here on, a signal waits for the work to be saved.
    pub(super) fn wanted(&self, console: &Console) -> Option<Checkpoint> {
        let checkpoint = Checkpoint::new(self.checkpoint.as_ref()?);
        console.signals.wait_for_saving();
        Some(self.checkpoint_every.into_iter().fold(checkpoint, Checkpoint::every))
    }
}

pub(super) fn open<'a>(
    checkpoint: &'a Checkpoint,
    work: &str,
    console: &Console,
) -> Result<Open<'a>> {
    let open = checkpoint.open(work)?;
    if open.file.has_progress() {
        console.note(&format!("continuing from {}", open.path.display()));
    }
    Ok(open)
}

/// Says what the checkpoint is good for, now that the solve has ended.
pub(super) fn close(open: Option<Open<'_>>, is_finished: bool, console: &Console) {
    let Some(open) = open else { return };
    if let Some(failure) = open.failure() {
        console.note(&failure.to_string());
    } else if !is_finished && open.file.is_sound() && open.file.has_progress() {
        console.note(&format!(
            "the progress is saved; the same command continues from {}",
            open.path.display()
        ));
    }
}
