//! Plain scoring of one guess, by Mastermind's rules or Wordle's.

use std::fmt;

use hissho_text::{InputError, counted};

use super::letters::{Alphabet, Letters};

/// What Wordle says of one letter of a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// The secret has no further such letter.
    Black,
    /// The secret has it elsewhere.
    Yellow,
    /// The secret has it here.
    Green,
}

/// An answer as a person sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Reply {
    Pegs { black: usize, white: usize },
    Black(usize),
    Marks(Vec<Mark>),
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pegs { black, white } => write!(f, "{black},{white}"),
            Self::Black(black) => write!(f, "{black}"),
            Self::Marks(marks) => marks.iter().try_for_each(|mark| {
                f.write_str(match mark {
                    Mark::Black => "B",
                    Mark::Yellow => "Y",
                    Mark::Green => "G",
                })
            }),
        }
    }
}

/// Letters in the right place are matched first, and then the others from the left.
pub(crate) fn marks<T: PartialEq>(secret: &[T], guess: &[T]) -> Vec<Mark> {
    debug_assert_eq!(secret.len(), guess.len());
    let mut unmatched = Vec::with_capacity(secret.len());
    for (held, tried) in secret.iter().zip(guess) {
        if held != tried {
            unmatched.push(held);
        }
    }
    let mut marks = Vec::with_capacity(secret.len());
    for (held, tried) in secret.iter().zip(guess) {
        if held == tried {
            marks.push(Mark::Green);
        } else if let Some(place) = unmatched.iter().position(|&other| other == tried) {
            unmatched.swap_remove(place);
            marks.push(Mark::Yellow);
        } else {
            marks.push(Mark::Black);
        }
    }
    marks
}

/// The black and the white pegs.
pub(crate) fn pegs(marks: &[Mark]) -> (usize, usize) {
    let count = |wanted: Mark| marks.iter().filter(|&&mark| mark == wanted).count();
    (count(Mark::Green), count(Mark::Yellow))
}

fn typed_marks(secret: &str, guess: &str, unit: [&str; 2]) -> Result<Vec<Mark>, InputError> {
    let alphabet = Alphabet::of_words([secret, guess].into_iter(), Letters::Composed);
    let secret = alphabet.letters(&alphabet.spelling(secret));
    let guess = alphabet.letters(&alphabet.spelling(guess));
    if secret.len() != guess.len() || secret.is_empty() {
        return Err(InputError::new(format!(
            "the secret has {} and the guess {}: both need the same number, above 0",
            counted(secret.len(), unit[0], unit[1]),
            guess.len()
        )));
    }
    Ok(marks(&secret, &guess))
}

/// The black and the white pegs that answer `guess`. Any symbols may stand for the colours.
pub fn score(secret: &str, guess: &str) -> Result<(usize, usize), InputError> {
    Ok(pegs(&typed_marks(secret, guess, ["peg", "pegs"])?))
}

/// Wordle's answer to `guess`, with `G`, `Y` or `B` for each letter.
pub fn pattern(secret: &str, guess: &str) -> Result<String, InputError> {
    Ok(Reply::Marks(typed_marks(secret, guess, ["letter", "letters"])?).to_string())
}
