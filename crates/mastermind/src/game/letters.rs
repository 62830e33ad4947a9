//! What counts as a letter, and which letters count as the same.
//!
//! A word has two forms. Its *spelling* is in lower case, and is what people and files see. Its
//! *letters* are the spelling under Unicode's simple case folding, and are what answers compare:
//!
//! | typed | spelling | letters |
//! | --- | --- | --- |
//! | `κηπος` | `κηπος` | `κηποσ` |
//! | `ΚΗΠΟΣ` | `κηποσ` | `κηποσ` |
//! | `KIRIK`, with a Turkish list | `kırık` | `kırık` |
//!
//! Simple folding maps one character to one, so `ß` stays a single letter.

use hissho_text::{InputError, counted, lowered, to_narrow};
use icu_casemap::CaseMapper;
use unicode_normalization::{UnicodeNormalization, is_nfc, is_nfd};

/// How the characters of a list become letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// Accents and Korean jamo are composed, and the forms of one letter count as the same.
    #[default]
    Composed,
    /// Each stored character is a letter of its own, once it is in lower case.
    AsStored,
}

/// How the words of one game are spelled and compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Alphabet {
    letters: Letters,
    /// Whether `I` is the capital of `ı`, and `İ` that of `i`.
    is_turkic: bool,
    /// Whether the list is kept in a decomposed form, which typed words must then take too.
    is_decomposed: bool,
}

impl Alphabet {
    /// An alphabet that knows no list.
    pub(crate) fn new(letters: Letters) -> Self {
        Self { letters, ..Self::default() }
    }

    /// The alphabet for a list of `words`.
    pub(crate) fn of_words<'a>(
        words: impl Iterator<Item = &'a str> + Clone,
        letters: Letters,
    ) -> Self {
        let is_turkic = words.clone().any(has_turkic_i);
        let is_decomposed =
            letters == Letters::AsStored && words.clone().all(is_nfd) && !words.clone().all(is_nfc);
        Self { letters, is_turkic, is_decomposed }
    }

    /// The spelling of a typed word, without any spaces and commas between its letters.
    pub(crate) fn spelling(self, typed: &str) -> String {
        if !self.is_turkic && typed.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return typed.to_ascii_lowercase();
        }
        let mut word = without_separators(typed);
        if self.is_turkic || has_turkic_i(&word) {
            word = word.replace("I\u{307}", "İ").chars().map(lower_turkic_i).collect();
        }
        let word = lowered(&word);
        match self.letters {
            Letters::Composed => word.nfc().collect(),
            Letters::AsStored if self.is_decomposed => word.nfd().collect(),
            Letters::AsStored => word,
        }
    }

    /// The letters of a word that is [spelled](Self::spelling) in this alphabet.
    pub(crate) fn letters(self, spelling: &str) -> Vec<char> {
        match self.letters {
            Letters::Composed => spelling.chars().map(folded).collect(),
            Letters::AsStored => spelling.chars().collect(),
        }
    }
}

fn has_turkic_i(word: &str) -> bool {
    !word.is_ascii() && (word.contains(['ı', 'İ']) || word.contains("I\u{307}"))
}

fn lower_turkic_i(letter: char) -> char {
    match letter {
        'I' | 'İ' => CaseMapper::new().simple_fold_turkic(letter),
        _ => letter,
    }
}

/// The one character that stands for all cases and forms of `letter`.
pub(crate) fn folded(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    CaseMapper::new().simple_fold(letter)
}

fn without_separators(typed: &str) -> String {
    to_narrow(typed).replace([' ', '\n', ','], "")
}

/// The symbols of a typed code, in lower case, without the spaces and commas between them.
pub fn symbols(typed: &str) -> String {
    lowered(&without_separators(typed)).nfc().collect()
}

/// The [`symbols`] of a typed code in capitals, as colours are written.
pub(crate) fn capitals(typed: &str) -> String {
    symbols(typed).chars().map(capital).collect()
}

/// The capital of `symbol` if it is one character that leads back to `symbol`, or else `symbol`.
fn capital(symbol: char) -> char {
    let mut upper = symbol.to_uppercase();
    match (upper.next(), upper.next()) {
        (Some(capital), None) if capital.to_lowercase().eq([symbol]) => capital,
        _ => symbol,
    }
}

/// Fails unless two spellings have the same number of letters.
pub(crate) fn same_length(word: &str, other: &str) -> Result<(), InputError> {
    let length = word.chars().count();
    let expected = other.chars().count();
    if length == expected {
        return Ok(());
    }
    let letters = counted(length, "letter", "letters");
    Err(InputError::new(format!("`{word:.40}` has {letters}, but `{other:.40}` has {expected}")))
}

/// Whether `word` has conjoining jamo, which compose into Korean syllables.
pub(crate) fn has_jamo(word: &str) -> bool {
    word.chars().any(|letter| ('\u{1100}'..='\u{11ff}').contains(&letter))
}
