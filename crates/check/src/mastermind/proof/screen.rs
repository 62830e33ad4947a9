//! The counting lemma for many guesses at once. It settles nearly all guesses, and leaves the rest
//! to be checked one by one.
//!
//! Give each secret of a set its *rank*: the number of earlier secrets that answer a guess as it
//! does. Within a part, the secret of rank 0 takes at least one more guess, those of ranks 1 to
//! `branching` at least two, and any others at least three. With weights, the heaviest go first.

use hissho_job::with_simd;

use super::answers::{Answers, LANES};
use super::bounds::INFINITE;
use super::goals::Goal;
use super::guesses::Number;

/// A byte for each guess of a block.
type Block = [u8; LANES];

/// All guesses, but for some that are seen to keep to `branching` and to reach the goal by counting.
pub(super) fn unsettled_guesses(
    goal: &Goal,
    branching: usize,
    answers: &Answers<'_>,
) -> Vec<Number> {
    let guesses = answers.guesses;
    let count = guesses.count();
    // Whether a total is infinite does not depend on the weights.
    let is_weighted = guesses.weights.is_some() && goal.bound != INFINITE;
    let secrets = &guesses.heaviest_first(&goal.secrets);
    let weight_of = |secret| if is_weighted { guesses.weight(&[secret]) } else { 1 };
    let weights: Vec<u64> = secrets.iter().copied().map(weight_of).collect();
    let weight: u64 = weights.iter().sum();
    // Counting gives at most `depth` guesses for each secret, or else shows the total infinite.
    let bound = (weight.saturating_mul(goal.depth as u64).saturating_add(1)).min(goal.bound);

    let rows: Option<Vec<&[Block]>> =
        secrets.iter().map(|&secret| answers.blocks(secret)).collect();
    // Ranks must fit a byte, and no total that they give is above four for each secret.
    let is_countable = secrets.len() <= u8::MAX.into() && bound <= 4 * weight;
    let Some(rows) = rows.filter(|_| is_countable) else {
        return (0..count as Number).collect();
    };
    let branching = u8::try_from(branching).unwrap_or(u8::MAX);
    let mut found = vec![[0; LANES]; count.div_ceil(LANES)];
    for &secret in secrets {
        found.as_flattened_mut()[usize::from(secret)] = 1;
    }

    let mut unsettled = Vec::new();
    let mut labels = vec![[0; LANES]; secrets.len()];
    for (block, found) in found.iter().enumerate() {
        for (labels, row) in labels.iter_mut().zip(&rows) {
            *labels = row[block];
        }
        let is_short = with_simd(
            #[inline(always)]
            || {
                if is_weighted {
                    falls_short_by_weight(&labels, &weights, found, bound, branching)
                } else {
                    falls_short(&labels, found, bound as u16, branching)
                }
            },
        );
        if is_short != [0; LANES] {
            let guesses = (block * LANES..count).zip(is_short);
            unsettled
                .extend(guesses.filter(|&(_, short)| short != 0).map(|(guess, _)| guess as Number));
        }
    }
    unsettled
}

/// 1 for each guess that makes too many parts or is counted below `bound`. `labels` has a block for
/// each secret, and `found` is 1 for a guess that is one of them. No sum can wrap, but saying that it
/// may lets the loops run on a whole block at once.
#[inline(always)]
fn falls_short(labels: &[Block], found: &Block, bound: u16, branching: u8) -> Block {
    let mut firsts = [0u8; LANES];
    let mut above_branching = [0u8; LANES];
    for (place, own) in labels.iter().enumerate() {
        let rank = ranks(own, &labels[..place]);
        for lane in 0..LANES {
            firsts[lane] = firsts[lane].wrapping_add(u8::from(rank[lane] == 0));
            above_branching[lane] =
                above_branching[lane].wrapping_add(u8::from(rank[lane] > branching));
        }
    }
    // A secret that is found has an answer of its own. It is in no part, and takes no more guesses.
    let three_each = 3 * labels.len() as u16;
    let mut is_short = [0; LANES];
    for lane in 0..LANES {
        let parts = firsts[lane].wrapping_sub(found[lane]);
        let saved = u16::from(firsts[lane]).wrapping_add(found[lane].into());
        let total = three_each.wrapping_add(above_branching[lane].into()).wrapping_sub(saved);
        is_short[lane] = u8::from((parts > branching) | (total < bound));
    }
    is_short
}

/// The same where the secrets have `weights`, the heaviest first. A guess that is one of them is
/// never settled here.
#[inline(always)]
fn falls_short_by_weight(
    labels: &[Block],
    weights: &[u64],
    found: &Block,
    bound: u64,
    branching: u8,
) -> Block {
    let mut parts = [0u8; LANES];
    let mut totals = [0u64; LANES];
    for (place, (own, &weight)) in labels.iter().zip(weights).enumerate() {
        let rank = ranks(own, &labels[..place]);
        for lane in 0..LANES {
            parts[lane] = parts[lane].wrapping_add(u8::from(rank[lane] == 0));
            let third = if rank[lane] > 0 { weight } else { 0 };
            let fourth = if rank[lane] > branching { weight } else { 0 };
            totals[lane] = totals[lane].wrapping_add(third).wrapping_add(fourth);
        }
    }
    let missing = bound.saturating_sub(2 * weights.iter().sum::<u64>());
    std::array::from_fn(|lane| {
        found[lane] | u8::from((parts[lane] > branching) | (totals[lane] < missing))
    })
}

/// For each guess, how many `earlier` secrets have the same label as this one.
#[inline(always)]
fn ranks(own: &Block, earlier: &[Block]) -> Block {
    let mut rank = [0u8; LANES];
    for earlier in earlier {
        for lane in 0..LANES {
            rank[lane] = rank[lane].wrapping_add(u8::from(earlier[lane] == own[lane]));
        }
    }
    rank
}
