//! The plain rules of Mastermind and Wordle. All text is in lower case.

use std::collections::{HashMap, HashSet};

use hissho_files::Document;

use super::table::Table;
use super::weights::checked_sum;
use crate::{Refusal, require};

/// What may be guessed, what may be the secret, and how a guess is answered.
pub enum Game {
    /// Mastermind.
    Codes(Codes),
    /// Wordle.
    Words(Words),
    /// Any other game, whose guesses are spelled as their numbers.
    Table(Table),
}

/// The codes of a game of Mastermind. Each may be guessed, and each may be the secret.
pub struct Codes {
    /// The length of a code.
    pub pegs: usize,
    /// A symbol for each colour, each once.
    pub colors: String,
    /// Whether a code may use a colour twice.
    pub repeats: bool,
    /// Whether an answer is the number of black pegs alone.
    pub black_only: bool,
}

/// The words of a game of Wordle, which are all of one length.
#[derive(Default)]
pub struct Words {
    /// The words that may be the secret.
    pub secrets: HashSet<String>,
    /// Further words, which may only be guessed.
    pub guesses: HashSet<String>,
    /// Groups of characters that count as one letter, such as `ςσ`. All others differ.
    pub same_letters: Vec<String>,
    /// The weight of every secret, or else of none.
    pub weights: HashMap<String, u64>,
}

/// What the player is told.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Answer {
    Marks(Vec<Mark>),
    /// In a table: that the guess names the secret.
    Named,
    /// In a table: any other answer.
    Label(Option<u16>),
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
        let black_only = file.optional_field("black-only")?.unwrap_or(false);
        Ok(Self { pegs, colors, repeats: file.field("repeats")?, black_only })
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
        let is_stated = |key| file.optional_field::<String>(key).map(|value| value.is_some());
        let has_same_letters =
            file.version == 2 || (file.version > 2 && is_stated("same-letters")?);
        let same_letters = if has_same_letters { list("same-letters")? } else { Vec::new() };
        let mut weights = HashMap::new();
        if is_stated("weights")? {
            let stated = list("weights")?;
            for (word, weight) in list("words")?.into_iter().zip(&stated) {
                let fault = |_| Refusal::Wrong(format!("`{weight:.40}` is not a weight"));
                weights.insert(word, weight.parse().map_err(fault)?);
            }
            require!(
                weights.len() == stated.len() && list("words")?.len() == stated.len(),
                "it has not one weight for each secret"
            );
            checked_sum(weights.values().copied())?;
        }
        let lengths: HashSet<usize> =
            secrets.iter().chain(&guesses).map(|word| word.chars().count()).collect();
        require!(lengths.len() == 1, "its words are not of one length");
        Ok(Self { secrets, guesses, same_letters, weights })
    }

    fn marks(&self, secret: &str, guess: &str) -> Vec<Mark> {
        marks(&self.letters(secret), &self.letters(guess))
    }

    /// Whether hard mode allows `guess` after the answer of `secret` to an `earlier` guess.
    pub(super) fn keeps_hints(&self, guess: &str, earlier: &str, secret: &str) -> bool {
        keeps_to_marks(&self.letters(guess), &self.letters(earlier), &self.marks(secret, earlier))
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
            Self::Table(table) => table.number(word).is_some(),
        }
    }

    pub(super) fn is_secret(&self, word: &str) -> bool {
        match self {
            Self::Codes(codes) => codes.contains(word),
            Self::Words(words) => words.secrets.contains(word),
            Self::Table(table) => table.number(word).is_some_and(|guess| guess < self.secrets()),
        }
    }

    /// The number of secrets, or `usize::MAX` if there are more.
    pub fn secrets(&self) -> usize {
        match self {
            Self::Codes(codes) => codes.count(),
            Self::Words(words) => words.secrets.len(),
            Self::Table(table) => table.weights.len(),
        }
    }

    /// How often a secret counts in a total.
    pub(super) fn weight(&self, secret: &str) -> u64 {
        let stated = match self {
            Self::Codes(_) => None,
            Self::Words(words) => words.weights.get(secret),
            Self::Table(table) => table.number(secret).and_then(|secret| table.weights.get(secret)),
        };
        stated.copied().unwrap_or(1)
    }

    /// The sum of the weights, if the secrets have any.
    pub(super) fn sum_of_weights(&self) -> Option<u64> {
        match self {
            Self::Words(words) if !words.weights.is_empty() => Some(words.weights.values().sum()),
            Self::Table(table) if table.weights.iter().any(|&weight| weight != 1) => {
                Some(table.weights.iter().sum())
            }
            _ => None,
        }
    }

    /// Whether the game ends once a single secret is left, so that naming it costs nothing.
    pub(super) fn is_deduction(&self) -> bool {
        matches!(self, Self::Table(table) if !table.has_winning_guesses)
    }

    /// Wordle gives a mark for each place. Mastermind tells only how many marks there are of each
    /// kind, so there the marks are sorted.
    pub(super) fn answer(&self, secret: &str, guess: &str) -> Answer {
        match self {
            Self::Codes(codes) => {
                let secret: Vec<char> = secret.chars().collect();
                let guess: Vec<char> = guess.chars().collect();
                let mut marks = marks(&secret, &guess);
                marks.sort_unstable();
                if codes.black_only {
                    marks.retain(|&mark| mark == Mark::InPlace);
                }
                Answer::Marks(marks)
            }
            Self::Words(words) => Answer::Marks(words.marks(secret, guess)),
            Self::Table(_) if secret == guess => Answer::Named,
            Self::Table(table) => Answer::Label(table.label(secret, guess)),
        }
    }

    /// Says why a word may not be guessed, after "which is".
    pub(super) fn why_no_guess(&self) -> String {
        match self {
            Self::Codes(Codes { pegs, colors, repeats, .. }) => {
                let different = if *repeats { "" } else { " different ones" };
                let colors = colors.to_uppercase();
                format!("no code: a code is {pegs}{different} of the colours {colors}")
            }
            Self::Words(_) => "not in the lists of words".to_owned(),
            Self::Table(_) => "not in the table".to_owned(),
        }
    }

    /// The game, for a person.
    pub fn describe(&self) -> String {
        let mut text = match self {
            Self::Codes(Codes { pegs, colors, repeats, black_only }) => {
                let colors = colors.chars().count();
                let repeats = if *repeats { "" } else { ", no repeats" };
                let answers = if *black_only { ", black pegs only" } else { "" };
                format!("Mastermind with {pegs} pegs and {colors} colours{repeats}{answers}")
            }
            Self::Words(Words { secrets, guesses, same_letters, .. }) => {
                let count = secrets.union(guesses).count();
                let mut text = format!("Wordle with {count} words to guess from");
                for group in same_letters {
                    text += &format!(", {group} as one letter");
                }
                text
            }
            Self::Table(table) => {
                format!("The guessing game in the file's table of {} guesses", table.columns.len())
            }
        };
        if let Some(sum) = self.sum_of_weights() {
            text += &format!(", weights that add up to {sum}");
        }
        text
    }
}

