//! Next-move problems: several small boards side by side, with few winning moves among many.

mod component;
mod field;
mod generator;
mod names;
mod players;
mod random;
mod reply;
mod wording;

use std::ops::RangeInclusive;

use hissho_values::Player;
use serde::{Deserialize, Serialize};

pub use self::field::Field;
pub use self::generator::generate;
pub use self::players::Baseline;
pub use self::reply::read_move;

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
    const PURE: [Self; 4] = [Self::Numbers, Self::Switches, Self::Infinitesimals, Self::Nimbers];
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
    fn tiles(self) -> [usize; 3] {
        [[3, 4, 5], [5, 6, 7], [8, 9, 10]][self as usize]
    }

    fn least_moves(self, components: usize) -> usize {
        ([5, 7, 9][self as usize] * components).div_ceil(4)
    }
}

/// The number of components that goes with a difficulty.
pub fn usual_components(difficulty: Difficulty) -> usize {
    [3, 4, 6][difficulty as usize]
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

/// A position in which the player to move can win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The whole board.
    pub position: String,
    /// Who is to move.
    pub player: Player,
    /// How many moves they have.
    pub legal_moves: usize,
    /// The components.
    pub parts: Vec<Part>,
    /// The whole board's value, if its text is short.
    pub total: Option<String>,
    /// Every winning move.
    pub winning_moves: Vec<WinningMove>,
}

/// One component of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// The square of its token on the whole board.
    pub token: String,
    /// It alone.
    pub position: String,
    /// The kind of its value.
    pub kind: Kind,
    /// Its value.
    pub value: String,
}

/// A winning move, and why it wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinningMove {
    /// As in `b2-d2`.
    pub name: String,
    /// The place of its component.
    pub part: usize,
    /// That component's value afterwards.
    pub value: String,
    /// The whole board's value afterwards, if its text is short.
    pub total: Option<String>,
}
