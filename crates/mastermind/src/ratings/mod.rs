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

mod answer_sets;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod collector;
mod columns;
mod pairs;
mod plain;
mod weighted;

use hissho_job::{Job, Stop};

pub(crate) use self::collector::Collector;
pub(crate) use self::columns::Columns;
pub(crate) use self::plain::Tally;
use self::plain::rate_each;
pub(crate) use self::weighted::WeightedSet;
use crate::answers::Answers;
use crate::ids::CodeId;

/// With more kinds of answer than this, few parts of a set pass its branching.
pub(crate) const FEW_KINDS: usize = 48;

/// Rates the guesses of `columns` on some secrets, for which `branching` must hold. Returns a
/// branching that holds as well and is no greater. Small sets may be rated without the excess.
#[inline]
pub(crate) fn rate(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    columns: Columns<'_>,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<usize, Stop> {
    if answers.weights.are_given() {
        return weighted::rate(answers, secrets, branching, columns, job, collector);
    }
    let is_all = matches!(columns, Columns::All(_));
    #[cfg(target_arch = "x86_64")]
    if is_all && let Some(rated) = avx2::rate_all(answers, secrets, branching, job, collector) {
        return rated;
    }
    let spread = if answers.kinds <= FEW_KINDS { 4 } else { 16 };
    let has_little_excess = secrets.len() <= spread * branching;
    if !answers.is_narrow() || !has_little_excess || (!is_all && answers.kinds <= FEW_KINDS) {
        rate_each(answers, secrets, branching, columns.guesses(), job, collector)
    } else if secrets.len() <= pairs::MOST_COMPARED {
        pairs::rate(answers, secrets, columns, collector);
        Ok(branching)
    } else {
        Ok(answer_sets::rate(answers, secrets, columns, job, collector)?.unwrap_or(branching))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::plain::{MOST_SECRETS, is_small};
    use super::*;
    use crate::bounds::Total;
    use crate::game::Game;
    use crate::weights::Weights;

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

            let all = Columns::All(answers.guesses);
            let mut found = collector();
            let narrowed = rate(&answers, &secrets, branching, all, &job, &mut found).unwrap();
            prop_assert!(narrowed == most_parts || narrowed == branching);
            if count > 4 * branching && (answers.kinds <= FEW_KINDS || count > 16 * branching) {
                prop_assert_eq!(&found, &with_excess);
            } else if is_small(&secrets, branching) {
                prop_assert_eq!(&found, &without_excess);
            }

            let listed = Vec::from_iter((1..answers.guesses as CodeId).step_by(2));
            for columns in [all, Columns::Listed(&listed)] {
                let mut expected = collector();
                let most_parts = rate_each(&answers, &secrets, count, columns.guesses(), &job, &mut expected).unwrap();
                let mut found = collector();
                let narrowed = answer_sets::rate(&answers, &secrets, columns, &job, &mut found).unwrap();
                prop_assert_eq!((narrowed, &found), (Some(most_parts), &expected));
                if count <= pairs::MOST_COMPARED {
                    let mut found = collector();
                    pairs::rate(&answers, &secrets, columns, &mut found);
                    prop_assert_eq!(found, expected);
                }
            }
        }

        #[test]
        fn rounded_weights_rule_out_no_guess_that_is_wanted(
            picks in prop::collection::btree_map(0u16..243, (0u64..1000, 0u32..28), 2..40),
            branching in 1usize..30,
            percent in 150u64..300,
        ) {
            let codes = Game::new(5, 3, true).unwrap();
            let game = Game::of_words((0..243).map(|code| codes.text(code)).collect(), Vec::new()).unwrap();
            let job = Job::with_threads(1);
            let secrets = Vec::from_iter(picks.keys().copied());
            let mut answers = game.answers(&secrets, &job).unwrap();
            let weight = |secret| picks.get(&secret).map_or(1, |&(weight, shift)| weight << shift);
            answers.weights = Weights::new((0..243).map(weight).collect()).unwrap();
            let limit = answers.weights.sum(&secrets) * percent / 100 + 1;

            let mut expected = All { limit, ratings: Vec::new() };
            WeightedSet::new(&answers, &secrets).rate_each(0..243, branching, &job, &mut expected).unwrap();
            let mut found = All { limit, ratings: Vec::new() };
            rate(&answers, &secrets, branching, Columns::All(243), &job, &mut found).unwrap();
            found.ratings.sort_unstable();
            prop_assert_eq!(found, expected);
        }
    }
}
