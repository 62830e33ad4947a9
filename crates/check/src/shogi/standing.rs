//! The values of positions that mate does not decide, where perpetual check loses.
//!
//! A move is *quiet* if it gives no check. Each value has two counts, which must follow from those
//! after each move just as a distance does. `docs/perpetual-check.md` proves that the results are then
//! right: the counts cannot fall for ever, and so bound how long either player can do what must end.

/// A result for the player to move, with the counts that prove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The opponent must check for ever, or be mated.
    Win(Countdown),
    /// The player to move must.
    Loss(Countdown),
    /// Neither must. Each count is the checks that a player may need before a quiet move.
    Draw {
        /// The checks of the player to move.
        movers: u32,
        /// The checks of the opponent, whose last move is included.
        opponents: u32,
    },
}

/// The counts of a win or a loss. The winner prefers the lesser, by the first count and then the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Countdown {
    /// The quiet moves that the loser can still make, the last move included.
    pub quiet_moves: u32,
    /// The checks that the winner may need before a quiet move, the last move included.
    pub checks: u32,
}

impl Standing {
    /// The same counts as the player sees them who moves to the position.
    pub(super) fn before_move(self) -> Self {
        match self {
            Self::Win(countdown) => Self::Loss(countdown),
            Self::Loss(countdown) => Self::Win(countdown),
            Self::Draw { movers, opponents } => Self::Draw { movers: opponents, opponents: movers },
        }
    }

    /// What a player makes of having both moves. Of two draws, the player's own count is that of the
    /// move that is chosen to hold the draw, and the opponent must be ready for either.
    pub(super) fn better(self, other: Self) -> Self {
        match (self, other) {
            (Self::Win(one), Self::Win(another)) => Self::Win(one.min(another)),
            (Self::Win(countdown), _) | (_, Self::Win(countdown)) => Self::Win(countdown),
            (Self::Draw { movers, opponents }, Self::Draw { movers: own, opponents: others }) => {
                Self::Draw { movers: movers.min(own), opponents: opponents.max(others) }
            }
            (draw @ Self::Draw { .. }, _) | (_, draw @ Self::Draw { .. }) => draw,
            (Self::Loss(one), Self::Loss(another)) => Self::Loss(one.max(another)),
        }
    }

    /// The standing of a position whose moves give this one, once the last move is counted in. That was
    /// a check if the player to move `is_in_check`. `None` if a count overflows.
    pub(super) fn with_last_move(self, is_in_check: bool) -> Option<Self> {
        Some(match self {
            Self::Win(_) if is_in_check => self,
            Self::Win(left) => {
                Self::Win(Countdown { quiet_moves: left.quiet_moves.checked_add(1)?, checks: 0 })
            }
            Self::Loss(left) if is_in_check => {
                Self::Loss(Countdown { checks: left.checks.checked_add(1)?, ..left })
            }
            Self::Loss(left) => Self::Loss(Countdown { checks: 0, ..left }),
            // A check that answers a check is free, as both players may check for ever.
            Self::Draw { movers, opponents } if is_in_check => Self::Draw {
                movers: movers.saturating_sub(1),
                opponents: opponents.checked_add(1)?,
            },
            Self::Draw { movers, .. } => Self::Draw { movers, opponents: 0 },
        })
    }
}
