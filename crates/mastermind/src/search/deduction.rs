//! Games that end once the answers leave a single secret, which need not be guessed.
//!
//! The search sees each as a game that does end with naming the secret, but in which a name may be
//! given only when no other is left. Every total is thus too high by one for each secret.

use hissho_job::Stop;

use super::bounds::least_total;
use super::{Depth, IMPOSSIBLE, Node, Search, Total};
use crate::CodeId;
use crate::ratings::{Collector, Tally};

/// The secrets are the leaves of a tree, which at best is as full and as level as can be.
fn least_deduced(secrets: usize, branching: usize, depth: Depth) -> Total {
    let (secrets, branching) = (secrets as Total, branching.max(2) as Total);
    let (mut leaves, mut guesses) = (1, 1);
    while leaves < secrets {
        (leaves, guesses) = (leaves * branching, guesses + 1);
    }
    if guesses > depth {
        return IMPOSSIBLE;
    }
    secrets * Total::from(guesses) - (leaves - secrets) / (branching - 1)
}

impl Search<'_> {
    /// A lower bound from the size of a set, which is exact for one or two secrets.
    #[inline]
    pub(super) fn counted(&self, secrets: usize, branching: usize, depth: Depth) -> Total {
        match self.answers.first_question {
            None => least_total(secrets, branching, depth),
            Some(_) => least_deduced(secrets, branching, depth),
        }
    }

    /// Rates the guesses from `first` on that tell something, and returns their branching.
    pub(super) fn rate_questions(
        &self,
        Node { secrets, branching, depth, .. }: Node<'_>,
        first: CodeId,
        collector: &mut impl Collector,
    ) -> Result<usize, Stop> {
        let by_size = Vec::from_iter(
            (1..=secrets.len()).map(|size| least_deduced(size, branching, depth - 1)),
        );
        let (mut tally, mut most_parts) = (Tally::new(self.answers), 0);
        for guess in first..self.answers.guesses as CodeId {
            if guess.is_multiple_of(256) {
                self.check()?;
            }
            let (mut rating, mut parts) = (secrets.len() as Total, 0);
            tally.each_size(secrets, guess, |size| {
                rating += by_size[size - 1];
                parts += 1;
            });
            most_parts = most_parts.max(parts);
            if parts > 1 && rating < collector.limit().min(IMPOSSIBLE) {
                collector.accept(guess, rating);
            }
            if collector.limit() == 0 {
                return Ok(branching);
            }
        }
        Ok(most_parts)
    }
}
