//! Filters that let only one of several equally good guesses through. Each remembers what it has
//! passed, so the first guess of a kind stands for the rest.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::answers::{Answer, Answers, WIN};
use crate::ids::CodeId;
use crate::symmetry::{Group, SetSymmetries, Symmetry};

/// Passes one guess from each class under the symmetries of a set of secrets.
pub(crate) struct SymmetryFilter<'a> {
    symmetries: &'a SetSymmetries,
    group: Group,
    /// For each guess, whether one of its class has passed.
    is_covered: Vec<bool>,
}

impl<'a> SymmetryFilter<'a> {
    /// `None` if the set has no symmetry, so that every guess would pass.
    pub(crate) fn new(symmetries: &'a SetSymmetries, secrets: &[CodeId]) -> Option<Self> {
        let group = symmetries.group(secrets);
        if group.is_trivial() {
            return None;
        }
        Some(Self { symmetries, group, is_covered: vec![false; symmetries.guesses()] })
    }

    /// The symmetries that generate the classes.
    pub(crate) fn generators(&self) -> &[Symmetry] {
        &self.group.generators
    }

    #[inline]
    pub(crate) fn passes(&mut self, guess: CodeId) -> bool {
        !self.is_covered[usize::from(guess)]
            && self.group.mark_class(self.symmetries.code(guess), &mut self.is_covered)
    }
}

/// Passes no guess that tells nothing about a set of secrets, and optionally no *twin*: a guess that
/// gives each secret the same answer as an earlier guess did.
pub(super) struct AnswerFilter<'a> {
    answers: &'a Answers,
    secrets: &'a [CodeId],
    /// The guesses that have passed, if twins are dropped.
    passed: Option<HashTable<Passed>>,
}

struct Passed {
    /// The hash of the guess's answers.
    hash: u64,
    guess: CodeId,
}

impl<'a> AnswerFilter<'a> {
    pub(super) fn new(answers: &'a Answers, secrets: &'a [CodeId], drops_twins: bool) -> Self {
        Self { answers, secrets, passed: drops_twins.then(HashTable::new) }
    }

    #[inline]
    pub(super) fn passes(&mut self, guess: CodeId) -> bool {
        let Self { answers, secrets, passed } = self;
        let first = answers.get(secrets[0], guess);
        if first != WIN && column(answers, secrets, guess).all(|answer| answer == first) {
            return false;
        }
        let Some(passed) = passed else { return true };
        let mut hasher = FixedState::default().build_hasher();
        for answer in column(answers, secrets, guess) {
            hasher.write_u16(answer);
        }
        let hash = hasher.finish();
        let is_twin = |earlier: &Passed| {
            earlier.hash == hash
                && column(answers, secrets, earlier.guess).eq(column(answers, secrets, guess))
        };
        if passed.find(hash, is_twin).is_some() {
            return false;
        }
        passed.insert_unique(hash, Passed { hash, guess }, |entry| entry.hash);
        true
    }
}

/// The answer of each of `secrets` to `guess`.
#[inline]
fn column(answers: &Answers, secrets: &[CodeId], guess: CodeId) -> impl Iterator<Item = Answer> {
    secrets.iter().map(move |&secret| answers.get(secret, guess))
}
