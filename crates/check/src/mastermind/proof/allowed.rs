//! Which guesses a goal allows, and what hard mode asks after one.

use super::goals::Goal;
use super::guesses::{Guesses, Number};
use crate::mastermind::game::{Mark, keeps_to_marks, marks};

/// Whether `guess` may be made on the goal's set, in a game in which it need not be consistent.
pub(super) fn is_allowed(guess: Number, goal: &Goal, guesses: &Guesses) -> bool {
    let lowest = goal.secrets[0];
    if guesses.is_deduction {
        // The secrets of a table have the lowest numbers.
        let is_question = usize::from(guess) >= guesses.secrets.len();
        return is_question || goal.secrets == [guess];
    }
    let letters = |word: Number| &guesses.letters[usize::from(word)][..];
    goal.hints.is_empty() || keeps_to_marks(letters(guess), letters(lowest), &goal.hints)
}

/// The hints of a part of `guess`, as marks on its `lowest` secret. Secret and guess agree in the same
/// places and share the same letters whichever is scored against the other, so their roles are swapped.
pub(super) fn hints_after(guess: Number, lowest: Number, guesses: &Guesses) -> Vec<Mark> {
    if !guesses.has_hints {
        return Vec::new();
    }
    let hints = marks(&guesses.letters[usize::from(guess)], &guesses.letters[usize::from(lowest)]);
    if hints.iter().all(|&mark| mark == Mark::Absent) { Vec::new() } else { hints }
}
