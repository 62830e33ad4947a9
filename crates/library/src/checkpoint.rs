//! The file in which a long solve keeps its progress.

use std::path::PathBuf;
use std::time::Duration;

use crate::error::{Error, Result};

/// The usual time between saves.
pub(crate) const SAVED_EVERY: Duration = Duration::from_secs(600);

/// Where a long solve keeps its progress, so that the same call can go on after the process has ended.
///
/// It is saved now and then, and whenever the solve ends or is stopped. If only the save after a
/// finished solve fails, the result is given all the same. The file stays afterwards. One
/// that is for other rules, damaged or in use is refused and left as it is.
///
/// ```
/// use hissho::{Checkpoint, Job, shogi};
///
/// let folder = tempfile::tempdir()?;
/// let checkpoint = Checkpoint::new(folder.path().join("3x3.checkpoint"));
/// let variant = shogi::Variant::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")?;
/// let solution = shogi::solve_resumably(&variant, &checkpoint, &Job::default())?;
/// assert_eq!(solution.summary().longest, 17);
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checkpoint {
    path: PathBuf,
    every: Duration,
}

impl Checkpoint {
    /// A checkpoint at `path` that is saved every ten minutes.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), every: SAVED_EVERY }
    }

    /// Sets the time between saves. A save waits for the end of the step that is under way.
    #[must_use]
    pub fn every(self, every: Duration) -> Self {
        Self { every, ..self }
    }

    pub(crate) fn open(&self, work: &str) -> Result<Open> {
        let file = hissho_files::Checkpoint::open(&self.path, work, self.every);
        Ok(Open {
            file: file.map_err(|error| Error::in_file(error, &self.path))?,
            path: self.path.clone(),
        })
    }
}

/// A checkpoint that is locked for one solve.
pub(crate) struct Open {
    pub(crate) file: hissho_files::Checkpoint,
    pub(crate) path: PathBuf,
}

impl Open {
    /// Takes the failure of the file, if there was one.
    pub(crate) fn failure(&self) -> Option<Error> {
        Some(Error::in_file(self.file.failure()?, &self.path))
    }
}

/// An engine can only say that it was stopped, so a failure of the file takes the place of its reason.
pub(crate) fn explained(error: Error, checkpoint: Option<&Open>) -> Error {
    match checkpoint.and_then(Open::failure) {
        Some(failure) => error.because(failure),
        None => error,
    }
}
