//! The plain rules of Mastermind and Wordle. All text is in lower case.

use std::collections::HashSet;

use hissho_files::Document;

use crate::{Refusal, require};

/// What may be guessed, what may be the secret, and how a guess is answered.
pub enum Game {
    /// Mastermind.
    Codes(Codes),
    /// Wordle.
    Words(Words),
}

/// The codes of a game of Mastermind. Each may be guessed, and each may be the secret.
pub struct Codes {
    /// The length of a code.
    pub pegs: usize,
    /// A symbol for each colour, each once.
    pub colors: String,
    /// Whether a code may use a colour twice.
    pub repeats: bool,
}

/// The words of a game of Wordle, which are all of one length.
pub struct Words {
    /// The words that may be the secret.
    pub secrets: HashSet<String>,
    /// Further words, which may only be guessed.
    pub guesses: HashSet<String>,
    /// Groups of characters that count as one letter, such as `ςσ`. All others differ.
    pub same_letters: Vec<String>,
}

/// What an answer says of one place in a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Mark {
    /// The secret has this symbol here.
    InPlace,
    /// The secret has this symbol in another place, which no other mark accounts for.
    Elsewhere,
    /// The secret has no further such symbol.
    Absent,
}

impl Codes {
    fn read(file: &Document<'_>) -> Result<Self, Refusal> {
        const SYMBOLS: &str = "123456789abcdefghijklmnopqrstuvwxyz";
        let pegs: usize = file.field("pegs")?;
        let color_count: usize = file.field("colors")?;
        require!(
            (1..=64).contains(&pegs) && (1..=SYMBOLS.len()).contains(&color_count),
            "its game is impossible"
        );
        let colors: String = if file.kind == "letter-strategy" {
            file.field("letters")?
        } else if color_count == 10 {
            "0123456789".to_owned()
        } else {
            SYMBOLS[..color_count].to_owned()
        };
        let different_colors: HashSet<char> = colors.chars().collect();
        require!(
            colors.chars().count() == color_count && different_colors.len() == color_count,
            "its letters are not one for each colour"
        );
        Ok(Self { pegs, colors, repeats: file.field("repeats")? })
    }

    fn contains(&self, code: &str) -> bool {
        if code.chars().count() != self.pegs {
            return false;
        }
        for color in code.chars() {
            let is_repeated = code.matches(color).count() > 1;
            if !self.colors.contains(color) || (is_repeated && !self.repeats) {
                return false;
            }
        }
        true
    }

    /// The number of codes, or `usize::MAX` if there are more.
    pub(super) fn count(&self) -> usize {
        let mut count: usize = 1;
        let mut choices = self.colors.chars().count();
        for _ in 0..self.pegs {
            count = count.saturating_mul(choices);
            if !self.repeats {
                choices = choices.saturating_sub(1);
            }
        }
        count
    }
}

impl Words {
    fn read(file: &Document<'_>) -> Result<Self, Refusal> {
        let list = |key: &str| -> Result<Vec<String>, Refusal> {
            let field: String = file.field(key)?;
            Ok(field.split_whitespace().map(String::from).collect())
        };
        let secrets = HashSet::from_iter(list("words")?);
        let guesses = HashSet::from_iter(list("guesses")?);
        let same_letters = if file.version == 1 { Vec::new() } else { list("same-letters")? };
        let lengths: HashSet<usize> =
            secrets.iter().chain(&guesses).map(|word| word.chars().count()).collect();
        require!(lengths.len() == 1, "its words are not of one length");
        Ok(Self { secrets, guesses, same_letters })
    }

    /// The letters of `word`, where the first of each group of same letters stands for the group.
    pub(super) fn letters(&self, word: &str) -> Vec<char> {
        let mut letters = Vec::new();
        for character in word.chars() {
            let group = self.same_letters.iter().find(|group| group.contains(character));
            letters.push(group.and_then(|group| group.chars().next()).unwrap_or(character));
        }
        letters
    }
}

impl Game {
    pub(super) fn read(file: &Document<'_>) -> Result<Self, Refusal> {
        if file.kind == "word-strategy" {
            Ok(Self::Words(Words::read(file)?))
        } else {
            Ok(Self::Codes(Codes::read(file)?))
        }
    }

