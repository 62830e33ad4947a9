//! Rules that may fail with an error of their own.

use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;

use hissho_retrograde::numbered::Ending;
use hissho_values::Player;

use super::rules::{Game, GuessingGame, Ruleset};
use crate::error::{Error, ErrorKind};

/// The error that stands for a failure of the user's rules.
pub(super) fn failed(error: impl Into<BoxedError>) -> Error {
    Error::caused_by(ErrorKind::Rules, error)
}

type BoxedError = Box<dyn std::error::Error + Send + Sync>;

/// A [`Ruleset`] whose moves may fail. The failure ends the call, as an [`Error`] of the kind
/// [`Rules`](ErrorKind::Rules) that has it as its source. Every `Ruleset` is also one of these.
///
/// ```
/// use std::error::Error as _;
/// use std::num::ParseIntError;
///
/// use hissho::own::{Evaluator, Player, TryRuleset};
///
/// /// Take one counter from a heap that is written as text.
/// struct Written;
///
/// impl TryRuleset for Written {
///     type Position = String;
///     type Error = ParseIntError;
///
///     fn try_moves(&self, heap: &String, _: Player) -> Result<impl IntoIterator<Item = String>, ParseIntError> {
///         Ok(heap.parse::<u32>()?.checked_sub(1).map(|less| less.to_string()))
///     }
/// }
///
/// let job = hissho::Job::default();
/// let error = Evaluator::new(Written, &job)?.value(&"three".to_owned(), &job).unwrap_err();
/// assert!(error.source().is_some_and(|source| source.is::<ParseIntError>()));
/// # Ok::<(), hissho::Error>(())
/// ```
pub trait TryRuleset {
    /// See [`Ruleset::Position`].
    type Position: Clone + Eq + Hash + Debug;
    /// Why the rules fail.
    type Error: Into<BoxedError>;

    /// See [`Ruleset::moves`].
    fn try_moves(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> Result<impl IntoIterator<Item = Self::Position>, Self::Error>;

    /// See [`Ruleset::parts`].
    fn try_parts(
        &self,
        position: Self::Position,
    ) -> Result<impl IntoIterator<Item = Self::Position>, Self::Error> {
        Ok([position])
    }

    /// See [`Ruleset::is_impartial`].
    fn has_impartial_moves(&self) -> bool {
        false
    }

    /// Runs a long stretch of the solver that calls none of the game's code. Rules that hold a lock,
    /// such as an interpreter's, can let go of it here.
    fn run_solver<T: Send>(&self, solver: impl FnOnce() -> T + Send) -> T {
        solver()
    }
}

impl<R: Ruleset> TryRuleset for R {
    type Position = R::Position;
    type Error = Infallible;

    fn try_moves(
        &self,
        position: &R::Position,
        player: Player,
    ) -> Result<impl IntoIterator<Item = R::Position>, Infallible> {
        Ok(self.moves(position, player))
    }

    fn try_parts(
        &self,
        position: R::Position,
    ) -> Result<impl IntoIterator<Item = R::Position>, Infallible> {
        Ok(self.parts(position))
    }

    fn has_impartial_moves(&self) -> bool {
        self.is_impartial()
    }
}

/// A [`Game`] whose rules may fail, as those of a [`TryRuleset`] may. Every `Game` is also one of these.
pub trait TryGame {
    /// See [`Game::Position`].
    type Position: Clone + Eq + Hash + Debug;
    /// Why the rules fail.
    type Error: Into<BoxedError>;

    /// See [`Game::start`].
    fn try_start(&self) -> Result<Self::Position, Self::Error>;

    /// See [`Game::moves`].
    fn try_moves(
        &self,
        position: &Self::Position,
    ) -> Result<impl IntoIterator<Item = Self::Position>, Self::Error>;

    /// See [`Game::ending`].
    fn try_ending(&self, _position: &Self::Position) -> Result<Option<Ending>, Self::Error> {
        Ok(None)
    }

    /// See [`TryRuleset::run_solver`].
    fn run_solver<T: Send>(&self, solver: impl FnOnce() -> T + Send) -> T {
        solver()
    }
}

impl<G: Game> TryGame for G {
    type Position = G::Position;
    type Error = Infallible;

    fn try_start(&self) -> Result<G::Position, Infallible> {
        Ok(self.start())
    }

    fn try_moves(
        &self,
        position: &G::Position,
    ) -> Result<impl IntoIterator<Item = G::Position>, Infallible> {
        Ok(self.moves(position))
    }

    fn try_ending(&self, position: &G::Position) -> Result<Option<Ending>, Infallible> {
        Ok(self.ending(position))
    }
}

/// A [`GuessingGame`] whose rules may fail, as those of a [`TryRuleset`] may. Every `GuessingGame` is
/// also one of these.
pub trait TryGuessingGame {
    /// See [`GuessingGame::Secret`].
    type Secret: Clone + Eq + Hash + Debug;
    /// See [`GuessingGame::Guess`].
    type Guess: Clone + Eq + Hash + Debug;
    /// See [`GuessingGame::Answer`].
    type Answer: Eq + Hash;
    /// Why the rules fail.
    type Error: Into<BoxedError>;

    /// See [`GuessingGame::secrets`].
    fn try_secrets(&self) -> Result<impl IntoIterator<Item = Self::Secret>, Self::Error>;

    /// See [`GuessingGame::guesses`].
    fn try_guesses(&self) -> Result<impl IntoIterator<Item = Self::Guess>, Self::Error>;

    /// See [`GuessingGame::answer`].
    fn try_answer(
        &self,
        secret: &Self::Secret,
        guess: &Self::Guess,
    ) -> Result<Self::Answer, Self::Error>;

    /// See [`GuessingGame::winning_guess`].
    fn try_winning_guess(
        &self,
        _secret: &Self::Secret,
    ) -> Result<Option<Self::Guess>, Self::Error> {
        Ok(None)
    }

    /// See [`GuessingGame::secret_weight`].
    fn try_secret_weight(&self, _secret: &Self::Secret) -> Result<u64, Self::Error> {
        Ok(1)
    }

    /// See [`GuessingGame::symmetric_secrets`].
    fn try_symmetric_secrets(
        &self,
        _secret: &Self::Secret,
    ) -> Result<Vec<Self::Secret>, Self::Error> {
        Ok(Vec::new())
    }

    /// See [`TryRuleset::run_solver`].
    fn run_solver<T: Send>(&self, solver: impl FnOnce() -> T + Send) -> T {
        solver()
    }
}

impl<G: GuessingGame> TryGuessingGame for G {
    type Secret = G::Secret;
    type Guess = G::Guess;
    type Answer = G::Answer;
    type Error = Infallible;

    fn try_secrets(&self) -> Result<impl IntoIterator<Item = G::Secret>, Infallible> {
        Ok(self.secrets())
    }

    fn try_guesses(&self) -> Result<impl IntoIterator<Item = G::Guess>, Infallible> {
        Ok(self.guesses())
    }

    fn try_answer(&self, secret: &G::Secret, guess: &G::Guess) -> Result<G::Answer, Infallible> {
        Ok(self.answer(secret, guess))
    }

    fn try_winning_guess(&self, secret: &G::Secret) -> Result<Option<G::Guess>, Infallible> {
        Ok(self.winning_guess(secret))
    }

    fn try_secret_weight(&self, secret: &G::Secret) -> Result<u64, Infallible> {
        Ok(self.secret_weight(secret))
    }

    fn try_symmetric_secrets(&self, secret: &G::Secret) -> Result<Vec<G::Secret>, Infallible> {
        Ok(self.symmetric_secrets(secret))
    }
}
