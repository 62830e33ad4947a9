//! The table of answers for a game of words. An answer has a digit in base 3 for each place, the
//! first highest: 0 for green, 1 for yellow, 2 for black.

use hashbrown::HashMap;
use hissho_job::{Job, Stop, with_simd};

use super::score::{Mark, marks};
use super::words::{SHORT, Words};
use crate::answers::{Answer, Answers};
use crate::ids::CodeId;

/// Guesses that are scored together.
const BATCH: usize = 64;
/// The longest word whose answer fits a byte.
const VERY_SHORT: usize = 5;

impl Words {
    /// The table of answers for `secrets`, which are in rising order.
    pub(super) fn answers(&self, secrets: &[CodeId], job: &Job) -> Result<Answers, Stop> {
        if self.length <= VERY_SHORT
            && let Some(answers) = self.answers_letter_by_letter(secrets, job)?
        {
            return Ok(answers);
        }
        let mut numbers: HashMap<char, usize> = HashMap::new();
        let mut number = |letter| {
            let next = numbers.len();
            *numbers.entry(letter).or_insert(next)
        };
        let spelled: Vec<Vec<usize>> = self
            .all
            .iter()
            .map(|word| word.letters.iter().copied().map(&mut number).collect())
            .collect();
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

    /// The marks on one letter of a guess depend only on where the guess and the secret have that
    /// letter. So a secret's row is all black, less a row of *gains* for each of its letters, and
    /// secrets share those. `None` if they share too few, or there is no memory for them.
    fn answers_letter_by_letter(
        &self,
        secrets: &[CodeId],
        job: &Job,
    ) -> Result<Option<Answers>, Stop> {
        let letters_of = |secret: CodeId| placed_letters(&self.all[usize::from(secret)].letters);
        let mut placed: Vec<Placed> = secrets.iter().flat_map(|&id| letters_of(id)).collect();
        placed.sort_unstable();
        placed.dedup();
        let guesses = self.all.len();
        let bytes_with_table = (placed.len() + secrets.len()) * (guesses + 2 * BATCH);
        if 2 * placed.len() > secrets.len() || bytes_with_table as u64 > job.free_memory() {
            return Ok(None);
        }
        let _memory = job.reserve((placed.len() * guesses) as u64)?;
        let mut gains: HashMap<Placed, Vec<u8>> = HashMap::new();
        for alike in placed.chunk_by(|one, other| one.letter == other.letter) {
            job.check()?;
            let in_guesses: Vec<u8> =
                self.all.iter().map(|word| places_of(alike[0].letter, &word.letters)).collect();
            for &held in alike {
                let by_places = gains_by_places(held.places, self.length);
                let gain = |&tried: &u8| by_places[usize::from(tried) % by_places.len()];
                gains.insert(held, in_guesses.iter().map(gain).collect());
            }
        }
        let kinds = 3usize.pow(self.length as u32);
        let no_gains = vec![0; guesses];
        let answers = Answers::from_bytes(secrets, guesses, kinds, job, |secret, row, _| {
            let mut of_letters = [&no_gains[..]; VERY_SHORT];
            for (of_letter, held) in of_letters.iter_mut().zip(letters_of(secret)) {
                *of_letter = &gains[&held];
            }
            with_simd(
                #[inline(always)]
                || subtract_gains((kinds - 1) as u8, of_letters, row),
            );
        });
        answers.map(Some)
    }
}

/// Writes `all_black` less the gains of a secret's letters, in one pass over its `row`.
#[inline(always)]
fn subtract_gains(all_black: u8, gains: [&[u8]; VERY_SHORT], row: &mut [u8]) {
    let [first, second, third, fourth, fifth] = gains;
    let columns = first.iter().zip(second).zip(third).zip(fourth).zip(fifth);
    for (answer, ((((&a, &b), &c), &d), &e)) in row.iter_mut().zip(columns) {
        *answer = [a, b, c, d, e].into_iter().fold(all_black, u8::wrapping_sub);
    }
}

/// A letter, with a bit for each place at which a word has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Placed {
    letter: char,
    places: u8,
}

fn places_of(letter: char, word: &[char]) -> u8 {
    word.iter().rev().fold(0, |places, &other| places << 1 | u8::from(other == letter))
}

/// Each letter of `word` once.
fn placed_letters(word: &[char]) -> impl Iterator<Item = Placed> {
    let firsts = (0..word.len()).filter(|&place| !word[..place].contains(&word[place]));
    firsts.map(|place| Placed { letter: word[place], places: places_of(word[place], word) })
}

/// How far below all black the marks on one letter bring an answer, by the places at which the guess
/// has that letter. The secret has it at `held`.
fn gains_by_places(held: u8, length: usize) -> [u8; 1 << VERY_SHORT] {
    let word = |places: usize, filler: char| -> Vec<char> {
        (0..length).map(|place| if places >> place & 1 == 1 { 'x' } else { filler }).collect()
    };
    let gain = |mark: &Mark| match mark {
        Mark::Green => 2,
        Mark::Yellow => 1,
        Mark::Black => 0,
    };
    let secret = word(held.into(), 's');
    std::array::from_fn(|tried| {
        marks(&secret, &word(tried, 'g')).iter().fold(0, |sum, mark| 3 * sum + gain(mark))
    })
}

/// The answers of one secret to a batch of `guesses`, which go letter by letter.
#[inline(always)]
fn score_batch(secret: &[usize], guesses: &[[u16; BATCH]; SHORT]) -> [Answer; BATCH] {
    let mut missed = [[0i16; BATCH]; SHORT];
    for ((missed, tried), &held) in missed.iter_mut().zip(guesses).zip(secret) {
        for lane in 0..BATCH {
            missed[lane] = (tried[lane] != held as u16).into();
        }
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
