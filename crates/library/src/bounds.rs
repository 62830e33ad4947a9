//! What is known of a number that was not found exactly.

use std::fmt;

/// A number that a search narrows down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quantity {
    /// The least sum of the guesses over all secrets.
    Total,
    /// The least number of guesses that finds any secret.
    Worst,
    /// The least height to which the player of Puyo Puyo can keep.
    Height,
    /// The size of a smallest position with some value.
    Tiles,
    /// The different values in a census.
    Values,
    /// The size up to which a census has searched all boards.
    Finished,
    /// The longest chain in a Puyo puzzle.
    Chain,
    /// The positions of a game.
    Positions,
}

impl Quantity {
    /// The names of its lower and its upper bound, in JSON and in Python.
    pub(crate) fn bound_names(self) -> [&'static str; 2] {
        match self {
            Self::Total => ["total_at_least", "total_at_most"],
            Self::Worst => ["worst_at_least", "worst_at_most"],
            Self::Height => ["height_at_least", "height_at_most"],
            Self::Tiles => ["tiles_at_least", "tiles_at_most"],
            Self::Values => ["values_at_least", "values_at_most"],
            Self::Finished => ["finished_at_least", "finished_at_most"],
            Self::Chain => ["chain_at_least", "chain_at_most"],
            Self::Positions => ["positions_at_least", "positions_at_most"],
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Total => "the least total",
            Self::Worst => "the least worst case",
            Self::Height => "the least height",
            Self::Tiles => "the least size",
            Self::Values => "the number of values",
            Self::Finished => "the size up to which all boards were searched",
            Self::Chain => "the longest chain",
            Self::Positions => "the number of positions",
        })
    }
}

/// What was proved of a [`Quantity`] before the work stopped. It travels in an
/// [`Error`](crate::Error), so that it cannot pass for an answer.
///
/// ```
/// use hissho::{Job, Quantity, cgt};
///
/// let job = Job::default();
/// let error = cgt::Session::new(&job)?.find("1/8", 6, &Default::default(), &job).unwrap_err();
/// assert_eq!(error.bounds()[0].quantity, Quantity::Tiles);
/// assert_eq!(error.bounds()[0].at_least, Some(7));
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// What is bounded.
    pub quantity: Quantity,
    /// It is no less than this.
    pub at_least: Option<u64>,
    /// It is no more than this.
    pub at_most: Option<u64>,
}

impl Bounds {
    pub(crate) fn at_least(quantity: Quantity, bound: u64) -> Self {
        Self { quantity, at_least: Some(bound), at_most: None }
    }
}
