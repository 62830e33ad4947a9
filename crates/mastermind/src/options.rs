//! The rules that a strategy must keep to.

use hissho_text::InputError;

use crate::bounds::Depth;
use crate::game::Game;
use crate::game::hints::MOST_HINTED;
use crate::objective::Objective;

/// Which strategies compete, and for what.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What to make least.
    pub objective: Objective,
    /// Allows only guesses that may be the secret.
    pub consistent: bool,
    /// Wordle's hard mode: a guess keeps every green in its place, and has each letter at least as
    /// often as any earlier answer showed it.
    pub hard: bool,
    /// No secret may take more guesses than this.
    pub max_guesses: Option<u32>,
    /// Fixes the first guess.
    pub first_guess: Option<String>,
}

impl Options {
    /// Fails if these rules cannot apply to `game`.
    pub fn check(&self, game: &Game) -> Result<(), InputError> {
        if self.hard && game.codes().is_some() {
            return Err(InputError::new(
                "hard mode is for words, as pegs do not say which place is right; --consistent is the like rule for pegs",
            ));
        }
        if self.hard && game.length() > MOST_HINTED {
            return Err(InputError::new("hard mode is limited to words of 16 letters"));
        }
        Ok(())
    }

    /// Whether hard mode rules out any guess that `consistent` does not.
    pub(crate) fn needs_hints(&self) -> bool {
        self.hard && !self.consistent
    }

    /// [Checks](Self::check) the rules, and gives the number of the first guess if it is fixed.
    pub(crate) fn first(&self, game: &Game) -> Result<Option<usize>, InputError> {
        self.check(game)?;
        let Some(typed) = &self.first_guess else { return Ok(None) };
        let guess = game.parse(typed)?;
        if self.consistent && !game.may_be_secret(guess) {
            return Err(InputError::new(format!(
                "`{}` is never the secret, so it is not a consistent guess",
                game.text(guess)
            )));
        }
        Ok(Some(guess))
    }

    /// The guesses that are left once `played` have been made.
    pub(crate) fn depth(&self, played: usize) -> Depth {
        let Some(limit) = self.max_guesses else { return Depth::MAX };
        Depth::try_from((limit as usize).saturating_sub(played)).unwrap_or(Depth::MAX)
    }
}
