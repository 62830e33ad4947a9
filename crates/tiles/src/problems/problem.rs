//! A problem with its solution.

use hissho_values::Player;

use super::game::Game;
use super::settings::Kind;

/// A position in which the player to move can win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The ruleset.
    pub game: Game,
    /// The whole board.
    pub position: String,
    /// Who is to move.
    pub player: Player,
    /// How many moves they have.
    pub legal_moves: usize,
    /// The components; none if the board is connected.
    pub parts: Vec<Part>,
    /// The whole board's value, if its text is short.
    pub total: Option<String>,
    /// Every winning move.
    pub winning_moves: Vec<WinningMove>,
}

/// One component of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// The square of its first token on the whole board, or else its first square.
    pub token: String,
    /// The board of this component alone.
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
    /// `None` if a search has found it.
    pub reason: Option<Reason>,
}

/// What a winning move does to the values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The place of its component.
    pub part: usize,
    /// That component's value afterwards.
    pub value: String,
    /// The whole board's value afterwards, if its text is short.
    pub total: Option<String>,
}
