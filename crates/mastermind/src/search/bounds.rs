//! Lower bounds by counting. A guess finds at most one secret and splits the rest into at most
//! `branching` parts, so guess number `d` finds at most `branching ^ (d - 1)` secrets.

/// A number of guesses, summed over a set of secrets.
pub(crate) type Total = u64;

/// No strategy meets the limit on guesses. It is above the total of any strategy that never wastes
/// a guess.
pub(crate) const IMPOSSIBLE: Total = u32::MAX as Total;

/// The guesses that are still allowed.
pub(crate) type Depth = u16;

#[inline]
pub(crate) fn least_total(secrets: usize, branching: usize, depth: Depth) -> Total {
    let (mut left, mut findable, mut total) = (secrets as Total, 1, 0);
    for _ in 0..depth {
        total += left;
        if left <= findable {
            return total;
        }
        (left, findable) = (left - findable, findable * branching.max(1) as Total);
    }
    if secrets == 0 { 0 } else { IMPOSSIBLE }
}
