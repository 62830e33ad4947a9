//! Roughly what a guess leads to. These estimates only order guesses, and prove nothing.

use crate::answers::Answers;
use crate::ids::CodeId;
use crate::partition::Partition;
use crate::ratings::{FEW_KINDS, Tally};

/// Estimates the totals after guesses on one set.
pub(super) struct Forecast<'a> {
    answers: &'a Answers,
    secrets: &'a [CodeId],
    tally: Tally<'a>,
    /// The likely total for each size of a part, or 0 until it is needed.
    by_size: Vec<f32>,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(answers: &'a Answers, secrets: &'a [CodeId]) -> Self {
        Self { answers, secrets, tally: Tally::new(answers), by_size: vec![0.0; secrets.len() + 1] }
    }

    /// The sum of the likely totals of the parts that `guess` leaves.
    pub(super) fn after(&mut self, guess: CodeId) -> f32 {
        let Self { answers, secrets, tally, by_size } = self;
        let mut sum = 0.0;
        if answers.weights.are_given() {
            // A part is taken as so many copies of its heaviest secret as make up its weight.
            for part in Partition::new(answers, secrets, guess).parts() {
                let heaviest =
                    part.iter().map(|&secret| answers.weights.of(secret)).fold(1, u64::max);
                let copies = answers.weights.sum(part) as f32 / heaviest as f32;
                sum += heaviest as f32 * likely_total(copies.max(1.0), answers.kinds);
            }
            return sum;
        }
        tally.each_size(secrets, guess, |size| {
            if by_size[size] == 0.0 {
                by_size[size] = likely_total(size as f32, answers.kinds);
            }
            sum += by_size[size];
        });
        sum
    }
}

/// Roughly what a set of this size costs. The curves are fitted to Mastermind and to Wordle, where a
/// dozen secrets can often be told apart at once.
fn likely_total(size: f32, kinds: usize) -> f32 {
    if kinds <= FEW_KINDS {
        size * (1.7 + 0.42 * size.max(2.0).ln()) - 1.0
    } else {
        size * (2.0 + 0.3 * (size / 14.0).ln_1p()) - 1.0
    }
}
