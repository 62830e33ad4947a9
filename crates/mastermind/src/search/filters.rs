//! Filters that let only one of several equally good guesses through. Each remembers what it has
//! passed, so the first guess of a kind stands for the rest.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::context::Search;
use crate::answers::{Answer, Answers, WIN};
use crate::ids::CodeId;
use crate::symmetry::{Renaming, Symmetries};

/// Passes one guess from each class under the symmetries of a set of secrets.
pub(crate) struct SymmetryFilter<'a> {
    symmetries: &'a dyn Symmetries,
    /// The symmetries that generate the classes.
    pub(crate) generators: Vec<Renaming>,
    /// For each guess, whether one of its class has passed.
    is_covered: Vec<bool>,
}

impl<'a> SymmetryFilter<'a> {
    /// `None` if the set has no symmetry, so that every guess would pass.
    pub(crate) fn new(search: &Search<'a>, secrets: &[CodeId]) -> Option<Self> {
        let symmetries = search.symmetries?;
        let generators = symmetries.generators(secrets);
        if generators.is_empty() {
            return None;
        }
        Some(Self { symmetries, generators, is_covered: vec![false; search.answers.guesses] })
    }

    #[inline]
    pub(crate) fn passes(&mut self, guess: CodeId) -> bool {
        if self.is_covered[usize::from(guess)] {
            return false;
        }
        self.symmetries.mark_class(&self.generators, guess, &mut self.is_covered);
        true
    }
}

/// Passes no guess that tells nothing about a set of secrets, and optionally no *twin*: a guess that
/// leaves the same parts as an earlier guess did.
pub(super) struct AnswerFilter<'a> {
    answers: &'a Answers,
    secrets: &'a [CodeId],
    twins: Option<Twins>,
}

#[derive(Default)]
struct Twins {
    passed: HashTable<Passed>,
    /// Room for the [shape](shape) of a guess, and for that of an earlier one.
    own_shape: Vec<Answer>,
    earlier_shape: Vec<Answer>,
    /// The number of each answer in a shape; all 0 between calls.
    numbers: Vec<Answer>,
}

struct Passed {
    /// The hash of the guess's shape.
    hash: u64,
    guess: CodeId,
}

impl<'a> AnswerFilter<'a> {
    pub(super) fn new(answers: &'a Answers, secrets: &'a [CodeId], drops_twins: bool) -> Self {
        Self { answers, secrets, twins: drops_twins.then(Twins::default) }
    }

    #[inline]
    pub(super) fn passes(&mut self, guess: CodeId) -> bool {
        let Self { answers, secrets, twins } = self;
        let first = answers.get(secrets[0], guess);
        if first != WIN && secrets.iter().all(|&secret| answers.get(secret, guess) == first) {
            return false;
        }
        let Some(Twins { passed, own_shape, earlier_shape, numbers }) = twins else { return true };
        numbers.resize(answers.kinds, 0);
        shape(answers, secrets, guess, numbers, own_shape);
        let hash = FixedState::default().hash_one(&own_shape);
        for earlier in passed.iter_hash(hash).filter(|earlier| earlier.hash == hash) {
            shape(answers, secrets, earlier.guess, numbers, earlier_shape);
            if earlier_shape == own_shape {
                return false;
            }
        }
        passed.insert_unique(hash, Passed { hash, guess }, |entry| entry.hash);
        true
    }
}

/// Writes the answer of each of `secrets` to `guess`, numbered from 1 as they first occur. A win stays 0.
#[inline]
fn shape(
    answers: &Answers,
    secrets: &[CodeId],
    guess: CodeId,
    numbers: &mut [Answer],
    shape: &mut Vec<Answer>,
) {
    shape.clear();
    shape.extend(secrets.iter().map(|&secret| answers.get(secret, guess)));
    let mut parts = 0;
    for answer in shape {
        let number = &mut numbers[usize::from(*answer)];
        let is_new = *number == 0 && *answer != WIN;
        parts += Answer::from(is_new);
        *number += parts * Answer::from(is_new);
        *answer = *number;
    }
    if numbers.len() <= 256 {
        numbers.fill(0);
    } else {
        for &secret in secrets {
            numbers[usize::from(answers.get(secret, guess))] = 0;
        }
    }
}
