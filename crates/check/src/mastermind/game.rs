//! The plain rules of Mastermind and Wordle. All text is in lower case.

use std::collections::HashSet;

use hissho_files::Document;

use crate::{Refusal, require};

/// What may be guessed, what may be the secret, and how a guess is answered.
pub enum Game {
    /// Mastermind.
    Codes {
        /// The length of a code.
        pegs: usize,
        /// A symbol for each colour, each once.
        colors: String,
        /// Whether a code may use a colour twice.
        repeats: bool,
    },
    /// Wordle.
    Words {
        /// Words of one length.
        secrets: HashSet<String>,
        /// Further words of that length, which may only be guessed.
        guesses: HashSet<String>,
    },
}

impl Game {
    pub(super) fn read(file: &Document<'_>) -> Result<Self, Refusal> {
        const SYMBOLS: &str = "123456789abcdefghijklmnopqrstuvwxyz";
        if file.kind == "word-strategy" {
            let list = |key| {
                file.field(key)
                    .map(|words: String| words.split_whitespace().map(String::from).collect())
            };
            let (secrets, guesses): (HashSet<_>, HashSet<_>) = (list("words")?, list("guesses")?);
            let lengths: HashSet<usize> =
                secrets.iter().chain(&guesses).map(|word| word.chars().count()).collect();
            require!(lengths.len() == 1, "its words are not of one length");
            return Ok(Self::Words { secrets, guesses });
        }
        let (pegs, count): (usize, usize) = (file.field("pegs")?, file.field("colors")?);
        require!(
            (1..=64).contains(&pegs) && (1..=SYMBOLS.len()).contains(&count),
            "its game is impossible"
        );
        let colors: String = match count {
            _ if file.kind == "letter-strategy" => file.field("letters")?,
            10 => "0123456789".to_owned(),
            _ => SYMBOLS[..count].to_owned(),
        };
        require!(
            colors.chars().count() == count
                && colors.chars().collect::<HashSet<_>>().len() == count,
            "its letters are not one for each colour"
        );
        Ok(Self::Codes { pegs, colors, repeats: file.field("repeats")? })
    }

    pub(super) fn is_guess(&self, word: &str) -> bool {
        match self {
            Self::Codes { pegs, colors, repeats } => {
                let allowed = |peg: char| {
                    colors.contains(peg) && (*repeats || word.matches(peg).count() == 1)
                };
                word.chars().count() == *pegs && word.chars().all(allowed)
            }
            Self::Words { secrets, guesses } => secrets.contains(word) || guesses.contains(word),
        }
    }

    pub(super) fn is_secret(&self, word: &str) -> bool {
        match self {
            Self::Codes { .. } => self.is_guess(word),
            Self::Words { secrets, .. } => secrets.contains(word),
        }
    }

    pub(super) fn secrets(&self) -> usize {
        match self {
            Self::Codes { pegs, colors, repeats } => {
                let choices = |peg: usize| {
                    colors.chars().count().saturating_sub(if *repeats { 0 } else { peg })
                };
                (0..*pegs).map(choices).fold(1, usize::saturating_mul)
            }
            Self::Words { secrets, .. } => secrets.len(),
        }
    }

    /// A mark for each place: `g` if it is right, `y` if the secret has a further such symbol, else
    /// `b`. Mastermind does not tell which mark is for which place.
    pub(super) fn answer(&self, secret: &str, guess: &str) -> Vec<u8> {
        let pairs = || secret.chars().zip(guess.chars());
        let mut unmatched: Vec<char> =
            pairs().filter(|(held, tried)| held != tried).map(|(held, _)| held).collect();
        let mut marks = Vec::new();
        for (held, tried) in pairs() {
            if held == tried {
                marks.push(b'g');
            } else if let Some(place) = unmatched.iter().position(|&other| other == tried) {
                unmatched.remove(place);
                marks.push(b'y');
            } else {
                marks.push(b'b');
            }
        }
        if let Self::Codes { .. } = self {
            marks.sort_unstable();
        }
        marks
    }

    /// What a guess must be, for a person.
    pub(super) fn expected(&self) -> String {
        match self {
            Self::Codes { pegs, colors, repeats } => {
                let different = if *repeats { "" } else { " different ones" };
                format!(
                    "no code: a code is {pegs}{different} of the colours {}",
                    colors.to_uppercase()
                )
            }
            Self::Words { .. } => "not in the lists of words".to_owned(),
        }
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Codes { pegs, colors, repeats } => {
                let rule = if *repeats { "" } else { ", no repeats" };
                format!("Mastermind with {pegs} pegs and {} colours{rule}", colors.chars().count())
            }
            Self::Words { secrets, guesses } => {
                format!("Wordle with {} words to guess from", secrets.union(guesses).count())
            }
        }
    }
}
