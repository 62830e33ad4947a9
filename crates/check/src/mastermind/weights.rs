//! How often each secret counts in a total.

use crate::{Refusal, require};

/// With at most 65,535 guesses for a secret, no total then comes near 2⁶⁴.
const MOST_WEIGHT: u64 = 10_000_000_000_000;

/// The sum of a game's weights, unless that is past the limit.
pub(super) fn checked_sum(weights: impl IntoIterator<Item = u64>) -> Result<u64, Refusal> {
    let sum = weights.into_iter().fold(0, u64::saturating_add);
    require!(sum <= MOST_WEIGHT, "its weights add up to more than 10,000,000,000,000");
    Ok(sum)
}
