//! Lists of words, scored as in Wordle.

use std::collections::{BTreeMap, BTreeSet};

use hissho_text::{InputError, to_narrow};

use super::counts::NO_COUNTS;
use super::letters::{Alphabet, Letters, has_jamo, same_length};
use super::word_list::WordList;
use crate::bounds::Total;
use crate::weights::Weights;

/// The longest word whose answer, with a digit in base 3 for each letter, fits 16 bits.
pub(crate) const SHORT: usize = 10;

/// A word of a game. [`super::letters`] explains its two forms.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) spelling: String,
    pub(crate) letters: Vec<char>,
    pub(crate) is_secret: bool,
    /// The sum of the counts that the list of secrets gives for it.
    pub(crate) count: Option<f64>,
}

/// The words of a game, which are all of one length.
#[derive(Clone, Debug)]
pub(crate) struct Words {
    pub(crate) length: usize,
    /// In the order of their spellings, each once.
    pub(crate) all: Vec<Word>,
    /// The places in `all`, in the order of the words' letters.
    by_letters: Vec<usize>,
    pub(crate) alphabet: Alphabet,
    /// What a person should know about how the lists were read.
    pub(crate) notes: Vec<String>,
    /// Why the counts cannot be weights, if some count is at fault.
    count_fault: Option<String>,
    pub(crate) weights: Weights,
}

/// Two games are equal if they are played alike, however their lists were stored.
impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Word, &Word)| {
            one.letters == other.letters && one.is_secret == other.is_secret
        };
        self.weights == other.weights
            && self.all.len() == other.all.len()
            && self.all.iter().zip(&other.all).all(is_same)
    }
}

impl Eq for Words {}

impl Words {
    pub(super) fn new(
        secrets: WordList,
        guesses: WordList,
        letters: Letters,
    ) -> Result<Self, InputError> {
        let stored = secrets.words.iter().chain(&guesses.words).map(String::as_str);
        let alphabet = Alphabet::of_words(stored.clone(), letters);
        let mut all = Vec::new();
        for (place, typed) in stored.clone().enumerate() {
            let spelling = alphabet.spelling(typed);
            let is_plain = typed.bytes().all(|byte| byte.is_ascii_alphanumeric());
            let has_separator = !is_plain && to_narrow(typed).trim().contains([' ', '\n', ',']);
            if spelling.is_empty() || spelling.contains('#') || has_separator {
                return Err(InputError::new(format!("`{typed:.40}` is not one word")));
            }
            all.push(Word {
                letters: alphabet.letters(&spelling),
                spelling,
                is_secret: place < secrets.words.len(),
                count: secrets.counts.as_ref().and_then(|counts| counts.get(place).copied()),
            });
        }
        let mut words = Self::of_spelled(all, alphabet)?;
        words.count_fault = secrets.count_fault.clone();
        words.notes = [&secrets.notes[..], &guesses.notes[..]].concat();
        if letters == Letters::Composed && stored.clone().any(has_jamo) {
            words.notes.push(
                "the list is stored as Korean jamo, which were composed into syllables; \
                 --as-stored makes each jamo a letter"
                    .to_owned(),
            );
        }
        for group in words.same_letters() {
            words.notes.push(format!(
                "the characters `{group}` count as one letter; --as-stored keeps them apart"
            ));
        }
        Ok(words)
    }

    /// The game that a strategy file states. Only the characters in each group of `same_letters`
    /// count as one letter, whatever Unicode says.
    pub(super) fn stated(
        secrets: &str,
        guesses: &str,
        same_letters: &str,
    ) -> Result<Self, InputError> {
        let letter = |stored: char| {
            let group = same_letters.split_whitespace().find(|group| group.contains(stored));
            group.and_then(|group| group.chars().next()).unwrap_or(stored)
        };
        let mut all = Vec::new();
        for (list, is_secret) in [(secrets, true), (guesses, false)] {
            for spelling in list.split_whitespace() {
                let letters = spelling.chars().map(letter).collect();
                all.push(Word { spelling: spelling.to_owned(), letters, is_secret, count: None });
            }
        }
        Self::of_spelled(all, Alphabet::new(Letters::AsStored))
    }

