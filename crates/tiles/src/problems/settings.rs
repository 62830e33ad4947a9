//! What kind of problem is wanted.

use std::ops::RangeInclusive;

use hissho_values::Portable;
use serde::{Deserialize, Serialize};

use super::game::Game;

/// The moves that the splitting search looks at, unless it is told.
pub const USUAL_EFFORT: u32 = 1_000_000;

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
    /// Numbers, switches, infinitesimals and nimbers, in shares as equal as can be.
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
    /// Four components of 5 to 7 tiles.
    Medium,
    /// Six components of 8 to 10 tiles.
    Hard,
    /// Six or more large components, chosen to defeat the splitting search.
    Large,
    /// Four or more components that the universal construction has built for given values, chosen
    /// to defeat the splitting search.
    Built,
    /// One connected board, chosen to defeat the splitting search.
    Connected,
}

impl Difficulty {
    /// Whether its problems are selected for defeating the splitting search.
    pub fn resists_splitting(self) -> bool {
        matches!(self, Self::Large | Self::Built | Self::Connected)
    }

    /// The sizes that a small component may have.
    pub(super) fn tiles(self) -> [usize; 3] {
        match self {
            Self::Easy => [3, 4, 5],
            Self::Medium => [5, 6, 7],
            Self::Hard | Self::Large | Self::Built | Self::Connected => [8, 9, 10],
        }
    }

    /// The fewest legal moves that a problem may have.
    pub(super) fn least_moves(self, components: usize) -> usize {
        let in_four_components = match self {
            Self::Easy => 5,
            Self::Medium => 7,
            Self::Hard | Self::Large | Self::Built | Self::Connected => 9,
        };
        (in_four_components * components).div_ceil(4)
    }
}

/// The number of components that goes with a difficulty.
pub(super) fn usual_components(difficulty: Difficulty) -> usize {
    match difficulty {
        Difficulty::Easy => 3,
        Difficulty::Medium | Difficulty::Built => 4,
        Difficulty::Hard | Difficulty::Large => 6,
        Difficulty::Connected => 1,
    }
}

/// What to generate.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// Turning Tiles, unless the difficulty is `Large` or `Connected`.
    pub game: Game,
    /// Decides all random choices.
    pub seed: u64,
    /// The components' values.
    pub kind: Kind,
    /// The components' sizes.
    pub difficulty: Difficulty,
    /// One of [`COMPONENTS`], or as many as go with the difficulty.
    pub components: Option<usize>,
    /// The effort of the splitting search that is to be defeated.
    pub effort: u32,
    /// The values for which parts are built, if not those of the kind.
    pub values: &'a [&'a Portable],
    /// How many of the moves win: at least 1.
    pub winning_moves: usize,
}
