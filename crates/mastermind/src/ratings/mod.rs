//! A lower bound for every guess at once, from the sizes of the parts into which it splits a set.
//!
//! The guess itself costs one for each secret. In a part of `m` secrets, `m` need another guess,
//! `m - 1` yet another, and `m - 1 - branching` one more still. This is where the search spends its
//! time, so there is a wide version beside the plain one.

#[cfg(target_arch = "x86_64")]
mod avx2;

use crate::CodeId;
use crate::answers::Answers;

/// A lower bound on the total after one guess. It saturates, which leaves it a lower bound.
pub(crate) type Rating = u16;

/// What rating every guess shows about a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Overview {
    /// The least rating.
    pub(crate) best: Rating,
    /// The most parts that any guess leaves, which holds for every subset too.
    pub(crate) branching: usize,
}

/// Fills `ratings`, which is as long as a row of `answers`. `branching` must hold for `secrets`.
#[inline]
pub(crate) fn rate_all(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    ratings: &mut [Rating],
) -> Overview {
    #[cfg(target_arch = "x86_64")]
    if let Some(overview) = avx2::rate_all(answers, secrets, branching, ratings) {
        return overview;
    }
    rate_each(answers, secrets, branching, 0..answers.codes as CodeId, ratings)
}

/// Fills `ratings` with one rating for each of `guesses`.
pub(crate) fn rate_each(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    guesses: impl Iterator<Item = CodeId>,
    ratings: &mut [Rating],
) -> Overview {
    let mut overview = Overview { best: Rating::MAX, branching: 0 };
    let (win, mut sizes) = (usize::from(answers.win), [0u16; 256]);
    for (guess, rating) in guesses.zip(ratings) {
        let row = answers.row(guess);
        sizes[..=win].fill(0);
        secrets.iter().for_each(|&secret| sizes[usize::from(row[usize::from(secret)])] += 1);
        let (mut total, mut parts) = (secrets.len(), 0);
        for size in sizes[..win].iter().map(|&size| usize::from(size)) {
            total += size + size.saturating_sub(1) + size.saturating_sub(1 + branching);
            parts += usize::from(size > 0);
        }
        *rating = total.min(Rating::MAX.into()) as Rating;
        overview =
            Overview { best: overview.best.min(*rating), branching: overview.branching.max(parts) };
    }
    overview
}

#[cfg(test)]
mod tests {
    use hissho_job::Job;
    use proptest::prelude::*;

    use super::*;
    use crate::Game;

    proptest! {
        #[test]
        fn the_wide_version_agrees_with_the_plain_one(
            (pegs, colors) in prop::sample::select(vec![(1, 9), (2, 7), (3, 5), (4, 5), (5, 3), (6, 3), (8, 2)]),
            picks in prop_oneof![prop::collection::vec(any::<u16>(), 1..30), prop::collection::vec(any::<u16>(), 1..500)],
            branching in 1usize..30,
        ) {
            let answers = Answers::new(Game::new(pegs, colors, true).unwrap(), &Job::default()).unwrap();
            let secrets: std::collections::BTreeSet<CodeId> = picks.iter().map(|pick| pick % answers.codes as CodeId).collect();
            let secrets = Vec::from_iter(secrets);
            let (mut wide, mut plain) = (vec![0; answers.stride], vec![0; answers.codes]);
            let overview = rate_all(&answers, &secrets, branching, &mut wide);
            prop_assert_eq!(overview, rate_each(&answers, &secrets, branching, 0.., &mut plain));
            prop_assert_eq!(&wide[..answers.codes], &plain[..]);
        }
    }
}
