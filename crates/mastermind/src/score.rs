use std::collections::HashMap;

use hissho_job::InputError;
use hissho_job::text::counted;

use crate::codes::symbols;

/// The black and the white pegs that answer `guess`. Any symbols may stand for the colours.
pub fn score(secret: &str, guess: &str) -> Result<(usize, usize), InputError> {
    let [secret, guess] = [secret, guess].map(|code| symbols(code).chars().collect::<Vec<_>>());
    if secret.len() != guess.len() || secret.is_empty() {
        let pegs = counted(secret.len(), "peg", "pegs");
        return Err(InputError::new(format!(
            "the secret has {pegs} and the guess {}: both need the same number, above 0",
            guess.len()
        )));
    }
    let mut counts: HashMap<char, [usize; 2]> = HashMap::new();
    for (code, pegs) in [&secret, &guess].into_iter().enumerate() {
        pegs.iter().for_each(|&color| counts.entry(color).or_default()[code] += 1);
    }
    let black = secret.iter().zip(&guess).filter(|(one, other)| one == other).count();
    Ok((
        black,
        counts.values().map(|&[in_secret, in_guess]| in_secret.min(in_guess)).sum::<usize>()
            - black,
    ))
}
