//! A strategy, with its figures, its tree and its file.

use std::path::Path;

use hissho_check::check_text;
use hissho_mastermind::Step;

use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;

/// A way to find every secret of a game. One from [`solve`](super::solve) is always optimal.
#[derive(Clone, Debug)]
pub struct Strategy(pub(crate) hissho_mastermind::Strategy);

impl Strategy {
    /// Reads a strategy file, and checks it as [`verify`](crate::verify) does.
    pub fn open(path: impl AsRef<Path>, job: &Job) -> Result<Self> {
        let path = path.as_ref();
        let text = files::read_text(path, job)?;
        Self::read(&text, job).map_err(|error| Error::in_file(error, path))
    }

    /// Checks and reads the text of a strategy file.
    pub(crate) fn read(text: &str, job: &Job) -> Result<Self> {
        let text = hissho_text::to_narrow(text);
        check_text(&text, &job.engine)?;
        Ok(Self(hissho_mastermind::Strategy::read_checked(&text)?))
    }

    /// The sum of the guesses over all secrets, the last, correct guess included. Where secrets have
    /// weights, each counts that often.
    pub fn total(&self) -> u64 {
        self.0.total()
    }

    /// The most guesses that a secret takes.
    pub fn worst(&self) -> u32 {
        self.0.worst()
    }

    /// The number of secrets.
    pub fn secrets(&self) -> u64 {
        self.0.secrets()
    }

    /// What the total is divided by for its average: the number of secrets, or the sum of their weights.
    pub fn weight(&self) -> u64 {
        self.0.weight()
    }

    /// The guess that every game starts with.
    pub fn first_guess(&self) -> String {
        self.0.first_guess()
    }

    /// Whether it is proved best for its options. For one that was opened, whether its file says so.
    pub fn is_optimal(&self) -> bool {
        self.0.is_optimal()
    }

    /// Whether the search that returned it proved it best. That is never so for one that was
    /// opened: a check confirms the total of a file, but not that it is the least.
    pub fn is_proved(&self) -> bool {
        self.0.is_proved()
    }

    /// For each secret in dictionary order, the guesses that find it; the last is the secret.
    pub fn lines(&self) -> impl Iterator<Item = Vec<String>> {
        self.0.lines()
    }

    /// The notation of Knuth's "The Computer as Master Mind".
    pub fn to_knuth(&self) -> String {
        self.0.knuth()
    }

    /// A Graphviz graph of all guesses, or of the first `depth` of each game.
    pub fn to_dot(&self, depth: Option<u32>) -> String {
        self.0.dot(depth.unwrap_or(u32::MAX))
    }

    /// The first guess, with all that follows it.
    pub fn tree(&self) -> Branch {
        Branch::of(self.0.steps())
    }

    /// The text of the strategy file.
    pub fn to_text(&self) -> Result<String> {
        files::written(|out| self.0.write(out))
    }

    /// Writes the strategy file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::save(path.as_ref(), |out| self.0.write(out))
    }
}

/// A guess in a [`Strategy`], with all that follows it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Branch {
    /// The answer that leads here; empty for the first guess.
    pub answer: String,
    /// The guess.
    pub guess: String,
    /// How many secrets are possible before it.
    pub secrets: u64,
    /// Whether the guess is one of those.
    pub may_be_secret: bool,
    /// What follows each answer, in their order.
    pub next: Vec<Branch>,
}

impl Branch {
    fn of(Step { answer, guess, secrets, finds, next }: Step) -> Self {
        let next = next.into_iter().map(Self::of).collect();
        Self { answer, guess, secrets, may_be_secret: finds, next }
    }
}
