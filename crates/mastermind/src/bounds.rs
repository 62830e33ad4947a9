//! Lower bounds that follow from the size of a set of secrets alone.
//!
//! The *branching* of a set is the most parts into which one guess splits the secrets that it does
//! not find.

/// A number of guesses, summed over a set of secrets.
pub(crate) type Total = u64;

/// The total of a set for which no strategy meets the limit on guesses. It is above the total of
/// any strategy that never wastes a guess.
pub(crate) const IMPOSSIBLE: Total = u32::MAX as Total;

/// The number of guesses that are still allowed.
pub(crate) type Depth = u16;

/// A lower bound for a game that ends when the secret is guessed.
///
/// The first guess finds at most 1 secret, the second at most `branching`, the third at most
/// `branching²`, and so on. So of 20 secrets with a branching of 3, all 20 need a first guess, 19 a
/// second, 16 a third and 7 a fourth, which makes 62.
#[inline]
pub(crate) fn least_total(secrets: usize, branching: usize, depth: Depth) -> Total {
    let mut not_found = secrets as Total;
    let mut findable = 1;
    let mut total = 0;
    for _ in 0..depth {
        total += not_found;
        if not_found <= findable {
            return total;
        }
        not_found -= findable;
        findable *= branching.max(1) as Total;
    }
    if secrets == 0 { 0 } else { IMPOSSIBLE }
}

/// A lower bound for a game of *deduction*, which ends once the answers leave a single secret.
///
/// The search plays such a game as one that does end with naming the secret, but in which a name may
/// be given only when no other secret is left. Every total is thus too high by one for each secret.
///
/// The secrets are then the leaves of a tree, which at best is as full and as level as can be. For 5
/// secrets with a branching of 2, a full tree has 8 leaves at guess 4. Three of the secrets can each
/// move up to take the place of two leaves, which makes 5 × 4 − 3 = 17.
pub(crate) fn least_total_by_deduction(secrets: usize, branching: usize, depth: Depth) -> Total {
    let secrets = secrets as Total;
    let branching = branching.max(2) as Total;
    let mut leaves = 1;
    let mut guesses = 1;
    while leaves < secrets {
        leaves *= branching;
        guesses += 1;
    }
    if guesses > depth {
        return IMPOSSIBLE;
    }
    let moved_up = (leaves - secrets) / (branching - 1);
    secrets * Total::from(guesses) - moved_up
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_examples_hold() {
        assert_eq!(least_total(20, 3, 4), 62);
        assert_eq!(least_total(20, 3, 3), IMPOSSIBLE);
        assert_eq!(least_total_by_deduction(5, 2, 4), 17);
        assert_eq!(least_total_by_deduction(5, 2, 3), IMPOSSIBLE);
    }
}
