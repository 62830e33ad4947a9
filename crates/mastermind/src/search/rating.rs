//! Rates the guesses that the rules allow on a set, in whichever way is cheapest for that set.

use hissho_job::Stop;

use super::context::{Node, Search};
use super::filters::SymmetryFilter;
use crate::bounds::{IMPOSSIBLE, Total, least_total_by_deduction};
use crate::ids::CodeId;
use crate::ratings::{Collector, Tally, rate_all, rate_each};

/// From this size of a set on, sorting the guesses into classes costs less than rating them.
const CLASSES_FROM: usize = 1500;
/// About how much faster a guess is rated with all the others, by SIMD, than alone.
const SIMD_GAIN: usize = 8;

/// Passes on only the guesses that are among `secrets`.
struct OnlySecrets<'a, C> {
    secrets: &'a [CodeId],
    collector: &'a mut C,
}

impl<C: Collector> Collector for OnlySecrets<'_, C> {
    fn limit(&self) -> Total {
        self.collector.limit()
    }

    fn accept(&mut self, guess: CodeId, rating: Total) {
        if self.secrets.binary_search(&guess).is_ok() {
            self.collector.accept(guess, rating);
        }
    }
}

impl Search<'_> {
    /// Gives `collector` the ratings of the allowed guesses, and returns a bound on their branching.
    pub(super) fn rate_guesses(
        &self,
        node: Node<'_>,
        collector: &mut impl Collector,
    ) -> Result<usize, Stop> {
        let Node { secrets, branching, .. } = node;
        let Self { answers, job, .. } = *self;
        self.check()?;
        if let Some(first_question) = answers.first_question {
            return self.rate_questions(node, first_question, collector);
        }
        if let Some(few) = self.few_representatives(node) {
            return rate_each(answers, secrets, branching, few.into_iter(), job, collector);
        }
        if !self.consistent {
            rate_all(answers, secrets, branching, job, collector)
        } else if secrets.len() * SIMD_GAIN < answers.guesses {
            rate_each(answers, secrets, branching, secrets.iter().copied(), job, collector)
        } else {
            rate_all(answers, secrets, branching, job, &mut OnlySecrets { secrets, collector })
        }
    }

    /// One allowed guess from each class, if the set is large and its symmetries leave few classes.
    #[inline]
    fn few_representatives(&self, node: Node<'_>) -> Option<Vec<CodeId>> {
        if node.secrets.len() < CLASSES_FROM {
            return None;
        }
        let mut filter = SymmetryFilter::new(self.symmetries?, node.secrets);
        let mut representatives = Vec::new();
        for guess in 0..self.answers.guesses as CodeId {
            let is_allowed = !self.consistent || node.may_be_secret(guess);
            if is_allowed && filter.as_mut().is_none_or(|filter| filter.passes(guess)) {
                representatives.push(guess);
            }
        }
        let are_few = representatives.len() * 2 * SIMD_GAIN < self.answers.guesses;
        are_few.then_some(representatives)
    }

    /// For a game of deduction: rates the guesses that name no secret, and that split the set.
    fn rate_questions(
        &self,
        Node { secrets, branching, depth, .. }: Node<'_>,
        first_question: CodeId,
        collector: &mut impl Collector,
    ) -> Result<usize, Stop> {
        let bound = |size| least_total_by_deduction(size, branching, depth - 1);
        let bounds_from_one: Vec<Total> = (1..=secrets.len()).map(bound).collect();
        let mut tally = Tally::new(self.answers);
        let mut most_parts = 0;
        for guess in first_question..self.answers.guesses as CodeId {
            if guess.is_multiple_of(256) {
                self.check()?;
            }
            let mut rating = secrets.len() as Total;
            let mut parts = 0;
            tally.each_size(secrets, guess, |size| {
                rating += bounds_from_one[size - 1];
                parts += 1;
            });
            most_parts = most_parts.max(parts);
            if parts > 1 && rating < collector.limit().min(IMPOSSIBLE) {
                collector.accept(guess, rating);
            }
            if collector.limit() == 0 {
                // The later guesses were not seen, so the branching stays as it was.
                return Ok(branching);
            }
        }
        Ok(most_parts)
    }
}
