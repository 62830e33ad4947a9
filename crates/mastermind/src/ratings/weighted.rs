//! Ratings where the secrets have weights. Within a part, the heaviest secret needs at least one more
//! guess, the next `branching` two, and any others three.
//!
//! So with the secrets taken heaviest first, a guess that is none of them is rated at least twice
//! their weight, plus the weight of each *repeat*: a secret that is answered like an earlier one.
//! That is summed for a block of guesses at a time, with weights rounded down to 16 bits. Only the
//! guesses that it does not rule out are rated one by one.

use hissho_job::{Job, Stop, with_simd};
use smallvec::{SmallVec, smallvec};

use super::collector::Collector;
use super::columns::{Block, Columns};
use super::pairs::is_repeat;
use super::plain::MOST_SECRETS;
use crate::answers::{Answers, LANES};
use crate::bounds::Total;
use crate::ids::{CodeId, Secrets};

/// What one guess does to a set.
pub(crate) struct Rated {
    pub(crate) rating: Total,
    pub(crate) parts: usize,
    pub(crate) largest_part: usize,
}

/// Rates guesses on one set, one at a time.
pub(crate) struct WeightedSet<'a> {
    answers: &'a Answers,
    /// The set's secrets, the heaviest first.
    pub(crate) secrets: Secrets,
    pub(crate) weight: Total,
    /// The size of the part for each answer; all 0 between calls.
    sizes: SmallVec<[u16; 256]>,
}

impl<'a> WeightedSet<'a> {
    pub(crate) fn new(answers: &'a Answers, secrets: &[CodeId]) -> Self {
        let weight = answers.weights.sum(secrets);
        let secrets = answers.weights.heaviest_first(secrets);
        Self { answers, secrets, weight, sizes: smallvec![0; answers.kinds] }
    }

    pub(crate) fn rate(&mut self, guess: CodeId, branching: usize) -> Rated {
        let answers = self.answers;
        let sizes = &mut self.sizes[..];
        let mut rated = Rated { rating: self.weight, parts: 0, largest_part: 0 };
        for &secret in self.secrets.iter().filter(|&&secret| secret != guess) {
            let size = &mut sizes[usize::from(answers.get(secret, guess))];
            let heavier = usize::from(*size);
            let guesses = 1 + Total::from(heavier > 0) + Total::from(heavier > branching);
            rated.rating += guesses * answers.weights.of(secret);
            rated.parts += usize::from(heavier == 0);
            rated.largest_part = rated.largest_part.max(heavier + 1);
            *size += 1;
        }
        for &secret in &self.secrets {
            sizes[usize::from(answers.get(secret, guess))] = 0;
        }
        rated
    }

    /// Rates each of `guesses`, and returns a branching that holds for them.
    pub(super) fn rate_each(
        &mut self,
        guesses: impl Iterator<Item = CodeId>,
        branching: usize,
        job: &Job,
        collector: &mut impl Collector,
    ) -> Result<usize, Stop> {
        let mut most_parts = 0;
        for (turn, guess) in guesses.enumerate() {
            if turn % LANES == LANES - 1 {
                job.check()?;
            }
            let Rated { rating, parts, .. } = self.rate(guess, branching);
            most_parts = most_parts.max(parts);
            if rating < collector.limit() {
                collector.accept(guess, rating);
            }
            if collector.limit() == 0 {
                return Ok(branching);
            }
        }
        Ok(most_parts)
    }
}

/// Rates the guesses of `columns`, and returns a branching that holds for them. They include the
/// secrets, or at least one from each class of those.
pub(super) fn rate(
    answers: &Answers,
    secrets: &[CodeId],
    branching: usize,
    columns: Columns<'_>,
    job: &Job,
    collector: &mut impl Collector,
) -> Result<usize, Stop> {
    let mut set = WeightedSet::new(answers, secrets);
    if !answers.is_narrow() || secrets.len() > MOST_SECRETS || columns.count() <= secrets.len() {
        return set.rate_each(columns.guesses(), branching, job, collector);
    }
    set.rate_each(secrets.iter().copied(), branching, job, collector)?;

    let shift = (Total::BITS - set.weight.leading_zeros()).saturating_sub(u16::BITS);
    let rounded = |secret: CodeId| (answers.weights.of(secret) >> shift) as u16;
    let rows: Vec<(&[u8], u16)> =
        set.secrets.iter().map(|&secret| (answers.row(secret), rounded(secret))).collect();
    let mut earlier = Vec::with_capacity(rows.len());
    for block in 0..columns.blocks() {
        let room = collector.limit().saturating_sub(2 * set.weight);
        if room == 0 {
            break;
        }
        let too_high = room.div_ceil(1 << shift);
        let repeats = with_simd(
            #[inline(always)]
            || weigh_repeats(&rows, columns, block, too_high, &mut earlier),
        );
        let Some(repeats) = repeats else { continue };
        for (guess, repeats) in columns.guesses_of(block).zip(repeats) {
            let least = 2 * set.weight + (Total::from(repeats) << shift);
            if least < collector.limit() && secrets.binary_search(&guess).is_err() {
                let rating = set.rate(guess, branching).rating;
                if rating < collector.limit() {
                    collector.accept(guess, rating);
                }
            }
        }
    }
    Ok(branching)
}

/// The weight of the repeats for each guess of a block; `None` as soon as all reach `too_high`.
/// `earlier` is room for the block's answers.
#[inline(always)]
fn weigh_repeats(
    rows: &[(&[u8], u16)],
    columns: Columns<'_>,
    block: usize,
    too_high: Total,
    earlier: &mut Vec<Block>,
) -> Option<[u16; LANES]> {
    let mut repeats = [0u16; LANES];
    earlier.clear();
    for &(row, weight) in rows {
        let answers = columns.block(row, block);
        let is_repeat = is_repeat(&answers, earlier);
        for lane in 0..LANES {
            // Widened with its sign, 255 is a mask of all 16 bits.
            repeats[lane] = repeats[lane].wrapping_add(is_repeat[lane] as i8 as u16 & weight);
        }
        earlier.push(answers);
        let is_due = earlier.len().is_multiple_of(4) || earlier.len() == rows.len();
        if is_due && Total::from(repeats.iter().copied().fold(u16::MAX, u16::min)) >= too_high {
            return None;
        }
    }
    Some(repeats)
}
