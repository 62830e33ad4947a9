//! The lower bounds on a set's total that need no claim.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::answers::Answers;
use super::guesses::{Guesses, Number};

/// The total of a set that no strategy finds within the guesses left. Sums saturate at it, and no
/// sum of finite totals comes near it.
pub(super) const INFINITE: u64 = u64::MAX;

/// What counting gives for `secrets`, in whichever form their game needs.
#[inline]
pub(super) fn counted(
    secrets: &[Number],
    branching: usize,
    depth: usize,
    guesses: &Guesses,
) -> u64 {
    if guesses.is_deduction {
        return by_joining(secrets, branching.max(2), depth, guesses);
    }
    let unweighted = by_counting(secrets.len(), branching, depth);
    if guesses.weights.is_none() || unweighted == INFINITE {
        return unweighted;
    }
    // The heaviest secrets take the earliest places.
    let mut waiting = &guesses.heaviest_first(secrets)[..];
    let mut places = 1;
    let mut turn = 1;
    let mut total = 0;
    while !waiting.is_empty() {
        let (found, later) = waiting.split_at(waiting.len().min(places));
        total += turn * guesses.weight(found);
        waiting = later;
        places = places.saturating_mul(branching);
        turn += 1;
    }
    total
}

/// The counting lemma where a secret is named only when it is alone. The secrets are the leaves of a
/// tree, and none is better than Huffman's, which joins the lightest again and again.
fn by_joining(secrets: &[Number], branching: usize, depth: usize, guesses: &Guesses) -> u64 {
    let Some(questions) = depth.checked_sub(1) else { return INFINITE };
    if (branching as u64).saturating_pow(questions.min(64) as u32) < secrets.len() as u64 {
        return INFINITE;
    }
    let mut trees: BinaryHeap<Reverse<u64>> =
        secrets.iter().map(|&secret| Reverse(guesses.weight(&[secret]))).collect();
    // Leaves of no weight fill the first join, so that every join takes `branching` trees.
    while !(trees.len() - 1).is_multiple_of(branching - 1) {
        if trees.len() < branching {
            return 2 * guesses.weight(secrets);
        }
        trees.push(Reverse(0));
    }
    let mut total = guesses.weight(secrets);
    while trees.len() > 1 {
        let mut joined = 0;
        for _ in 0..branching {
            joined += trees.pop().map_or(0, |tree| tree.0);
        }
        total += joined;
        trees.push(Reverse(joined));
    }
    total
}

/// The counting lemma. If no guess makes more than `branching` parts, then the first guess finds at
/// most one secret, the second at most `branching`, the third at most `branching²`, and so on.
pub(super) fn by_counting(secrets: usize, branching: usize, depth: usize) -> u64 {
    let mut waiting = secrets as u64;
    let mut places = 1;
    let mut total = 0;
    for guesses in 1..=depth as u64 {
        let found = waiting.min(places);
        total += guesses * found;
        waiting -= found;
        if waiting == 0 {
            return total;
        }
        places *= branching as u64;
    }
    INFINITE
}

/// The separation lemma. Counting gives `n` secrets a bound of at least `2n − 1`, and that is
/// attained only if one of them gets a different answer from each. Returns the better bound.
pub(super) fn by_separation(secrets: &[Number], counted: u64, answers: &Answers<'_>) -> u64 {
    if answers.guesses.weights.is_some() {
        return by_weighted_separation(secrets, counted, answers);
    }
    let twice = 2 * secrets.len() as u64;
    if counted >= twice || secrets.iter().any(|&guess| separates(guess, secrets, answers)) {
        counted
    } else {
        twice
    }
}

/// A bound for a small set with weights. A first guess from outside it costs twice its weight. One of
/// its secrets costs that less its own weight, plus that of each secret that answers as a heavier does.
fn by_weighted_separation(secrets: &[Number], counted: u64, answers: &Answers<'_>) -> u64 {
    const MOST_SECRETS: usize = 32;
    let weight = |secret: Number| answers.guesses.weight(&[secret]);
    let twice = 2 * answers.guesses.weight(secrets);
    if counted >= twice || secrets.len() > MOST_SECRETS {
        return counted;
    }
    let ordered = answers.guesses.heaviest_first(secrets);
    let mut least = twice;
    for &guess in &ordered {
        let mut total = twice - weight(guess);
        for (place, &secret) in ordered.iter().enumerate() {
            if total >= least {
                break;
            }
            let label = answers.label(secret, guess);
            if ordered[..place].iter().any(|&heavier| answers.label(heavier, guess) == label) {
                total += weight(secret);
            }
        }
        least = least.min(total);
    }
    least.max(counted)
}

fn separates(guess: Number, secrets: &[Number], answers: &Answers<'_>) -> bool {
    for (place, &secret) in secrets.iter().enumerate() {
        let label = answers.label(secret, guess);
        if secrets[..place].iter().any(|&earlier| answers.label(earlier, guess) == label) {
            return false;
        }
    }
    true
}
