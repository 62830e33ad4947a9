//! Bounds on a game in whole moves, which settle a sum without a search.

use std::ops::Add;

/// How many free moves a player can give the opponent in a game, and still be sure to win it. A
/// negative margin is the number of free moves that the player needs.
///
/// Left's margins in `{3|1}` are 3 when she starts, and 0 when Right does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Margins {
    /// When the player starts.
    pub(crate) first: i64,
    /// When the opponent starts.
    pub(crate) second: i64,
}

/// In a sum, a player starts in one game, and answers the opponent in whichever game they choose.
impl Add for Margins {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            first: (self.first + other.second).max(self.second + other.first),
            second: self.second + other.second,
        }
    }
}
