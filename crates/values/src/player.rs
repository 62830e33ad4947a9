use std::ops::{Index, IndexMut, Not};

use crate::dyadic::Dyadic;

/// One of the two players. Left likes positive values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Blue, or black.
    Left,
    /// Red, or white.
    Right,
}

impl Player {
    /// Left, then Right: the order of every pair that is indexed by player.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// `number` as this player sees it, so that more is better. Doing it twice changes nothing.
    #[inline]
    pub(crate) fn view(self, number: Dyadic) -> Dyadic {
        if self == Self::Left { number } else { -number }
    }
}

/// Left's entry of a pair is the first, and Right's the second.
impl<T> Index<Player> for [T; 2] {
    type Output = T;
    #[inline(always)]
    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

impl std::fmt::Display for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Left => "Left",
            Self::Right => "Right",
        })
    }
}

impl Not for Player {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
