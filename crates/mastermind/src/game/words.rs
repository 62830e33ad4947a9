//! Lists of words, scored as in Wordle.

use hashbrown::HashMap;
use hissho_job::{Job, Stop, with_simd};
use hissho_text::{InputError, counted, to_narrow};

use super::score::marks;
use super::symbols;
use crate::CodeId;
use crate::answers::{Answer, Answers};

/// The longest word whose answer, with a digit in base 3 for each letter, fits an [`Answer`].
const SHORT: usize = 10;
/// Guesses that are scored together.
const BATCH: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Words {
    pub(crate) length: usize,
    /// In dictionary order, each once.
    pub(crate) all: Vec<String>,
    pub(crate) is_secret: Vec<bool>,
}

/// The words of a list, which are set apart by line ends, spaces, commas or semicolons. Quotes and
/// brackets do not count, nor does a line from `#` on. All must be as long as `like`, or each other.
pub fn read_words(text: &str, like: Option<&str>) -> Result<Vec<String>, InputError> {
    let mut words: Vec<String> = Vec::new();
    for (number, line) in (1..).zip(to_narrow(text).lines()) {
        let listed = line.split('#').next().unwrap_or_default();
        for typed in listed.split([' ', ',', ';', '"', '[', ']']).filter(|typed| !typed.is_empty())
        {
            let word = symbols(typed);
            if let Err(fault) =
                same_length(&word, like.or(words.first().map(String::as_str)).unwrap_or(&word))
            {
                return Err(InputError::new(format!("line {number}: {fault}")).at_part(line, typed));
            }
            words.push(word);
        }
    }
    if words.is_empty() { Err(InputError::new("the list has no words")) } else { Ok(words) }
}

pub(crate) fn same_length(word: &str, other: &str) -> Result<(), InputError> {
    let (length, expected) = (word.chars().count(), other.chars().count());
    if length == expected {
        return Ok(());
    }
    let letters = counted(length, "letter", "letters");
    Err(InputError::new(format!("`{word:.40}` has {letters}, but `{other:.40}` has {expected}")))
}

impl Words {
    pub(super) fn new(secrets: Vec<String>, guesses: Vec<String>) -> Result<Self, InputError> {
        let first =
            symbols(secrets.first().ok_or_else(|| InputError::new("the list has no words"))?);
        if first.chars().count() > 1000 {
            return Err(InputError::new("a word is limited to 1,000 letters"));
        }
        let mut marked: Vec<(String, bool)> = Vec::new();
        for (words, is_extra) in [(secrets, false), (guesses, true)] {
            for typed in words {
                let word = symbols(&typed);
                if word.is_empty()
                    || word.contains('#')
                    || to_narrow(&typed).trim().contains([' ', '\n', ','])
                {
                    return Err(InputError::new(format!("`{typed:.40}` is not one word")));
                }
                same_length(&word, &first)?;
                marked.push((word, is_extra));
            }
        }
        marked.sort_unstable();
        marked.dedup_by(|later, earlier| later.0 == earlier.0);
        let (all, is_secret) = marked.into_iter().map(|(word, is_extra)| (word, !is_extra)).unzip();
        Ok(Self { length: first.chars().count(), all, is_secret })
    }

    pub(super) fn find(&self, word: &str) -> Result<usize, InputError> {
        same_length(word, &self.all[0])?;
        self.all.binary_search_by(|other| other.as_str().cmp(word)).map_err(|_| {
            let alike =
                |other: &&String| other.chars().zip(word.chars()).filter(|(a, b)| a == b).count();
            let nearest = self.all.iter().rev().max_by_key(alike).unwrap_or(&self.all[0]);
            InputError::new(format!(
                "`{word}` is not in the lists of words; the nearest is `{nearest}`"
            ))
        })
    }

    pub(super) fn answers(&self, secrets: &[CodeId], job: &Job) -> Result<Answers, Stop> {
        let mut numbers: HashMap<char, usize> = HashMap::new();
        let mut number = |letter| {
            let next = numbers.len();
            *numbers.entry(letter).or_insert(next)
        };
        let spelled: Vec<Vec<usize>> =
            self.all.iter().map(|word| word.chars().map(&mut number).collect()).collect();
        if self.length > SHORT || numbers.len() > u16::MAX.into() {
            return Answers::from_fn(secrets, spelled.len(), job, |secret, guess| {
                marks(&spelled[usize::from(secret)], &spelled[usize::from(guess)])
            });
        }
        let mut batches = vec![[[0; BATCH]; SHORT]; spelled.len().div_ceil(BATCH)];
        for (guess, word) in spelled.iter().enumerate() {
            for (place, &letter) in word.iter().enumerate() {
                batches[guess / BATCH][place][guess % BATCH] = letter as u16;
            }
        }
        let kinds = 3usize.pow(self.length as u32);
        Answers::from_rows(secrets, spelled.len(), kinds, job, |secret, row| {
            with_simd(
                #[inline(always)]
                || {
                    for (answers, guesses) in row.chunks_mut(BATCH).zip(&batches) {
                        let scored = score_batch(&spelled[usize::from(secret)], guesses);
                        answers.copy_from_slice(&scored[..answers.len()]);
                    }
                },
            );
        })
    }
}

/// A digit for each letter: 0 for green, 1 for yellow, 2 for black. `guesses` go letter by letter.
#[inline(always)]
fn score_batch(secret: &[usize], guesses: &[[u16; BATCH]; SHORT]) -> [Answer; BATCH] {
    let mut missed = [[0i16; BATCH]; SHORT];
    for ((missed, tried), &held) in missed.iter_mut().zip(guesses).zip(secret) {
        (0..BATCH).for_each(|lane| missed[lane] = (tried[lane] != held as u16).into());
    }
    let mut answers = [0u16; BATCH];
    for (place, tried) in guesses[..secret.len()].iter().enumerate() {
        // The secret's unmatched copies of this letter, less those that earlier places take.
        let mut spare = [0i16; BATCH];
        for (missed, &held) in missed.iter().zip(secret) {
            for lane in 0..BATCH {
                spare[lane] =
                    spare[lane].wrapping_add(missed[lane] & i16::from(tried[lane] == held as u16));
            }
        }
        for (missed, earlier) in missed.iter().zip(&guesses[..place]) {
            for lane in 0..BATCH {
                spare[lane] = spare[lane]
                    .wrapping_sub(missed[lane] & i16::from(tried[lane] == earlier[lane]));
            }
        }
        for lane in 0..BATCH {
            let digit =
                missed[place][lane].wrapping_add(missed[place][lane] & i16::from(spare[lane] <= 0));
            answers[lane] = answers[lane].wrapping_mul(3).wrapping_add(digit as u16);
        }
    }
    answers
}
