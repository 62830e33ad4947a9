//! An [`Outcome`] in JSON.

use hissho_retrograde::Outcome;
use serde::{Serialize, Serializer};

/// The result of best play for the player to move.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct GameOutcome {
    /// Who wins.
    result: GameResult,
    /// The moves of both players until the end; none for a draw, or if only the rule on perpetual check decides.
    plies: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum GameResult {
    Win,
    Loss,
    Draw,
}

pub(super) fn serialize<S: Serializer>(
    outcome: &Outcome,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let result = match outcome {
        Outcome::Win(_) => GameResult::Win,
        Outcome::Loss(_) => GameResult::Loss,
        Outcome::Draw => GameResult::Draw,
    };
    GameOutcome { result, plies: outcome.plies() }.serialize(serializer)
}
