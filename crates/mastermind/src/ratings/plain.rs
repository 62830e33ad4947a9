//! Rates one guess at a time. The SIMD versions are tested against this one.

use hissho_job::{Job, Stop};
use smallvec::{SmallVec, smallvec};

use super::collector::Collector;
use crate::answers::{Answers, WIN};
use crate::bounds::Total;
use crate::ids::CodeId;

/// The most secrets that the SIMD versions can count in a byte.
pub(super) const MOST_SECRETS: usize = u8::MAX as usize;

/// Whether a set is rated without its parts' excess. In a small set only poor guesses leave a part
/// above `1 + branching`, so counting the parts will do.
#[inline]
pub(super) fn is_small(secrets: &[CodeId], branching: usize) -> bool {
    secrets.len() <= MOST_SECRETS.min(4 * branching)
}

/// What a part of this size adds to a rating.
#[inline]
pub(super) fn part_rating(size: usize, branching: usize) -> usize {
    let excess = size.saturating_sub(1 + branching);
    size + size.saturating_sub(1) + excess
}

/// Rates `guesses` on some secrets, for which `branching` must hold. Returns a branching that holds
/// for those guesses, and is no greater.
pub(super) fn rate_each(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    guesses: impl Iterator<Item = CodeId>,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<usize, Stop> {
    let mut tally = Tally::new(answers);
    let mut most_parts = 0;
    for guess in guesses {
        if secrets.len() > MOST_SECRETS {
            job.check()?;
        }
        let mut rating = secrets.len();
        let mut parts = 0;
        tally.each_size(secrets, guess, |size| {
            rating += part_rating(size, branching);
            parts += 1;
        });
        most_parts = most_parts.max(parts);
        if (rating as Total) < collector.limit() {
            collector.accept(guess, rating as Total);
        }
        if collector.limit() == 0 {
            // The later guesses were not seen, so the branching stays as it was.
            return Ok(branching);
        }
    }
    Ok(most_parts)
}

/// Measures the parts that a guess leaves, without forming them.
pub(crate) struct Tally<'a> {
    answers: &'a Answers,
    /// The size of the part for each answer; all 0 between calls.
    sizes: SmallVec<[u16; 256]>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(answers: &'a Answers) -> Self {
        Self { answers, sizes: smallvec![0; answers.kinds] }
    }

    /// Calls `visit` with the size of each part that `guess` leaves.
    #[inline]
    pub(crate) fn each_size(
        &mut self,
        secrets: &[CodeId],
        guess: CodeId,
        mut visit: impl FnMut(usize),
    ) {
        let answers = self.answers;
        let sizes = &mut self.sizes[..];
        for &secret in secrets {
            sizes[usize::from(answers.get(secret, guess))] += 1;
        }
        sizes[usize::from(WIN)] = 0;
        let mut take = |size: &mut u16| {
            if *size > 0 {
                visit(std::mem::take(size).into());
            }
        };
        // The parts are found through the answers or through the secrets, whichever is quicker.
        if answers.kinds <= 2 * secrets.len() {
            for size in sizes {
                take(size);
            }
        } else {
            for &secret in secrets {
                take(&mut sizes[usize::from(answers.get(secret, guess))]);
            }
        }
    }
}
