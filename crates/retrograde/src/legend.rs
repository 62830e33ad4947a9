//! What a table with the rule on perpetual check says of the positions that mate does not decide.
//!
//! A result is not enough for those: a winner must make progress, and a player who holds a draw must
//! not check for ever. So each has a [`Standing`], which `docs/perpetual-check.md` defines. The header
//! lists the standings that occur, and their codes follow those of the distances.

use serde::{Deserialize, Serialize};

use crate::table_error::{TableError, damaged};
use crate::{Census, Outcome, block};

/// The result of a position in which neither player can force mate, and how to keep to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Row", into = "Row")]
pub enum Standing {
    /// The player to move wins.
    Win(Countdown),
    /// The player to move loses.
    Loss(Countdown),
    /// Neither player wins.
    Draw(Witness),
}

/// How near a winner is to leaving the loser nothing but checks. The lesser is the nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Countdown {
    /// The quiet moves that the loser can still make, the last move included.
    pub quiet_moves: u32,
    /// The checks that the winner may need before a quiet move, the last move included.
    pub checks: u32,
}

/// How many checks each player may need before a quiet move, to hold a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Witness {
    /// The checks of the player to move.
    pub movers: u32,
    /// The checks of the other player, the last move included.
    pub opponents: u32,
}

/// A standing as the header has it.
#[derive(Serialize, Deserialize)]
struct Row(Verdict, u32, u32);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Win,
    Loss,
    Draw,
}

impl From<Standing> for Row {
    fn from(standing: Standing) -> Self {
        match standing {
            Standing::Win(left) => Self(Verdict::Win, left.quiet_moves, left.checks),
            Standing::Loss(left) => Self(Verdict::Loss, left.quiet_moves, left.checks),
            Standing::Draw(witness) => Self(Verdict::Draw, witness.movers, witness.opponents),
        }
    }
}

impl From<Row> for Standing {
    fn from(row: Row) -> Self {
        match row {
            Row(Verdict::Win, quiet_moves, checks) => Self::Win(Countdown { quiet_moves, checks }),
            Row(Verdict::Loss, quiet_moves, checks) => {
                Self::Loss(Countdown { quiet_moves, checks })
            }
            Row(Verdict::Draw, movers, opponents) => Self::Draw(Witness { movers, opponents }),
        }
    }
}

/// All that a table says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// A distance, or a draw where all endless play is drawn.
    Plain(Outcome),
    /// The game need not end, and the rule on perpetual check applies.
    Endless(Standing),
}

impl Value {
    /// The result, with the distance if there is one.
    #[inline]
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Plain(outcome) => outcome,
            Self::Endless(Standing::Win(_)) => Outcome::Win(Outcome::ENDLESS),
            Self::Endless(Standing::Loss(_)) => Outcome::Loss(Outcome::ENDLESS),
            Self::Endless(Standing::Draw(_)) => Outcome::Draw,
        }
    }

    /// Lower is better for the player who moves to a position with this value. Always to make a best
    /// move wins every win and holds every draw.
    pub fn rank_of_move(self) -> impl Ord {
        let among_equal_outcomes = match self {
            Self::Plain(_) => (0, 0),
            Self::Endless(Standing::Loss(left)) => (left.quiet_moves, left.checks),
            Self::Endless(Standing::Win(left)) => (!left.quiet_moves, !left.checks),
            Self::Endless(Standing::Draw(witness)) => (witness.opponents, 0),
        };
        (self.outcome().before_move().rank(), among_equal_outcomes)
    }
}

/// What the codes of one table stand for.
#[derive(Clone, Debug)]
pub struct Legend {
    /// The code after that of the longest distance.
    pub(crate) first_code: u32,
    /// `None` where all endless play is drawn.
    pub(crate) standings: Option<Vec<Standing>>,
}

impl Legend {
    pub(crate) fn new(census: &Census, standings: Option<Vec<Standing>>) -> Self {
        Self { first_code: census.decided.len() as u32 + 1, standings }
    }

    /// The standing of each code after those of the distances, if perpetual check loses.
    pub fn standings(&self) -> Option<&[Standing]> {
        self.standings.as_deref()
    }

    /// What a code stands for.
    #[inline]
    pub(crate) fn value(&self, code: u32) -> Result<Value, TableError> {
        match &self.standings {
            Some(standings) if code == 0 || code >= self.first_code => {
                let standing = standings.get(code.wrapping_sub(self.first_code) as usize);
                standing.copied().map(Value::Endless).ok_or_else(unlisted)
            }
            _ => Ok(Value::Plain(block::outcome_of(code))),
        }
    }
}

#[cold]
fn unlisted() -> TableError {
    damaged("it has a code that its header does not list")
}
