//! The two players, and the two ways in which a game can end.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    Left,
    Right,
}

impl Player {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(super) fn opponent(self) -> Self {
        self.pick(Self::Right, Self::Left)
    }

    /// Whichever of two things is this player's.
    pub(super) fn pick<T>(self, lefts: T, rights: T) -> T {
        match self {
            Self::Left => lefts,
            Self::Right => rights,
        }
    }

    /// The player's letter in the rulesets that have stones or amazons.
    pub(super) fn stone(self) -> u8 {
        self.pick(b'x', b'o')
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("Left", "Right"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Play {
    /// A player who cannot move loses.
    Normal,
    /// A player who cannot move wins.
    Misere,
}