    /// `all` starts with the secrets. A repeated word keeps its first spelling.
    fn of_spelled(mut all: Vec<Word>, alphabet: Alphabet) -> Result<Self, InputError> {
        let Some(first) = all.first().filter(|first| first.is_secret) else {
            return Err(InputError::new("the list has no words"));
        };
        let length = first.letters.len();
        if length > 1000 {
            return Err(InputError::new("a word is limited to 1,000 letters"));
        }
        for word in &all {
            same_length(&word.spelling, &first.spelling)?;
        }
        all.sort_by(|one, other| one.letters.cmp(&other.letters));
        all.dedup_by(|later, earlier| {
            let is_repeat = later.letters == earlier.letters;
            if is_repeat && let (Some(sum), Some(count)) = (&mut earlier.count, later.count) {
                *sum += count;
            }
            is_repeat
        });
        all.sort_by(|one, other| one.spelling.cmp(&other.spelling));
        let mut by_letters = Vec::from_iter(0..all.len());
        by_letters.sort_by_key(|&place| &all[place].letters);
        Ok(Self {
            length,
            all,
            by_letters,
            alphabet,
            notes: Vec::new(),
            count_fault: None,
            weights: Weights::default(),
        })
    }

    /// The groups of different characters in the spellings that count as one letter, such as `ςσ`.
    pub(crate) fn same_letters(&self) -> Vec<String> {
        let is_folded = |word: &Word| word.spelling.chars().eq(word.letters.iter().copied());
        if self.all.iter().all(is_folded) {
            return Vec::new();
        }
        let mut forms: BTreeMap<char, BTreeSet<char>> = BTreeMap::new();
        for word in &self.all {
            for (stored, &letter) in word.spelling.chars().zip(&word.letters) {
                forms.entry(letter).or_default().insert(stored);
            }
        }
        forms.into_values().filter(|group| group.len() > 1).map(String::from_iter).collect()
    }

    /// The number of the word with this spelling, or else with the same letters.
    pub(super) fn position(&self, spelling: &str) -> Option<usize> {
        if let Ok(place) = self.all.binary_search_by(|word| word.spelling.as_str().cmp(spelling)) {
            return Some(place);
        }
        let letters = self.alphabet.letters(spelling);
        let rank = self.by_letters.binary_search_by(|&place| self.all[place].letters.cmp(&letters));
        Some(self.by_letters[rank.ok()?])
    }

    /// The number of a typed word.
    pub(super) fn find(&self, typed: &str) -> Result<usize, InputError> {
        let spelling = self.alphabet.spelling(typed);
        same_length(&spelling, &self.all[0].spelling)?;
        self.position(&spelling).ok_or_else(|| {
            let letters = self.alphabet.letters(&spelling);
            let letters_in_place =
                |word: &&Word| word.letters.iter().zip(&letters).filter(|(a, b)| a == b).count();
            let nearest =
                self.all.iter().rev().max_by_key(letters_in_place).unwrap_or(&self.all[0]);
            InputError::new(format!(
                "`{spelling}` is not in the lists of words; the nearest is `{}`",
                nearest.spelling
            ))
        })
    }

    /// The same words, with each secret weighed by its count.
    pub(super) fn weighed_by_counts(&self) -> Result<Self, InputError> {
        if let Some(fault) = &self.count_fault {
            return Err(InputError::new(fault.clone()));
        }
        let mut weights = Vec::new();
        for word in &self.all {
            weights.push(match (word.is_secret, word.count) {
                (false, _) => 0,
                // The cast saturates, and any count that it could round is past the limit.
                (true, Some(count)) => count as Total,
                (true, None) => return Err(InputError::new(NO_COUNTS)),
            });
        }
        Ok(Self { weights: Weights::new(weights)?, ..self.clone() })
    }

    /// The same words with these weights, which name every secret. Those of one word add up.
    pub(super) fn with_weights(&self, given: &[(&str, Total)]) -> Result<Self, InputError> {
        let mut weights: Vec<Option<Total>> = vec![None; self.all.len()];
        for &(typed, weight) in given {
            let word = self.find(typed)?;
            if !self.all[word].is_secret {
                let message = format!("`{typed}` has a weight, but is never the secret");
                return Err(InputError::new(message));
            }
            weights[word] = Some(weights[word].unwrap_or(0).saturating_add(weight));
        }
        for (word, weight) in self.all.iter().zip(&weights) {
            if word.is_secret && weight.is_none() {
                return Err(InputError::new(format!("`{}` has no weight", word.spelling)));
            }
        }
        let weights = weights.into_iter().map(Option::unwrap_or_default).collect();
        Ok(Self { weights: Weights::new(weights)?, ..self.clone() })
    }
}
