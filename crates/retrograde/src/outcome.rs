//! The outcome of one position, and the counts of a whole game.

use std::fmt;

use hissho_text::counted;
use serde::{Deserialize, Serialize};

/// The result of best play for the player to move. The winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// A win in this many plies, which may be [`ENDLESS`](Self::ENDLESS).
    Win(u32),
    /// A loss in this many plies, which may be [`ENDLESS`](Self::ENDLESS).
    Loss(u32),
    /// Neither player can force a win.
    Draw,
}

impl Outcome {
    /// Stands for the plies of a win or a loss that only shogi's rule on perpetual check decides. The
    /// loser can put off mate for ever, so there is no distance, and [`plies`](Self::plies) gives none.
    /// It occurs only in a variant with `perpetual_check = "loses"`.
    pub const ENDLESS: u32 = u32::MAX;

    /// The player without a move loses, so the parity of the plies tells the winner.
    pub(crate) fn ending_in(plies: u32) -> Self {
        if plies % 2 == 1 { Self::Win(plies) } else { Self::Loss(plies) }
    }

    /// The number of plies to the end, if there is one.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(Self::ENDLESS) | Self::Loss(Self::ENDLESS) | Self::Draw => None,
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
        }
    }

    /// The outcome for the player who moves to a position with this one.
    #[doc(hidden)]
    pub fn before_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies.saturating_add(1)),
            Self::Loss(plies) => Self::Win(plies.saturating_add(1)),
            Self::Draw => Self::Draw,
        }
    }

    /// Lower is better for the player whose outcome it is.
    #[doc(hidden)]
    pub fn rank(self) -> impl Ord {
        match self {
            Self::Win(plies) => (0, plies),
            Self::Draw => (1, 0),
            Self::Loss(plies) => (2, !plies),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win(Self::ENDLESS) => f.write_str("win by the perpetual-check rule"),
            Self::Loss(Self::ENDLESS) => f.write_str("loss by the perpetual-check rule"),
            Self::Win(plies) => write!(f, "win in {}", counted(plies, "ply", "plies")),
            Self::Loss(plies) => write!(f, "loss in {}", counted(plies, "ply", "plies")),
            Self::Draw => f.write_str("draw"),
        }
    }
}

/// How many positions have each outcome.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    /// Positions by plies to the end: losses at even places and wins at odd ones.
    pub decided: Vec<u64>,
    /// Drawn positions.
    pub draws: u64,
    /// The wins that only the rule on perpetual check decides.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub perpetual_wins: u64,
    /// The losses that only that rule decides.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub perpetual_losses: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Census {
    /// All positions.
    pub fn positions(&self) -> u64 {
        let endless = [self.draws, self.perpetual_wins, self.perpetual_losses];
        self.decided.iter().chain(&endless).fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// Positions that the player to move wins.
    pub fn wins(&self) -> u64 {
        self.decided.iter().skip(1).step_by(2).sum::<u64>() + self.perpetual_wins
    }

    /// Positions that the player to move loses.
    pub fn losses(&self) -> u64 {
        self.decided.iter().step_by(2).sum::<u64>() + self.perpetual_losses
    }

    /// The most plies of any position that has a distance.
    pub fn longest(&self) -> u32 {
        self.decided.len().saturating_sub(1) as u32
    }
}
