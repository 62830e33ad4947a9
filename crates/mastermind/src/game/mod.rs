//! The games, and their notation. Every guess has a number, in dictionary order.

pub(crate) mod codes;
mod counts;
pub(crate) mod hints;
pub(crate) mod letters;
pub(crate) mod score;
pub(crate) mod word_list;
mod word_table;
pub(crate) mod words;

use std::sync::Arc;

use hissho_job::{Job, Stop};
use hissho_text::{InputError, counted, lowered};

use self::codes::{Code, Codes, MAX_PEGS};
use self::letters::{Letters, capitals, folded};
use self::score::{Reply, marks, pegs};
use self::word_list::WordList;
use self::words::Words;
use crate::answers::Answers;
use crate::ids::CodeId;
use crate::weights::Weights;

/// What may be guessed, what may be the secret, and how a guess is answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// With a symbol for each colour.
    Codes(Codes, Vec<char>),
    Words(Arc<Words>),
}

/// A game spelled out.
pub enum Definition {
    /// Mastermind.
    Codes {
        /// The length of a code.
        pegs: usize,
        /// A symbol for each colour.
        letters: String,
        /// Whether a code may use a colour twice.
        repeats: bool,
        /// Whether an answer is the number of black pegs alone.
        black_only: bool,
    },
    /// Wordle.
    Words {
        /// In dictionary order.
        secrets: Vec<String>,
        /// The other words that may be guessed.
        guesses: Vec<String>,
        /// Groups of characters that count as one letter, such as `ςσ`.
        same_letters: Vec<String>,
        /// The weight of each secret, if they have any.
        weights: Option<Vec<u64>>,
    },
}

impl Game {
    /// `repeats` lets a code use a colour more than once.
    pub fn new(pegs: u32, colors: u32, repeats: bool) -> Result<Self, InputError> {
        let codes = Codes::new(pegs, colors, repeats)?;
        Ok(Self(Kind::Codes(codes, codes.alphabet().chars().collect())))
    }

    /// Wordle's scoring on `secrets`, with further `guesses` that are never the secret.
    pub fn of_words(secrets: Vec<String>, guesses: Vec<String>) -> Result<Self, InputError> {
        Self::of_lists(secrets.into(), guesses.into(), Letters::Composed)
    }

    /// A game of words from lists that were [read](crate::read_words).
    pub fn of_lists(
        secrets: WordList,
        guesses: WordList,
        letters: Letters,
    ) -> Result<Self, InputError> {
        Ok(Self(Kind::Words(Arc::new(Words::new(secrets, guesses, letters)?))))
    }

    /// The game of words that the fields of a strategy file state.
    pub(crate) fn of_stated_words(
        secrets: &str,
        guesses: &str,
        same_letters: &str,
    ) -> Result<Self, InputError> {
        Ok(Self(Kind::Words(Arc::new(Words::stated(secrets, guesses, same_letters)?))))
    }

    /// What a person should know about how the lists of words were read.
    pub fn notes(&self) -> &[String] {
        match &self.0 {
            Kind::Codes(..) => &[],
            Kind::Words(words) => &words.notes,
        }
    }

    /// The count of each secret, in dictionary order, if their list has a column of counts.
    pub fn counts(&self) -> Option<Vec<f64>> {
        let Kind::Words(words) = &self.0 else { return None };
        words.all.iter().filter(|word| word.is_secret).map(|word| word.count).collect()
    }

    /// A typed code or word as the checker takes it, in lower case: `Ok` if it may be guessed.
    pub fn plain_spelling(&self, typed: &str) -> Result<String, String> {
        match &self.0 {
            Kind::Codes(codes, letters) => match parse_code(*codes, letters, typed) {
                Ok(code) => {
                    Ok(lowered(&String::from_iter(symbols_of(&code[..codes.pegs], letters))))
                }
                Err(_) => Err(letters::symbols(typed)),
            },
            Kind::Words(words) => {
                let spelling = words.alphabet.spelling(typed);
                words.position(&spelling).map(|guess| self.text(guess)).ok_or(spelling)
            }
        }
    }

    /// The same game with no colour used twice in a code.
    pub fn without_repeats(self) -> Result<Self, InputError> {
        let Kind::Codes(Codes { pegs, colors, black_only, .. }, letters) = self.0 else {
            return Err(InputError::new("only a game of pegs can forbid repeats"));
        };
        let codes = Codes::new(pegs as u32, colors as u32, false)?;
        Ok(Self(Kind::Codes(Codes { black_only, ..codes }, letters)))
    }

    /// The same game with the number of black pegs alone as the answer.
    pub fn black_only(self) -> Result<Self, InputError> {
        let Kind::Codes(codes, letters) = self.0 else {
            return Err(InputError::new("only a game of pegs has black pegs"));
        };
        Ok(Self(Kind::Codes(Codes { black_only: true, ..codes }, letters)))
    }

