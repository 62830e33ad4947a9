//! A lower bound for every guess at once, from the sizes of the parts into which it splits a set.
//!
//! The guess itself costs one for each secret. In a part of `m` secrets, all `m` need a second guess,
//! and `m − 1` a third. The third guess finds at most `branching` of those, so any others, the part's
//! *excess*, need a fourth.
//!
//! Say that a guess finds one of 10 secrets and leaves parts of 6 and 3, with a branching of 4. Its
//! rating is 10 + (6 + 5 + 1) + (3 + 2 + 0) = 27.
//!
//! This is where the search spends its time, so there are SIMD versions beside the plain one.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod collector;
mod pairs;
mod plain;

use hissho_job::{Job, Stop};

pub(crate) use self::collector::Collector;
use self::plain::is_small;
pub(crate) use self::plain::{Tally, rate_each};
use crate::answers::Answers;
use crate::ids::CodeId;

/// Rates every guess on some secrets, for which `branching` must hold. Returns a branching
/// that holds as well and is no greater. Small sets may be rated without the excess.
#[inline]
pub(crate) fn rate_all(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<usize, Stop> {
    #[cfg(target_arch = "x86_64")]
    if let Some(rated) = avx2::rate_all(answers, secrets, branching, job, collector) {
        return rated;
    }
    if answers.is_narrow() && is_small(secrets, branching) {
        pairs::rate_all(answers, secrets, collector);
        return Ok(branching);
    }
    rate_each(answers, secrets, branching, 0..answers.guesses as CodeId, job, collector)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::plain::MOST_SECRETS;
    use super::*;
    use crate::bounds::Total;
    use crate::game::Game;

    /// Keeps every rating below a fixed limit.
    #[derive(Debug, PartialEq)]
    struct All {
        limit: Total,
        ratings: Vec<(CodeId, Total)>,
    }

    impl Collector for All {
        fn limit(&self) -> Total {
            self.limit
        }

        fn accept(&mut self, guess: CodeId, rating: Total) {
            self.ratings.push((guess, rating));
        }
    }

    proptest! {
        #[test]
        fn the_wide_versions_agree_with_the_plain_one(
            (pegs, colors) in prop::sample::select(vec![(1, 9), (2, 7), (3, 5), (4, 5), (5, 3), (6, 3), (7, 2), (8, 2), (9, 2)]),
            picks in prop_oneof![vec(any::<u16>(), 1..30), vec(any::<u16>(), 1..700)],
            branching in 1usize..30,
            slack in 0u64..256,
        ) {
            let game = Game::new(pegs, colors, true).unwrap();
            let job = Job::with_threads(1);
            let secrets = BTreeSet::from_iter(picks.iter().map(|pick| pick % game.guesses() as CodeId));
            let secrets = Vec::from_iter(secrets);
            let answers = game.answers(&secrets, &job).unwrap();
            let count = secrets.len();
            let limit = if count > MOST_SECRETS { Total::MAX } else { 2 * count as Total - 1 + slack };
            let collector = || All { limit, ratings: Vec::new() };
            let guesses = 0..answers.guesses as CodeId;

            let mut with_excess = collector();
            let most_parts =
                rate_each(&answers, &secrets, branching, guesses.clone(), &job, &mut with_excess).unwrap();
            // With a branching as large as the set, no part has an excess.
            let mut without_excess = collector();
            rate_each(&answers, &secrets, count, guesses, &job, &mut without_excess).unwrap();

            let mut found = collector();
            let narrowed = rate_all(&answers, &secrets, branching, &job, &mut found).unwrap();
            prop_assert!(narrowed == most_parts || narrowed == branching);
            prop_assert_eq!(&found, if is_small(&secrets, branching) { &without_excess } else { &with_excess });
            if count <= MOST_SECRETS {
                let mut found = collector();
                pairs::rate_all(&answers, &secrets, &mut found);
                prop_assert_eq!(found, without_excess);
            }
        }
    }
}
