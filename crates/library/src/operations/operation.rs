//! What every request can do.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::picture::Picture;

/// A request. Its `Default` holds the default of every field.
pub trait Operation: Default + Serialize + DeserializeOwned {
    /// Its command, with `/` for the spaces, as in `cgt/find`.
    const NAME: &'static str;
    /// The fields that have no sensible default, and so may not be left out of JSON.
    const REQUIRED: &'static [&'static str] = &[];
    /// Whether its field `proof` names a file to write, whose text an endpoint can then give.
    #[doc(hidden)]
    const WRITES_PROOF: bool = false;
    /// What it gives.
    type Answer: Serialize;

    /// Answers it in a new [`Workspace`].
    fn run(&self, job: &Job) -> Result<Self::Answer> {
        self.answer(&mut Workspace::default(), job)
    }

    /// Answers it with what earlier requests have left in `workspace`.
    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Self::Answer>;

    /// Refuses what is wrong whatever the position may be, so that a batch reports it only once.
    fn prepare(&self, _workspace: &mut Workspace, _job: &Job) -> Result<()> {
        Ok(())
    }

    /// Draws an answer that it gave in `workspace`, if it is of a kind that has a picture.
    fn picture(
        &self,
        _answer: &Self::Answer,
        _workspace: &mut Workspace,
        _job: &Job,
    ) -> Result<Picture> {
        Err(Error::input(format!("{} has no picture", Self::NAME)))
    }

    /// The text of the proof or strategy behind an answer, if it is of a kind that has one.
    fn file(_answer: &Self::Answer) -> Result<String> {
        Err(Error::input(format!("{} has no file", Self::NAME)))
    }
}
