//! The answer of every secret to every guess, as a label that tells one guess's answers apart.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop, with_simd};
use rayon::prelude::*;

use super::guesses::{Guesses, Number};
use crate::mastermind::game::Game;

/// The guesses that are counted together.
pub(super) const LANES: usize = 128;
/// The longest word whose marks, as digits in base 3, fit a label.
const SHORT_WORD: usize = 10;

pub(super) struct Answers<'a> {
    pub(super) guesses: &'a Guesses,
    /// Every label is below this.
    pub(super) labels: usize,
    /// For each secret, the low byte of its label for each guess, padded to whole [`LANES`]. The high
    /// bytes follow if any label needs them. Any other guess has an empty row.
    rows: Vec<Vec<u8>>,
    /// The number of low bytes in a row.
    width: usize,
    _memory: Reservation,
}

/// What the mark at one place adds to a label. An absent letter adds nothing.
struct Weight {
    in_place: u16,
    elsewhere: u16,
}

impl<'a> Answers<'a> {
    pub(super) fn new(game: &Game, guesses: &'a Guesses, job: &Job) -> Result<Self, Stop> {
        let weights = weights(game, guesses);
        let labels = match &weights {
            Some(weights) => 1 + weights.iter().map(|at| usize::from(at.in_place)).sum::<usize>(),
            None => guesses.secrets.len(),
        };
        let width = guesses.count().next_multiple_of(LANES);
        let row_bytes = if labels <= 256 { width } else { 2 * width };
        let _memory = job.reserve(guesses.secrets.len() as u64 * row_bytes as u64)?;
        let rows = vec![Vec::new(); guesses.count()];
        let mut answers = Self { guesses, labels, rows, width, _memory };
        for &secret in &guesses.secrets {
            answers.rows[usize::from(secret)] = vec![0; row_bytes];
            job.check()?;
        }
        match weights {
            Some(weights) => answers.label_by_weights(&weights, job)?,
            None => answers.label_in_turn(game, job)?,
        }
        Ok(answers)
    }

    fn label_by_weights(&mut self, weights: &[Weight], job: &Job) -> Result<(), Stop> {
        job.stage("scoring every guess", Some(self.guesses.secrets.len() as u64));
        let Self { guesses, width, .. } = *self;
        let mut columns = vec![Vec::new(); guesses.length()];
        for letters in &guesses.letters {
            for (column, &letter) in columns.iter_mut().zip(letters) {
                column.push(letter as u16);
            }
        }
        let rows = self.rows.par_iter_mut().zip(&guesses.letters);
        rows.filter(|(row, _)| !row.is_empty()).try_for_each(|(row, secret)| {
            with_simd(
                #[inline(always)]
                || {
                    let labels = score(secret, &columns, weights);
                    let (low, high) = row.split_at_mut(width);
                    for (byte, &label) in low.iter_mut().zip(&labels) {
                        *byte = label as u8;
                    }
                    for (byte, &label) in high.iter_mut().zip(&labels) {
                        *byte = (label >> 8) as u8;
                    }
                },
            );
            job.advance(1)
        })
    }

    /// Numbers each guess's answers as they turn up, by the plain rules that play the strategy.
    fn label_in_turn(&mut self, game: &Game, job: &Job) -> Result<(), Stop> {
        job.stage("scoring every guess", Some(self.guesses.count() as u64));
        let spellings = &self.guesses.spellings;
        for (guess, guessed) in spellings.iter().enumerate() {
            let mut labels = HashMap::new();
            for (row, secret) in self.rows.iter_mut().zip(spellings) {
                if row.is_empty() {
                    continue;
                }
                let unused = labels.len() as u16;
                let label = *labels.entry(game.answer(secret, guessed)).or_insert(unused);
                row[guess] = label as u8;
                if let Some(high) = row.get_mut(self.width + guess) {
                    *high = (label >> 8) as u8;
                }
                job.check()?;
            }
            job.advance(1)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn label(&self, secret: Number, guess: Number) -> usize {
        let row = &self.rows[usize::from(secret)];
        let low = row[usize::from(guess)];
        let high = row.get(self.width + usize::from(guess)).copied().unwrap_or(0);
        usize::from(u16::from_le_bytes([low, high]))
    }

    /// The labels of `secret` for all guesses in blocks, if each label is one byte.
    pub(super) fn blocks(&self, secret: Number) -> Option<&[[u8; LANES]]> {
        (self.labels <= 256).then(|| self.rows[usize::from(secret)].as_chunks().0)
    }
}

/// Weights whose sum stands for an answer, unless a sum or a letter would pass 16 bits. Mastermind
/// tells only how many marks there are of each kind, and Wordle tells the mark at each place.
fn weights(game: &Game, guesses: &Guesses) -> Option<Vec<Weight>> {
    let length = guesses.length();
    match game {
        Game::Codes(codes) if codes.black_only => {
            return Some((0..length).map(|_| Weight { in_place: 1, elsewhere: 0 }).collect());
        }
        Game::Codes(_) => {
            let weight = |_| Weight { in_place: length as u16 + 1, elsewhere: 1 };
            return Some((0..length).map(weight).collect());
        }
        Game::Table(_) => return None,
        Game::Words(_) => {}
    }
    let fits = |&letter: &u32| u16::try_from(letter).is_ok();
    if length > SHORT_WORD || !guesses.letters.iter().flatten().all(fits) {
        return None;
    }
    let weight = |place| Weight { in_place: 2 * 3u16.pow(place), elsewhere: 3u16.pow(place) };
    Some((0..length as u32).map(weight).collect())
}

/// The label of `secret` for every guess, where `columns` has the guesses' letters place by place.
///
/// A letter that is not in place is elsewhere if the secret has a *spare* copy of it: one that is
/// not matched in its own place, nor taken by an earlier letter of the guess. No sum can wrap, but
/// saying that it may lets the loops run on many guesses at once.
#[inline(always)]
fn score(secret: &[u32], columns: &[Vec<u16>], weights: &[Weight]) -> Vec<u16> {
    let mut labels = vec![0u16; columns[0].len()];
    for (place, &Weight { in_place, elsewhere }) in weights.iter().enumerate() {
        let letters = &columns[place];
        let mut spare = vec![0i16; labels.len()];
        for (other_place, others) in columns.iter().enumerate() {
            let held = secret[other_place] as u16;
            for ((spare, &letter), &other) in spare.iter_mut().zip(letters).zip(others) {
                *spare = spare.wrapping_add(i16::from((other != held) & (held == letter)));
            }
            if other_place < place {
                for ((spare, &letter), &other) in spare.iter_mut().zip(letters).zip(others) {
                    *spare = spare.wrapping_sub(i16::from((other != held) & (other == letter)));
                }
            }
        }
        let held = secret[place] as u16;
        for ((label, &letter), &spare) in labels.iter_mut().zip(letters).zip(&spare) {
            let unless_in_place = if spare > 0 { elsewhere } else { 0 };
            let mark = if letter == held { in_place } else { unless_in_place };
            *label = label.wrapping_add(mark);
        }
    }
    labels
}