    /// The same game with each secret weighed by its count in the list.
    pub fn weighted(&self) -> Result<Self, InputError> {
        Ok(Self(Kind::Words(Arc::new(self.words_to_weigh()?.weighed_by_counts()?))))
    }

    /// The same game with a weight for each secret.
    pub fn with_weights(&self, weights: &[(&str, u64)]) -> Result<Self, InputError> {
        Ok(Self(Kind::Words(Arc::new(self.words_to_weigh()?.with_weights(weights)?))))
    }

    fn words_to_weigh(&self) -> Result<&Words, InputError> {
        self.words().ok_or_else(|| InputError::new("only words can have weights"))
    }

    pub(crate) fn words(&self) -> Option<&Words> {
        match &self.0 {
            Kind::Codes(..) => None,
            Kind::Words(words) => Some(words),
        }
    }

    pub(crate) fn weights(&self) -> Weights {
        self.words().map(|words| words.weights.clone()).unwrap_or_default()
    }

    /// The sum of the secrets' weights, or else their number.
    pub(crate) fn weight(&self) -> u64 {
        let weights = self.weights();
        self.secrets().map(|secret| weights.of(secret)).sum()
    }

    /// The same game with these symbols for its colours.
    pub fn with_letters(self, typed: &str) -> Result<Self, InputError> {
        let codes = self.codes().ok_or_else(|| InputError::new("words have no colours to name"))?;
        if typed.contains('İ') {
            return Err(InputError::new(
                "`İ` cannot stand for a color: it has no small letter of its own",
            ));
        }
        let text = capitals(typed);
        for (offset, letter) in text.char_indices() {
            let fault = match letter {
                _ if text[..offset].contains(letter) => "stands for two colours",
                '#' | '=' | ';' | '"' | '[' | ']' => "cannot stand for a color",
                _ => continue,
            };
            return Err(
                InputError::new(format!("`{letter}` {fault}")).at(&text, offset..offset + 1)
            );
        }
        let letters: Vec<char> = text.chars().collect();
        if letters.len() != codes.colors {
            let named = counted(letters.len(), "colour", "colours");
            return Err(InputError::new(format!(
                "`{text}` names {named}, but the game has {}",
                codes.colors
            )));
        }
        Ok(Self(Kind::Codes(codes, letters)))
    }

    /// The game spelled out.
    pub fn definition(&self) -> Definition {
        let words = |wanted: bool| {
            let listed = (0..self.guesses()).filter(|&guess| self.may_be_secret(guess) == wanted);
            listed.map(|guess| self.text(guess)).collect()
        };
        match &self.0 {
            Kind::Codes(Codes { pegs, repeats, black_only, .. }, letters) => Definition::Codes {
                pegs: *pegs,
                letters: String::from_iter(letters),
                repeats: *repeats,
                black_only: *black_only,
            },
            Kind::Words(list) => Definition::Words {
                secrets: words(true),
                guesses: words(false),
                same_letters: list.same_letters(),
                weights: (list.weights.are_given())
                    .then(|| self.secrets().map(|secret| list.weights.of(secret)).collect()),
            },
        }
    }

    pub(crate) fn codes(&self) -> Option<Codes> {
        match self.0 {
            Kind::Codes(codes, _) => Some(codes),
            Kind::Words(_) => None,
        }
    }

    /// The pegs of a code, or the letters of a word.
    pub fn length(&self) -> usize {
        match &self.0 {
            Kind::Codes(codes, _) => codes.pegs,
            Kind::Words(words) => words.length,
        }
    }

    /// How many guesses there are. Saturates.
    pub(crate) fn guesses(&self) -> usize {
        match &self.0 {
            Kind::Codes(codes, _) => codes.count(),
            Kind::Words(words) => words.all.len(),
        }
    }

    pub(crate) fn may_be_secret(&self, guess: usize) -> bool {
        match &self.0 {
            Kind::Codes(..) => true,
            Kind::Words(words) => words.all[guess].is_secret,
        }
    }

    pub(crate) fn secrets(&self) -> impl Iterator<Item = usize> {
        (0..self.guesses()).filter(|&guess| self.may_be_secret(guess))
    }

    /// The symbols of a guess as answers compare them.
    pub(crate) fn letters(&self, guess: usize) -> Vec<char> {
        match &self.0 {
            Kind::Codes(codes, letters) => symbols_of(&codes.code(guess)[..codes.pegs], letters),
            Kind::Words(words) => words.all[guess].letters.clone(),
        }
    }

    /// A guess as it is shown and stored.
    pub(crate) fn text(&self, guess: usize) -> String {
        match &self.0 {
            Kind::Codes(..) => String::from_iter(self.letters(guess)),
            Kind::Words(words) => words.all[guess].spelling.clone(),
        }
    }

