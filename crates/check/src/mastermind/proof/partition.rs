//! The parts into which a guess splits a set of secrets.

use hissho_job::{Job, Reservation, Stop};

use super::answers::Answers;
use super::guesses::Number;

/// The secrets that a guess does not find, grouped by their answers. It serves guess after guess.
pub(super) struct Partition<'a> {
    pub(super) answers: &'a Answers<'a>,
    /// The secrets that give each label, in the order of their set.
    by_label: Vec<Vec<Number>>,
    /// The labels that some secret gives.
    given: Vec<usize>,
    _memory: Reservation,
}

impl<'a> Partition<'a> {
    pub(super) fn new(answers: &'a Answers<'a>, job: &Job) -> Result<Self, Stop> {
        const BYTES_FOR_LABEL_OR_SECRET: usize = 64;
        let items = answers.labels + answers.guesses.secrets.len();
        let _memory = job.reserve((BYTES_FOR_LABEL_OR_SECRET * items) as u64)?;
        Ok(Self { answers, by_label: vec![Vec::new(); answers.labels], given: Vec::new(), _memory })
    }

    pub(super) fn split(&mut self, secrets: &[Number], guess: Number) {
        for label in self.given.drain(..) {
            self.by_label[label].clear();
        }
        for &secret in secrets {
            if secret == guess {
                continue;
            }
            let label = self.answers.label(secret, guess);
            if self.by_label[label].is_empty() {
                self.given.push(label);
            }
            self.by_label[label].push(secret);
        }
    }

    /// The parts, in the order of their first secrets. None is empty.
    pub(super) fn parts(&self) -> impl ExactSizeIterator<Item = &[Number]> {
        self.given.iter().map(|&label| self.by_label[label].as_slice())
    }
}
