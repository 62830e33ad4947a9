//! Answers that are worked out as they are needed. With no table of all pairs, heuristics go far
//! beyond exact solving.

use hashbrown::HashMap;

use crate::answers::Answer;
use crate::game::codes::Codes;
use crate::game::score::{Mark, marks};
use crate::game::words::{SHORT, Words};
use crate::game::{Game, Kind};

/// How many secrets are scored together.
pub(crate) const BATCH: usize = 16;

/// A number that tells the answers to one guess apart.
pub(crate) type Label = u32;

/// A word of up to [`SHORT`] letters, each as a number.
type ShortWord = [u16; SHORT];

/// The guesses of a game, in a form that is quick to score.
pub(crate) enum Scorer<'a> {
    Codes(Codes, Vec<CodeBits>),
    /// Words whose answer, with a digit in base 3 for each letter, fits an [`Answer`].
    ShortWords {
        length: usize,
        words: Vec<ShortWord>,
    },
    LongWords(&'a Words),
}

/// A code as two sets, whose intersections with another code's give the answer.
#[derive(Clone, Copy)]
pub(crate) struct CodeBits {
    /// A bit for each peg with its colour. The common bits are the black pegs.
    places: u128,
    /// A bit for the first, the second and each further use of a colour. The common bits are the
    /// black and the white pegs together.
    uses: u128,
}

impl CodeBits {
    fn new(codes: Codes, rank: usize) -> Self {
        let code = codes.code(rank);
        let mut bits = Self { places: 0, uses: 0 };
        for (peg, &color) in code[..codes.pegs].iter().enumerate() {
            let earlier_uses = code[..peg].iter().filter(|&&earlier| earlier == color).count();
            bits.places |= 1 << (usize::from(color) * codes.pegs + peg);
            bits.uses |= 1 << (usize::from(color) * codes.pegs + earlier_uses);
        }
        bits
    }

    #[inline(always)]
    fn answer(&self, guess: &Self, codes: Codes) -> Answer {
        let shared = (self.uses & guess.uses).count_ones();
        let black = (self.places & guess.places).count_ones();
        codes.label(shared as Answer, black as Answer)
    }
}

impl<'a> Scorer<'a> {
    /// For pegs, the game must have at most 128 for pegs times colours.
    pub(crate) fn new(game: &'a Game) -> Self {
        let words = match &game.0 {
            Kind::Codes(codes, _) => {
                let bits = (0..codes.count()).map(|rank| CodeBits::new(*codes, rank));
                return Self::Codes(*codes, bits.collect());
            }
            Kind::Words(words) => words,
        };
        match short_words(words) {
            Some(short) => Self::ShortWords { length: words.length, words: short },
            None => Self::LongWords(words),
        }
    }

    /// Prepares to answer many guesses for the same `secrets`.
    pub(crate) fn against<'s>(&'s self, secrets: &'s [usize]) -> SecretSet<'s> {
        let mut batches = Vec::new();
        if let Self::ShortWords { words, .. } = self {
            batches = vec![[[0; BATCH]; SHORT]; secrets.len().div_ceil(BATCH)];
            for (index, &secret) in secrets.iter().enumerate() {
                for (place, &letter) in words[secret].iter().enumerate() {
                    batches[index / BATCH][place][index % BATCH] = letter;
                }
            }
        }
        SecretSet { scorer: self, secrets, batches, long_labels: HashMap::new() }
    }

    /// About how many pairs of a secret and a guess are scored in a second.
    pub(crate) fn pairs_a_second(&self) -> f64 {
        match self {
            Self::Codes(..) | Self::ShortWords { .. } => 2e8,
            Self::LongWords(words) => 5e7 / (words.length * words.length.div_ceil(32)) as f64,
        }
    }
}

fn short_words(words: &Words) -> Option<Vec<ShortWord>> {
    if words.length > SHORT {
        return None;
    }
    let mut numbers: HashMap<char, usize> = HashMap::new();
    let mut short = vec![[0; SHORT]; words.all.len()];
    for (short, word) in short.iter_mut().zip(&words.all) {
        for (number, &letter) in short.iter_mut().zip(&word.letters) {
            let unused = numbers.len();
            *number = u16::try_from(*numbers.entry(letter).or_insert(unused)).ok()?;
        }
    }
    Some(short)
}

/// Some secrets, laid out to be scored a batch at a time.
pub(crate) struct SecretSet<'a> {
    scorer: &'a Scorer<'a>,
    secrets: &'a [usize],
    /// For short words: each batch's first letters, then its second letters, and so on.
    batches: Vec<[[u16; BATCH]; SHORT]>,
    /// For long words: the answers that the current guess has had, numbered as they came.
    long_labels: HashMap<Vec<Mark>, Label>,
}