    /// Whether `word` may be guessed.
    pub fn is_guess(&self, word: &str) -> bool {
        match self {
            Self::Codes(codes) => codes.contains(word),
            Self::Words(words) => words.secrets.contains(word) || words.guesses.contains(word),
        }
    }

    pub(super) fn is_secret(&self, word: &str) -> bool {
        match self {
            Self::Codes(codes) => codes.contains(word),
            Self::Words(words) => words.secrets.contains(word),
        }
    }

    /// The number of secrets, or `usize::MAX` if there are more.
    pub fn secrets(&self) -> usize {
        match self {
            Self::Codes(codes) => codes.count(),
            Self::Words(words) => words.secrets.len(),
        }
    }

    /// What the player is told. Wordle gives a mark for each place. Mastermind tells only how many
    /// marks there are of each kind, so there the marks are sorted.
    pub(super) fn answer(&self, secret: &str, guess: &str) -> Vec<Mark> {
        match self {
            Self::Codes(_) => {
                let secret: Vec<char> = secret.chars().collect();
                let guess: Vec<char> = guess.chars().collect();
                let mut marks = marks(&secret, &guess);
                marks.sort_unstable();
                marks
            }
            Self::Words(words) => marks(&words.letters(secret), &words.letters(guess)),
        }
    }

    /// Says why a word may not be guessed, after "which is".
    pub(super) fn why_no_guess(&self) -> String {
        match self {
            Self::Codes(Codes { pegs, colors, repeats }) => {
                let different = if *repeats { "" } else { " different ones" };
                let colors = colors.to_uppercase();
                format!("no code: a code is {pegs}{different} of the colours {colors}")
            }
            Self::Words(_) => "not in the lists of words".to_owned(),
        }
    }

    /// The game, for a person.
    pub fn describe(&self) -> String {
        match self {
            Self::Codes(Codes { pegs, colors, repeats }) => {
                let rule = if *repeats { "" } else { ", no repeats" };
                format!("Mastermind with {pegs} pegs and {} colours{rule}", colors.chars().count())
            }
            Self::Words(Words { secrets, guesses, same_letters }) => {
                let count = secrets.union(guesses).count();
                let mut text = format!("Wordle with {count} words to guess from");
                for group in same_letters {
                    text += &format!(", {group} as one letter");
                }
                text
            }
        }
    }
}

/// Marks each place of `guess`. The symbols that are in place are matched first, and then the others
/// from the left, each with a symbol of the secret that is still unmatched.
///
/// With the secret `elder`, the guess `error` has its `e` and its last `r` in place. That leaves
/// `lde` unmatched, so its other two `r`s are absent.
fn marks(secret: &[char], guess: &[char]) -> Vec<Mark> {
    debug_assert_eq!(secret.len(), guess.len());
    let mut unmatched = Vec::new();
    for (held, guessed) in secret.iter().zip(guess) {
        if held != guessed {
            unmatched.push(held);
        }
    }
    let mut marks = Vec::new();
    for (held, guessed) in secret.iter().zip(guess) {
        if held == guessed {
            marks.push(Mark::InPlace);
        } else if let Some(place) = unmatched.iter().position(|&other| other == guessed) {
            unmatched.remove(place);
            marks.push(Mark::Elsewhere);
        } else {
            marks.push(Mark::Absent);
        }
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::Mark::{Absent, Elsewhere, InPlace};
    use super::*;

    fn wordle(same_letters: &[&str]) -> Game {
        let same_letters = same_letters.iter().map(ToString::to_string).collect();
        Game::Words(Words { secrets: HashSet::new(), guesses: HashSet::new(), same_letters })
    }

    #[test]
    fn each_symbol_of_the_secret_is_matched_once() {
        let game = wordle(&[]);
        assert_eq!(game.answer("elder", "error"), [InPlace, Absent, Absent, Absent, InPlace]);
        assert_eq!(game.answer("abb", "baa"), [Elsewhere, Elsewhere, Absent]);
    }

    #[test]
    fn only_the_stated_letters_count_as_one() {
        assert_eq!(wordle(&[]).answer("ως", "σε"), [Absent, Absent]);
        assert_eq!(wordle(&["ςσ"]).answer("ως", "σε"), [Elsewhere, Absent]);
    }
}
