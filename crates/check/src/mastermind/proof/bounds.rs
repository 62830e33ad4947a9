//! The lower bounds on a set's total that need no claim.

use super::answers::Answers;
use super::guesses::Number;

/// The total of a set that no strategy finds within the guesses left. Sums saturate at it, and no
/// sum of finite bounds comes near it.
pub(super) const INFINITE: u64 = u64::MAX;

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
    let twice = 2 * secrets.len() as u64;
    if counted >= twice || secrets.iter().any(|&guess| separates(guess, secrets, answers)) {
        counted
    } else {
        twice
    }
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
