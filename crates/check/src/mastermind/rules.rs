//! What a strategy must keep to, beside the game itself.

use super::game::Game;

/// What a strategy must keep to.
pub struct Rules {
    /// The game.
    pub game: Game,
    /// Only guesses that may be the secret are allowed.
    pub consistent: bool,
    /// Wordle's hard mode.
    pub hard: bool,
    /// No secret may take more guesses.
    pub max_guesses: Option<usize>,
    /// The first guess, in lower case.
    pub first_guess: Option<String>,
}

impl Rules {
    /// The game and these rules, for a person.
    pub(super) fn describe(&self) -> String {
        let mut text = self.game.describe();
        if self.consistent {
            text += ", consistent guesses only";
        }
        if self.hard {
            text += ", hard mode";
        }
        if let Some(most) = self.max_guesses {
            text += &format!(", at most {most} guesses");
        }
        if let Some(guess) = &self.first_guess {
            text += &format!(", opening with {}", guess.to_uppercase());
        }
        text
    }
}