impl SecretSet<'_> {
    /// Every label is below this.
    pub(crate) fn kinds(&self) -> usize {
        match self.scorer {
            Scorer::Codes(codes, _) => codes.kinds(),
            Scorer::ShortWords { length, .. } => 3usize.pow(*length as u32),
            Scorer::LongWords(_) => self.secrets.len(),
        }
    }

    /// Gives `visit` the label of each secret's answer to `guess`, in order, until it returns false.
    #[inline(always)]
    pub(crate) fn each_label(&mut self, guess: usize, mut visit: impl FnMut(Label) -> bool) {
        match self.scorer {
            Scorer::Codes(codes, bits) => {
                let guess = bits[guess];
                for &secret in self.secrets {
                    if !visit(bits[secret].answer(&guess, *codes).into()) {
                        return;
                    }
                }
            }
            Scorer::ShortWords { length, words } => {
                for (batch, secrets) in self.batches.iter().zip(self.secrets.chunks(BATCH)) {
                    // With a constant length, which is nearly always 5, the loops are unrolled.
                    let answers = match *length {
                        5 => score_batch(batch, &words[guess][..5]),
                        length => score_batch(batch, &words[guess][..length]),
                    };
                    for &answer in &answers[..secrets.len()] {
                        if !visit(answer.into()) {
                            return;
                        }
                    }
                }
            }
            Scorer::LongWords(words) => {
                self.long_labels.clear();
                for &secret in self.secrets {
                    let answer = marks(&words.all[secret].letters, &words.all[guess].letters);
                    let unused = self.long_labels.len() as Label;
                    if !visit(*self.long_labels.entry(answer).or_insert(unused)) {
                        return;
                    }
                }
            }
        }
    }
}

/// Wordle's answers to one guess, for a batch of secrets. Each has a digit in base 3 for each letter:
/// 0 for green, 1 for yellow, 2 for black. The loops over lanes compile to wide instructions.
#[inline(always)]
fn score_batch(secrets: &[[u16; BATCH]; SHORT], guess: &[u16]) -> [Answer; BATCH] {
    // 1 where the secret has another letter than the guess, so that the place is not green.
    let mut missed = [[0i16; BATCH]; SHORT];
    for ((missed, held), &letter) in missed.iter_mut().zip(secrets).zip(guess) {
        for lane in 0..BATCH {
            missed[lane] = i16::from(held[lane] != letter);
        }
    }
    let mut answers = [0u16; BATCH];
    for (place, &letter) in guess.iter().enumerate() {
        // The secret's unmatched copies of this letter, less those that earlier places take.
        let mut spare = [0i16; BATCH];
        for (missed, held) in missed.iter().zip(&secrets[..guess.len()]) {
            for lane in 0..BATCH {
                let is_copy = missed[lane] & i16::from(held[lane] == letter);
                spare[lane] = spare[lane].wrapping_add(is_copy);
            }
        }
        for (missed, &earlier) in missed.iter().zip(&guess[..place]) {
            if earlier == letter {
                for lane in 0..BATCH {
                    spare[lane] = spare[lane].wrapping_sub(missed[lane]);
                }
            }
        }
        for lane in 0..BATCH {
            let is_black = missed[place][lane] & i16::from(spare[lane] <= 0);
            let digit = missed[place][lane].wrapping_add(is_black);
            answers[lane] = answers[lane].wrapping_mul(3).wrapping_add(digit as u16);
        }
    }
    answers
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn labels_tell_apart_just_what_plain_scoring_does() {
        let words = |length: u32, step: usize| {
            let codes = Game::new(length, 3, true).unwrap();
            let some = (0..codes.guesses()).step_by(step).map(|code| codes.text(code));
            Game::of_words(some.collect(), Vec::new())
        };
        for game in [
            Game::new(4, 3, true),
            Game::new(4, 3, true).and_then(Game::black_only),
            words(1, 1),
            words(5, 2),
            words(10, 499),
            words(11, 1999),
        ] {
            let game = game.unwrap();
            let secrets = Vec::from_iter(game.secrets());
            let scorer = Scorer::new(&game);
            let mut set = scorer.against(&secrets);
            for guess in 0..game.guesses() {
                let mut labels = Vec::new();
                set.each_label(guess, |label| {
                    labels.push(label);
                    true
                });
                assert_eq!(labels.len(), secrets.len());
                let mut by_label = HashMap::new();
                let mut by_reply = HashMap::new();
                for (&secret, label) in secrets.iter().zip(labels) {
                    let reply = game.reply(&game.letters(secret), &game.letters(guess));
                    assert!((label as usize) < set.kinds());
                    assert_eq!(*by_label.entry(label).or_insert(reply.clone()), reply);
                    assert_eq!(*by_reply.entry(reply).or_insert(label), label);
                }
            }
        }
    }
}
