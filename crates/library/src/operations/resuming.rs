//! The checkpoint of a long solve.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file_name::FileName;
use super::seconds;
use super::workspace::Workspace;
use crate::checkpoint::{Checkpoint, Open, SAVED_EVERY};
use crate::error::Result;

/// Where a long solve keeps its progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Resuming {
    /// Keep the progress in this file; the same request then continues from it.
    pub checkpoint: Option<FileName>,
    /// The time between saves.
    #[serde(with = "seconds")]
    #[cfg_attr(feature = "schema", schemars(with = "seconds::Time"))]
    pub checkpoint_every: Duration,
}

impl Default for Resuming {
    fn default() -> Self {
        Self { checkpoint: None, checkpoint_every: SAVED_EVERY }
    }
}

impl Resuming {
    /// Opens the checkpoint, if one is asked for. `work` states what it is for.
    pub(super) fn open(
        &self,
        work: impl FnOnce() -> Result<String>,
        workspace: &Workspace,
    ) -> Result<Option<Open>> {
        let Some(name) = &self.checkpoint else { return Ok(None) };
        let checkpoint = Checkpoint::new(workspace.path(name)?).every(self.checkpoint_every);
        let open = checkpoint.open(&work()?)?;
        if open.file.has_progress() {
            workspace.note(&format!("continuing from {name}"));
        }
        Ok(Some(open))
    }
}

/// Says what the checkpoint is good for, now that the solve has ended.
pub(super) fn close(open: Option<Open>, is_finished: bool, workspace: &Workspace) {
    let Some(open) = open else { return };
    if let Some(failure) = open.failure() {
        workspace.note(&failure.to_string());
    } else if !is_finished && open.file.is_sound() && open.file.has_progress() {
        let path = open.path.display();
        workspace.note(&format!("the progress is saved; the same command continues from {path}"));
    }
}
