//! `--checkpoint` and `--checkpoint-every`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use hissho_job::InputError;

use super::console::{Console, Ended};
use super::{duration, signals};
use crate::checkpoint::Open;
use crate::{Checkpoint, Error, ErrorKind, Result};

#[derive(Args)]
pub(super) struct Checkpoints {
    /// Keep the progress in this file; the same command then continues from it
    #[arg(long, value_name = "PATH")]
    checkpoint: Option<PathBuf>,
    /// The time between saves [default: 10m]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "checkpoint")]
    checkpoint_every: Option<Duration>,
}

/// For a file that need not exist yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.canonicalize()
        .ok()
        .or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}

impl Checkpoints {
    /// The checkpoint, if one was asked for. From here on, a signal waits for the work to be saved.
    pub(super) fn wanted<'a>(
        &self,
        outputs: impl IntoIterator<Item = &'a PathBuf>,
        console: &Console,
    ) -> Result<Option<Checkpoint>> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        if real_path(path).is_some_and(|real| {
            outputs.into_iter().any(|output| real_path(output).as_ref() == Some(&real))
        }) {
            let complaint =
                format!("{} cannot be both the checkpoint and an output", path.display());
            return Err(InputError::new(complaint).into());
        }
        signals::wait_for_saving(&console.job);
        let checkpoint = Checkpoint::new(path);
        Ok(Some(self.checkpoint_every.into_iter().fold(checkpoint, Checkpoint::every)))
    }

    /// Reports a failure, and how to go on if the work was only stopped.
    pub(super) fn fail(&self, error: &Error, console: &Console) -> Ended {
        let ended = console.fail(error, serde_json::json!({}));
        let was_stopped = matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::Time);
        if let Some(path) = self.checkpoint.as_ref().filter(|path| was_stopped && path.exists()) {
            console.note(&format!(
                "the progress is saved; the same command continues from {}",
                path.display()
            ));
        }
        ended
    }
}

pub(super) fn open<'a>(
    checkpoint: &'a Checkpoint,
    work: &str,
    console: &Console,
) -> Result<Open<'a>> {
    let open = checkpoint.open(work)?;
    if open.file.has_records() {
        console.note(&format!("continuing from {}", open.path.display()));
    }
    Ok(open)
}
