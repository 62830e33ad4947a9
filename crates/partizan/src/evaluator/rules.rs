//! What the evaluator needs to know of a game.

use std::ops::Neg;

use hissho_job::Stop;
use hissho_values::Player;

use crate::table::Key;

/// What a visitor returns. It fails when the job has reached a limit, and the listing must then end
/// at once: on a huge board, going on could take hours.
pub(crate) type Visit = Result<(), Stop>;

/// Whether a part counts as it is or negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    /// With the players' roles exchanged.
    Minus,
}

impl Sign {
    /// Who has the role of `player` in a part with this sign.
    #[inline]
    pub(crate) fn role_of(self, player: Player) -> Player {
        match self {
            Self::Plus => player,
            Self::Minus => !player,
        }
    }
}

impl Neg for Sign {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        match self {
            Self::Plus => Self::Minus,
            Self::Minus => Self::Plus,
        }
    }
}

/// A game under normal play in which no position can recur.
pub(crate) trait Rules: Sync {
    /// A position, without whose turn it is.
    type Position: Key;

    /// Whether to evaluate only the options that a search shows to matter. That pays where
    /// positions seldom split and values stay simple. The value is the same either way.
    const IS_SEARCHED: bool = false;

    /// Visits each position to which `player` can move.
    fn moves(
        &self,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Position) -> Visit,
    ) -> Visit;

    /// Visits positions whose signed values, with the returned integer, add up to that of
    /// `position`. Splitting, dropping what is dead and choosing one of several symmetric forms all
    /// make evaluation faster.
    fn parts(
        &self,
        position: Self::Position,
        visit: impl FnMut(Self::Position, Sign) -> Visit,
    ) -> Result<i64, Stop>;

    /// Roughly how many moves `player` has, if there is a faster way than to list them. It only
    /// orders the search.
    fn mobility(&self, _position: &Self::Position, _player: Player) -> Option<u32> {
        None
    }
}
