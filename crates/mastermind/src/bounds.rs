//! Lower bounds that follow from the size of a set of secrets, or from their weights, alone.
//!
//! The *branching* of a set is the most parts into which one guess splits the secrets that it does
//! not find.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A number of guesses, summed over a set of secrets. Each secret counts by its weight.
pub(crate) type Total = u64;

/// The total of a set for which no strategy meets the limit on guesses. It is above the total of
/// any strategy that never wastes a guess.
pub(crate) const IMPOSSIBLE: Total = 1 << 53;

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

/// Like [`least_total`], for secrets with these `weights`, in any order. The heaviest take the
/// earliest places: 9, 5, 4 and 1 with a branching of 2 make 9 + 2 × (5 + 4) + 3 × 1 = 30.
pub(crate) fn least_weighted_total(weights: &mut [Total], branching: usize, depth: Depth) -> Total {
    /// Later guesses are left out of the sum, which keeps it below [`IMPOSSIBLE`].
    const MOST_COUNTED: Depth = 255;
    if least_total(weights.len(), branching, depth) == IMPOSSIBLE {
        return IMPOSSIBLE;
    }
    weights.sort_unstable_by_key(|&weight| Reverse(weight));
    let mut not_found = &weights[..];
    let mut findable = 1;
    let mut total = 0;
    for _ in 0..MOST_COUNTED {
        total += not_found.iter().sum::<Total>();
        if not_found.len() <= findable {
            break;
        }
        not_found = &not_found[findable..];
        findable = findable.saturating_mul(branching.max(1));
    }
    total
}

/// Like [`least_total_by_deduction`], for secrets with these `weights`. The best tree is Huffman's,
/// which joins the lightest again and again: 9, 5, 4 and 1 in twos make 5 + 10 + 19, and naming them
/// takes 19 more.
pub(crate) fn least_weighted_total_by_deduction(
    weights: &[Total],
    branching: usize,
    depth: Depth,
) -> Total {
    if least_total_by_deduction(weights.len(), branching, depth) == IMPOSSIBLE {
        return IMPOSSIBLE;
    }
    let branching = branching.max(2);
    let mut trees: BinaryHeap<Reverse<Total>> = weights.iter().copied().map(Reverse).collect();
    let mut total: Total = weights.iter().sum();
    while trees.len() > 1 {
        // Only the first join may take fewer than `branching`, so that the last one is full.
        let count = (trees.len() - 2) % (branching - 1) + 2;
        let joined: Total = (0..count).filter_map(|_| trees.pop()).map(|tree| tree.0).sum();
        total += joined;
        trees.push(Reverse(joined));
    }
    total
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
        assert_eq!(least_weighted_total(&mut [4, 9, 1, 5], 2, 3), 30);
        assert_eq!(least_weighted_total_by_deduction(&[4, 9, 1, 5], 2, 4), 53);
    }

    #[test]
    fn equal_weights_give_the_plain_bounds() {
        for size in 1..40 {
            for branching in 1..6 {
                for depth in [2, 4, 60] {
                    let ones = &mut vec![1; size];
                    let named = least_total(size, branching, depth);
                    assert_eq!(least_weighted_total(ones, branching, depth), named);
                    let deduced = least_total_by_deduction(size, branching, depth);
                    assert_eq!(least_weighted_total_by_deduction(ones, branching, depth), deduced);
                }
            }
        }
    }
}
