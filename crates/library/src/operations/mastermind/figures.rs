use serde::Serialize;

use crate::mastermind::Strategy;

/// The figures of a strategy.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StrategyFigures {
    /// The sum of the guesses over all secrets, the last, correct guess included, each by its weight if it has one.
    pub total: u64,
    /// The most guesses that a secret takes.
    pub worst: u32,
    /// The number of secrets.
    pub secrets: u64,
    /// The sum of their weights, if that is not their number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u64>,
    /// The guess that every game starts with.
    pub first_guess: String,
    /// Whether it is proved best for its options or, for one that was read, whether its file says so.
    pub optimal: bool,
}

impl StrategyFigures {
    pub(super) fn of(strategy: &Strategy) -> Self {
        Self {
            total: strategy.total(),
            worst: strategy.worst(),
            secrets: strategy.secrets(),
            weight: (strategy.weight() != strategy.secrets()).then(|| strategy.weight()),
            first_guess: strategy.first_guess(),
            optimal: strategy.is_optimal(),
        }
    }
}
