//! A strategy for a guessing game.

use std::fmt::Debug;

use hissho_mastermind::{Objective, Options, OwnLine, write_own_strategy};

use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;
use crate::{files, mastermind};

/// Which strategies compete, and for what.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuessingOptions {
    /// What to make least.
    pub objective: Objective,
    /// No secret may take more guesses than this.
    pub max_guesses: Option<u32>,
}

impl GuessingOptions {
    pub(super) fn for_engine(&self) -> Options {
        let mut options = Options::default();
        options.objective = self.objective;
        options.max_guesses = self.max_guesses;
        options
    }
}

/// What to do from some point of a game on, for secrets `S`, guesses `G` and answers `A`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strategy<S, G, A> {
    /// The guess to make, unless the game is over.
    pub guess: Option<G>,
    /// The secret with which the game ends here: the only one left, or the one that the guess names.
    pub found: Option<S>,
    /// Each answer that the other secrets can give, and what follows it.
    pub branches: Vec<(A, Self)>,
    /// The weight of the secret that is `found`.
    pub(super) found_weight: u64,
    /// At the start of a game, what the search has proved it best for.
    pub(super) best_for: Option<GuessingOptions>,
}

impl<S, G, A> Strategy<S, G, A> {
    /// The number of secrets that it finds.
    pub fn secrets(&self) -> u64 {
        u64::from(self.found.is_some()) + self.next().map(Self::secrets).sum::<u64>()
    }

    /// The sum of their [weights](super::GuessingGame::secret_weight).
    pub fn weight(&self) -> u64 {
        let here = if self.found.is_some() { self.found_weight } else { 0 };
        here + self.next().map(Self::weight).sum::<u64>()
    }

    /// The sum of the guesses over those secrets, each by its weight.
    pub fn total(&self) -> u64 {
        let here = if self.guess.is_some() { self.weight() } else { 0 };
        here + self.next().map(Self::total).sum::<u64>()
    }

    /// The most guesses that a secret takes.
    pub fn worst(&self) -> u32 {
        u32::from(self.guess.is_some()) + self.next().map(Self::worst).fold(0, u32::max)
    }

    fn next(&self) -> impl Iterator<Item = &Self> {
        self.branches.iter().map(|(_, next)| next)
    }
}

impl<S: Debug, G: Debug, A: Debug> Strategy<S, G, A> {
    /// The same strategy with each secret, guess and answer named as `Debug` shows it. That can be
    /// saved, checked, drawn and exported just as one for Mastermind.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`] if two secrets, or two answers to one guess, are shown alike.
    pub fn named(&self, job: &Job) -> Result<mastermind::Strategy> {
        let mut lines = Vec::new();
        self.list_lines(&[], &mut lines);
        let best_for = self.best_for.as_ref().map(GuessingOptions::for_engine);
        let text = files::written(|out| write_own_strategy(lines, best_for, out))?;
        mastermind::Strategy::read(&text, job).map_err(|error| match error.kind() {
            ErrorKind::Invalid => Error::input(format!(
                "each secret, and each answer to a guess, needs a name of its own: in the strategy's file, {error}"
            )),
            _ => error,
        })
    }

    /// Adds a line for each secret, after the `earlier` guesses and answers.
    fn list_lines(&self, earlier: &[String], lines: &mut Vec<OwnLine>) {
        let mut turns = earlier.to_vec();
        turns.extend(self.guess.iter().map(|guess| format!("{guess:?}")));
        if let Some(secret) = &self.found {
            let secret = format!("{secret:?}");
            lines.push(OwnLine { secret, weight: self.found_weight, turns: turns.clone() });
        }
        for (answer, next) in &self.branches {
            turns.push(format!("{answer:?}"));
            next.list_lines(&turns, lines);
            turns.pop();
        }
    }
}
