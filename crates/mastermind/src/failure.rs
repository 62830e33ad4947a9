//! How work ends without a result.

use hissho_job::Stop;
use hissho_text::InputError;

use crate::strategy::Strategy;

/// What a search that did not finish has found.
#[derive(Clone, Debug, Default)]
pub struct Known {
    /// No strategy has a lower objective.
    pub at_least: Option<u64>,
    /// The best strategy so far.
    pub best: Option<Box<Strategy>>,
}

/// Why there is no result to give.
#[derive(Clone, Debug)]
pub enum Failure {
    /// A guess or an answer is wrong.
    Input(InputError),
    /// It is proved that no strategy finds every secret within the limit on guesses.
    NoStrategy,
    /// The work did not finish.
    Stopped(Stop, Known),
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop, Known::default())
    }
}
