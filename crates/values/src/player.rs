use std::ops::Not;

use crate::Dyadic;

/// One of the two players. Left likes positive values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
