//! The answer to one guess.

use serde::Serialize;

use crate::error::Result;

/// The answer to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Pegs"))]
#[non_exhaustive]
pub struct Score {
    /// Pegs of the right colour in the right place.
    pub black: usize,
    /// Further pegs of the right colour.
    pub white: usize,
}

/// Scores a guess. Any symbols may stand for the colours, in either letter case.
pub fn score(secret: &str, guess: &str) -> Result<Score> {
    let (black, white) = hissho_mastermind::score(secret, guess)?;
    Ok(Score { black, white })
}

/// Wordle's answer to a guess, with `G`, `Y` or `B` for each letter.
pub fn pattern(secret: &str, guess: &str) -> Result<String> {
    Ok(hissho_mastermind::pattern(secret, guess)?)
}
