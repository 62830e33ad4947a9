//! A lower bound for every guess at once, from the sizes of the parts into which it splits a set.
//!
//! The guess itself costs one for each secret. In a part of `m` secrets, `m` need another guess,
//! `m - 1` yet another, and `m - 1 - branching` one more still. This is where the search spends its
//! time, so there are wide versions beside the plain one.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod pairs;

use hissho_job::{Job, Stop};
use smallvec::SmallVec;

use crate::CodeId;
use crate::answers::{Answers, LANES, WIN};
use crate::search::Total;

/// The wide versions count in bytes.
const MOST_SECRETS: usize = u8::MAX as usize;

/// Receives the guesses that are rated below its limit, in rising order.
pub(crate) trait Collector {
    /// It may fall as guesses arrive; 0 ends the work.
    fn limit(&self) -> Total;
    fn accept(&mut self, guess: CodeId, rating: Total);
}

/// Rates every guess on some secrets, for which `branching` must hold. Returns a branching
/// that holds as well and is no greater. Small sets are rated without the third term.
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

/// The same for some of the guesses, to which the branching then applies.
pub(crate) fn rate_each(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    guesses: impl Iterator<Item = CodeId>,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<usize, Stop> {
    let (mut tally, mut most_parts) = (Tally::new(answers), 0);
    for guess in guesses {
        if secrets.len() > MOST_SECRETS {
            job.check()?;
        }
        let (mut rating, mut parts) = (secrets.len(), 0);
        tally.each_size(secrets, guess, |size| {
            rating += part_rating(size, branching);
            parts += 1;
        });
        most_parts = most_parts.max(parts);
        if (rating as Total) < collector.limit() {
            collector.accept(guess, rating as Total);
        }
        if collector.limit() == 0 {
            return Ok(branching);
        }
    }
    Ok(most_parts)
}

/// In a small set, only poor guesses leave a part above `1 + branching`, so counting the parts will do.
#[inline]
fn is_small(secrets: &[CodeId], branching: usize) -> bool {
    secrets.len() <= MOST_SECRETS.min(4 * branching)
}

#[inline]
fn part_rating(size: usize, branching: usize) -> usize {
    size + size.saturating_sub(1) + size.saturating_sub(1 + branching)
}

/// Hands over one block of ratings, each given by how far it is above `least`.
#[inline]
fn collect_block(
    answers: &Answers,
    block: usize,
    least: Total,
    extras: &[u8; LANES],
    collector: &mut impl Collector,
) {
    for (guess, &extra) in (block * LANES..answers.guesses).zip(extras) {
        if least + Total::from(extra) < collector.limit() {
            collector.accept(guess as CodeId, least + Total::from(extra));
        }
    }
}

/// Measures parts without forming them.
pub(crate) struct Tally<'a> {
    answers: &'a Answers,
    /// By answer; all 0 between calls.
    sizes: SmallVec<[u16; 256]>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(answers: &'a Answers) -> Self {
        Self { answers, sizes: smallvec::smallvec![0; answers.kinds] }
    }

    /// Calls `visit` with the size of each part that `guess` leaves.
    #[inline]
    pub(crate) fn each_size(
        &mut self,
        secrets: &[CodeId],
        guess: CodeId,
        mut visit: impl FnMut(usize),
    ) {
        let (sizes, kinds) = (&mut self.sizes[..], self.answers.kinds);
        let told = || secrets.iter().map(|&secret| usize::from(self.answers.get(secret, guess)));
        told().for_each(|answer| sizes[answer] += 1);
        sizes[usize::from(WIN)] = 0;
        let take = |answer: usize| match std::mem::take(&mut sizes[answer]) {
            0 => {}
            size => visit(size.into()),
        };
        if kinds <= 2 * secrets.len() { (0..kinds).for_each(take) } else { told().for_each(take) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::Game;

    impl Collector for (Total, Vec<(CodeId, Total)>) {
        fn limit(&self) -> Total {
            self.0
        }

        fn accept(&mut self, guess: CodeId, rating: Total) {
            self.1.push((guess, rating));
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
            let (game, job) = (Game::new(pegs, colors, true).unwrap(), Job::with_threads(1));
            let secrets = BTreeSet::from_iter(picks.iter().map(|pick| pick % game.guesses() as CodeId));
            let secrets = Vec::from_iter(secrets);
            let answers = game.answers(&secrets, &job).unwrap();
            let (count, limit) = (secrets.len(), 2 * secrets.len() as Total - 1 + slack);
            let limit = if count > MOST_SECRETS { Total::MAX } else { limit };
            let plain = |branching| {
                let (mut found, all) = ((limit, Vec::new()), 0..answers.guesses as CodeId);
                (rate_each(&answers, &secrets, branching, all, &job, &mut found).unwrap(), found)
            };
            let mut found = (limit, Vec::new());
            let narrowed = rate_all(&answers, &secrets, branching, &job, &mut found).unwrap();
            let (most_parts, with_excess) = plain(branching);
            prop_assert!(narrowed == most_parts || narrowed == branching);
            prop_assert_eq!(found, if is_small(&secrets, branching) { plain(count).1 } else { with_excess });
            if count <= MOST_SECRETS {
                let mut found = (limit, Vec::new());
                pairs::rate_all(&answers, &secrets, &mut found);
                prop_assert_eq!(found, plain(count).1);
            }
        }
    }
}
