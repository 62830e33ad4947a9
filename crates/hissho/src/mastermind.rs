//! Optimal Mastermind strategies. Colours are `1` to `9` and then letters; with exactly ten, `0` to `9`.
//!
//! ```
//! use hissho::{Job, mastermind};
//!
//! let mut options = mastermind::Options::default();
//! options.objective = mastermind::Objective::Worst;
//! let strategy = mastermind::solve(&mastermind::Game::new(4, 6)?, &options, &Job::default())?;
//! assert_eq!(strategy.worst(), 5);
//! # Ok::<(), hissho::Error>(())
//! ```

use std::path::Path;

use hissho_job::text::counted;
use hissho_mastermind::Failure;
pub use hissho_mastermind::{Objective, Options};
use serde::Serialize;

use crate::{Error, ErrorKind, Job, Result, files};

/// The codes that may be guessed, and that may be the secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(hissho_mastermind::Game);

impl Game {
    /// A game in which a code may use a colour more than once.
    pub fn new(pegs: u32, colors: u32) -> Result<Self> {
        Ok(Self(hissho_mastermind::Game::new(pegs, colors, true)?))
    }

    /// No code uses a colour twice.
    pub fn without_repeats(self) -> Result<Self> {
        Ok(Self(self.0.without_repeats()?))
    }
}

/// A strategy that is proved best for its options.
#[derive(Clone, Debug)]
pub struct Strategy(hissho_mastermind::Strategy);

/// Finds a strategy and proves that none is better.
///
/// # Errors
///
/// [`ErrorKind::NoStrategy`] if none meets the limit on guesses. At a limit of the job, the error
/// may [know](Error::known) `total_at_least` and `total_at_most`, or `worst_at_least`.
pub fn solve(game: &Game, options: &Options, job: &Job) -> Result<Strategy> {
    let explain = |failure: Failure| match failure {
        Failure::Input(error) => error.into(),
        Failure::NoStrategy => {
            let guesses = counted(options.max_guesses.unwrap_or_default(), "guess", "guesses");
            Error::new(
                ErrorKind::NoStrategy,
                format!("no strategy within these rules finds every secret in {guesses}"),
            )
        }
        Failure::Stopped(stop, known) if options.objective == Objective::Worst => {
            Error::from(stop).with_bound("worst_at_least", known.at_least)
        }
        Failure::Stopped(stop, known) => Error::from(stop)
            .with_bound("total_at_least", known.at_least)
            .with_bound("total_at_most", known.at_most),
    };
    hissho_mastermind::solve(game.0, options, &job.0).map(Strategy).map_err(explain)
}

impl Strategy {
    /// The sum of the guesses over all secrets, the last, correct guess included.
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

    /// The guess that every game starts with.
    pub fn first_guess(&self) -> String {
        self.0.first_guess()
    }

    /// Writes the strategy file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::save(path.as_ref(), |out| self.0.write(out))
    }
}

/// The lowest code of each class of equivalent guesses: those that some permutation of the pegs and
/// colours maps to one another while it fixes each of the earlier `guesses`.
pub fn classes(game: &Game, guesses: &[&str], job: &Job) -> Result<Vec<String>> {
    Ok(hissho_mastermind::classes(game.0, guesses, &job.0)?)
}

/// The answer to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Pegs of the right colour in the right place.
    pub black: usize,
    /// Further pegs of the right colour.
    pub white: usize,
}

/// Scores a guess. Any symbols may stand for the colours, in either letter case.
pub fn score(secret: &str, guess: &str) -> Result<Score> {
    let (black, white) = hissho_mastermind::score(secret, guess)?;
    Ok(Score { black, white })
}
