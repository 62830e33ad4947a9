//! The words for the kinds and difficulties of problems.

use std::fmt;
use std::str::FromStr;

use hissho_text::{InputError, to_narrow};

use super::settings::{Difficulty, Kind};

const KINDS: [(Kind, &str); 5] = [
    (Kind::Numbers, "numbers"),
    (Kind::Switches, "switches"),
    (Kind::Infinitesimals, "infinitesimals"),
    (Kind::Nimbers, "nimbers"),
    (Kind::Mixed, "mixed"),
];
const DIFFICULTIES: [(Difficulty, &str); 6] = [
    (Difficulty::Easy, "easy"),
    (Difficulty::Medium, "medium"),
    (Difficulty::Hard, "hard"),
    (Difficulty::Large, "large"),
    (Difficulty::Built, "built"),
    (Difficulty::Connected, "connected"),
];

fn word_for<T: PartialEq>(choice: &T, words: &[(T, &'static str)]) -> &'static str {
    let found = words.iter().find(|(other, _)| other == choice);
    found.expect("every choice has a word").1
}

fn chosen<T: Copy>(what: &str, typed: &str, words: &[(T, &str)]) -> Result<T, InputError> {
    let typed = to_narrow(typed).trim().to_lowercase();
    match words.iter().find(|(_, word)| *word == typed) {
        Some(&(choice, _)) => Ok(choice),
        None => Err(InputError::unknown(what, &typed, words.iter().map(|&(_, word)| word))),
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(word_for(self, &KINDS))
    }
}

impl FromStr for Kind {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Self, InputError> {
        chosen("kind", typed, &KINDS)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(word_for(self, &DIFFICULTIES))
    }
}

impl FromStr for Difficulty {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Self, InputError> {
        chosen("difficulty", typed, &DIFFICULTIES)
    }
}
