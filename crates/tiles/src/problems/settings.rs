//! What kind of problem is wanted.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The numbers of components that a problem may have.
pub const COMPONENTS: RangeInclusive<usize> = 2..=10;

/// The values of a problem's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Numbers other than 0.
    Numbers,
    /// `{a|b}` with numbers a > b.
    Switches,
    /// Infinitesimals that are not nimbers.
    Infinitesimals,
    /// `*`, `*2` and so on.
    Nimbers,
    /// Those four kinds, in shares as equal as can be.
    Mixed,
}

impl Kind {
    pub(super) const PURE: [Self; 4] =
        [Self::Numbers, Self::Switches, Self::Infinitesimals, Self::Nimbers];
}

/// How large a problem's components are, and how many there are unless told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// Three components of 3 to 5 tiles.
    Easy,
    /// Four of 5 to 7.
    Medium,
    /// Six of 8 to 10.
    Hard,
}

impl Difficulty {
    /// The sizes that a component may have.
    pub(super) fn tiles(self) -> [usize; 3] {
        match self {
            Self::Easy => [3, 4, 5],
            Self::Medium => [5, 6, 7],
            Self::Hard => [8, 9, 10],
        }
    }

    /// The fewest legal moves that a problem may have.
    pub(super) fn least_moves(self, components: usize) -> usize {
        let in_four_components = match self {
            Self::Easy => 5,
            Self::Medium => 7,
            Self::Hard => 9,
        };
        (in_four_components * components).div_ceil(4)
    }
}

/// The number of components that goes with a difficulty.
pub fn usual_components(difficulty: Difficulty) -> usize {
    match difficulty {
        Difficulty::Easy => 3,
        Difficulty::Medium => 4,
        Difficulty::Hard => 6,
    }
}

/// What to generate.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Decides all random choices.
    pub seed: u64,
    /// The components' values.
    pub kind: Kind,
    /// The components' sizes.
    pub difficulty: Difficulty,
    /// One of [`COMPONENTS`].
    pub components: usize,
    /// At least 1.
    pub winning_moves: usize,
}