/// Hard mode's rule for one `word` that has got `marks`: `guess` keeps each letter that is in place,
/// and has each letter at least as often as it is marked in place or elsewhere.
pub(super) fn keeps_to_marks<T: PartialEq>(guess: &[T], word: &[T], marks: &[Mark]) -> bool {
    let shown = || word.iter().zip(marks).filter(|&(_, &mark)| mark != Mark::Absent);
    for (place, &mark) in marks.iter().enumerate() {
        if mark == Mark::InPlace && guess[place] != word[place] {
            return false;
        }
    }
    shown().all(|(letter, _)| {
        let needed = shown().filter(|&(other, _)| other == letter).count();
        guess.iter().filter(|&other| other == letter).count() >= needed
    })
}

/// Marks each place of `guess`. The symbols that are in place are matched first, and then the others
/// from the left, each with a symbol of the secret that is still unmatched.
///
/// With the secret `elder`, the guess `error` has its `e` and its last `r` in place. That leaves
/// `lde` unmatched, so its other two `r`s are absent.
pub(super) fn marks<T: PartialEq>(secret: &[T], guess: &[T]) -> Vec<Mark> {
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

    fn wordle(same_letters: &[&str]) -> Words {
        let same_letters = same_letters.iter().map(ToString::to_string).collect();
        Words { same_letters, ..Words::default() }
    }

    #[test]
    fn each_symbol_of_the_secret_is_matched_once() {
        let game = wordle(&[]);
        assert_eq!(game.marks("elder", "error"), [InPlace, Absent, Absent, Absent, InPlace]);
        assert_eq!(game.marks("abb", "baa"), [Elsewhere, Elsewhere, Absent]);
    }

    #[test]
    fn hard_mode_keeps_greens_in_place_and_counts_each_letter() {
        // `geese` gets a yellow and a green `e` from `elite`; its `g`, `s` and third `e` are absent.
        for (guess, is_allowed) in
            [("eerie", true), ("geese", true), ("lease", true), ("crane", false), ("elder", false)]
        {
            assert_eq!(wordle(&[]).keeps_hints(guess, "geese", "elite"), is_allowed, "{guess}");
        }
    }

    #[test]
    fn only_the_stated_letters_count_as_one() {
        assert_eq!(wordle(&[]).marks("ως", "σε"), [Absent, Absent]);
        assert_eq!(wordle(&["ςσ"]).marks("ως", "σε"), [Elsewhere, Absent]);
    }
}
