//! Rates the guesses that the rules allow on a set, in whichever way is cheapest for that set.

use hissho_job::Stop;

use super::context::{Node, Search};
use super::filters::SymmetryFilter;
use crate::bounds::{IMPOSSIBLE, Total, least_total_by_deduction};
use crate::ids::CodeId;
use crate::partition::Partition;
use crate::ratings::{Collector, Columns, Tally, rate};

/// From this size of a set on, sorting the guesses into classes costs less than rating them.
const CLASSES_FROM: usize = 1500;
/// About how much faster a guess is rated with all the others, by SIMD, than alone.
const SIMD_GAIN: usize = 8;

/// Passes on only the guesses that are allowed.
struct OnlyAllowed<'a, C> {
    is_allowed: &'a dyn Fn(CodeId) -> bool,
    collector: &'a mut C,
}

impl<C: Collector> Collector for OnlyAllowed<'_, C> {
    fn limit(&self) -> Total {
        self.collector.limit()
    }

    fn accept(&mut self, guess: CodeId, rating: Total) {
        if (self.is_allowed)(guess) {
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
            return rate(answers, secrets, branching, Columns::Listed(&few), job, collector);
        }
        let is_few = |allowed: usize| allowed * SIMD_GAIN < answers.guesses;
        if self.consistent {
            if is_few(secrets.len()) {
                return rate(answers, secrets, branching, Columns::Listed(secrets), job, collector);
            }
            return self.rate_allowed(node, &|guess| node.may_be_secret(guess), collector);
        }
        match self.hard.and_then(|hard| hard.allowed(node.hints, secrets[0])) {
            None => {
                rate(answers, secrets, branching, Columns::All(answers.guesses), job, collector)
            }
            Some(allowed) if is_few(allowed.count()) || !answers.is_narrow() => {
                rate(answers, secrets, branching, Columns::Listed(&allowed.list()), job, collector)
            }
            Some(allowed) => self.rate_allowed(node, &|guess| allowed.contains(guess), collector),
        }
    }

    /// Rates all guesses, and drops those that are not allowed.
    fn rate_allowed(
        &self,
        node: Node<'_>,
        is_allowed: &dyn Fn(CodeId) -> bool,
        collector: &mut impl Collector,
    ) -> Result<usize, Stop> {
        let all = Columns::All(self.answers.guesses);
        let collector = &mut OnlyAllowed { is_allowed, collector };
        let most_parts =
            rate(self.answers, node.secrets, node.branching, all, self.job, collector)?;
        Ok(most_parts.min(node.branching))
    }

    /// One allowed guess from each class, if the set is large and its symmetries leave few classes.
    #[inline]
    fn few_representatives(&self, node: Node<'_>) -> Option<Vec<CodeId>> {
        if node.secrets.len() < CLASSES_FROM || self.symmetries.is_none() {
            return None;
        }
        let representatives = self.representatives(node);
        let are_few = representatives.len() * 2 * SIMD_GAIN < self.answers.guesses;
        are_few.then_some(representatives)
    }

    /// The lowest guess of each class that `consistent` allows.
    pub(super) fn representatives(&self, node: Node<'_>) -> Vec<CodeId> {
        let mut filter = SymmetryFilter::new(self, node.secrets);
        let mut representatives = Vec::new();
        for guess in 0..self.answers.guesses as CodeId {
            let is_allowed = !self.consistent || node.may_be_secret(guess);
            if is_allowed && filter.as_mut().is_none_or(|filter| filter.passes(guess)) {
                representatives.push(guess);
            }
        }
        representatives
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
        let weight = self.weight(secrets);
        let mut tally = Tally::new(self.answers);
        let mut most_parts = 0;
        for guess in first_question..self.answers.guesses as CodeId {
            if guess.is_multiple_of(64) {
                self.check()?;
            }
            let mut rating = weight;
            let mut parts = 0;
            let mut add_part = |bound: Total| {
                rating = (rating + bound).min(IMPOSSIBLE);
                parts += 1;
            };
            if self.answers.weights.are_given() {
                for part in Partition::new(self.answers, secrets, guess).parts() {
                    add_part(self.bound_by_size(part, branching, depth - 1));
                }
            } else {
                tally.each_size(secrets, guess, |size| add_part(bounds_from_one[size - 1]));
            }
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