    /// The number of a typed guess, in a game whose guesses can be counted.
    pub(crate) fn parse(&self, typed: &str) -> Result<usize, InputError> {
        match &self.0 {
            Kind::Codes(codes, letters) => Ok(codes.rank(&parse_code(*codes, letters, typed)?)),
            Kind::Words(words) => words.find(typed),
        }
    }

    pub(crate) fn reply(&self, secret: &[char], guess: &[char]) -> Reply {
        let marks = marks(secret, guess);
        match (&self.0, pegs(&marks)) {
            (Kind::Codes(codes, _), (black, _)) if codes.black_only => Reply::Black(black),
            (Kind::Codes(..), (black, white)) => Reply::Pegs { black, white },
            (Kind::Words(_), _) => Reply::Marks(marks),
        }
    }

    /// Fails unless every guess has a [`CodeId`].
    pub(crate) fn check_size(&self) -> Result<(), Stop> {
        if self.guesses() <= CodeId::MAX.into() {
            return Ok(());
        }
        Err(Stop::Limit(match self.0 {
            Kind::Codes(..) => "exact solving is limited to 65,535 codes; a heuristic goes further",
            Kind::Words(_) => "a game is limited to 65,535 words",
        }))
    }

    /// The table for `secrets`, which are in rising order, in a game of a [fit size](Self::check_size).
    pub(crate) fn answers(&self, secrets: &[CodeId], job: &Job) -> Result<Answers, Stop> {
        match &self.0 {
            Kind::Codes(codes, _) => codes.answers(secrets, job),
            Kind::Words(words) => words.answers(secrets, job),
        }
    }
}

fn symbols_of(colors: &[u8], letters: &[char]) -> Vec<char> {
    colors.iter().map(|&color| letters[usize::from(color)]).collect()
}

pub(crate) fn parse_code(codes: Codes, letters: &[char], typed: &str) -> Result<Code, InputError> {
    let text = capitals(typed);
    let mut code = [0; MAX_PEGS];
    if text.chars().count() != codes.pegs {
        let pegs = counted(text.chars().count(), "peg", "pegs");
        return Err(InputError::new(format!(
            "`{text}` has {pegs}, but the game has {}",
            codes.pegs
        )));
    }
    for (peg, (offset, symbol)) in text.char_indices().enumerate() {
        let fault = |message: String| InputError::new(message).at(&text, offset..offset + 1);
        let exact = letters.iter().position(|&letter| letter == symbol);
        let color =
            exact.or_else(|| letters.iter().position(|&letter| folded(letter) == folded(symbol)));
        code[peg] = color.ok_or_else(|| {
            fault(format!("`{symbol}` is not one of the colours {}", String::from_iter(letters)))
        })? as u8;
        if !codes.repeats && code[..peg].contains(&code[peg]) {
            return Err(fault(format!(
                "`{text}` repeats the colour `{symbol}`, and this game has no repeats"
            )));
        }
    }
    Ok(code)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::answers::WIN;

    #[test]
    fn guesses_follow_dictionary_order_and_read_back() {
        for game in [Game::new(3, 10, true), Game::new(4, 6, false), Game::new(2, 12, false)] {
            let game = game.unwrap();
            let texts: Vec<String> = (0..game.guesses()).map(|guess| game.text(guess)).collect();
            assert!(texts.is_sorted_by(|a, b| a < b));
            for (guess, text) in texts.iter().enumerate() {
                assert_eq!(game.parse(&text.to_lowercase()), Ok(guess));
            }
        }
    }

    #[test]
    fn every_table_tells_apart_just_what_plain_scoring_does() {
        let words = |pegs: u32, step: usize| {
            let codes = Game::new(pegs, 3, true).unwrap();
            let some = |start| (start..codes.guesses()).step_by(step).map(|code| codes.text(code));
            Game::of_words(some(0).collect(), some(1).collect())
        };
        for game in [
            Game::new(4, 3, true),
            Game::new(3, 5, false),
            Game::new(4, 3, true).and_then(Game::black_only),
            words(4, 1),
            words(5, 1),
            words(5, 3),
            words(7, 17),
            words(10, 499),
            words(11, 1999),
        ] {
            let game = game.unwrap();
            let secrets: Vec<CodeId> = game.secrets().map(|secret| secret as CodeId).collect();
            let answers = game.answers(&secrets, &Job::default()).unwrap();
            for guess in 0..game.guesses() {
                let mut by_label = HashMap::new();
                let mut by_reply = HashMap::new();
                for &secret in &secrets {
                    let label = answers.get(secret, guess as CodeId);
                    let reply = game.reply(&game.letters(secret.into()), &game.letters(guess));
                    assert_eq!(label == WIN, usize::from(secret) == guess);
                    assert!(usize::from(label) < answers.kinds);
                    assert_eq!(*by_label.entry(label).or_insert(reply.clone()), reply);
                    assert_eq!(*by_reply.entry(reply).or_insert(label), label);
                }
            }
        }
    }
}
