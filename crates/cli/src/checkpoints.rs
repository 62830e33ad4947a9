//! `--checkpoint` and `--checkpoint-every`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use hissho::operations::Resuming;
use hissho_text::options::duration;

use crate::console::Console;

#[derive(Args)]
pub(crate) struct Checkpoints {
    /// Keep the progress in this file; the same command then continues from it
    #[arg(long, value_name = "PATH")]
    checkpoint: Option<PathBuf>,
    /// The time between saves [default: 10m]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "checkpoint")]
    checkpoint_every: Option<Duration>,
}

impl Checkpoints {
    /// If there is a checkpoint, a signal waits from here on for the work to be saved.
    pub(crate) fn resuming(self, console: &Console) -> Resuming {
        if self.checkpoint.is_some() {
            console.signals.wait_for_saving();
        }
        let mut resuming = Resuming::default();
        resuming.checkpoint = self.checkpoint.map(Into::into);
        resuming.checkpoint_every = self.checkpoint_every.unwrap_or(resuming.checkpoint_every);
        resuming
    }
}
