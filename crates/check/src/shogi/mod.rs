//! A shogi table, seen only as an untrusted function from positions to values.
//!
//! The checker lists every legal position itself, and tests three things:
//!
//! 1. A probe lists exactly the legal moves.
//! 2. In an *ending*, where the game is over or the king can be taken, a probe gives the value that
//!    the rules give. No table stores these positions.
//! 3. In any other position, the stored value follows from the values after each move, and a probe
//!    gives the stored value.
//!
//! A win in `n` plies then has a move to a loss in `n - 1`, and all moves from a loss in `n` lead to
//! wins in less than `n`. So by induction every win and loss is real and exact, and a position that
//! is really won or lost cannot pass as a draw.
//!
//! The proof of a single position is checked by `win`, with the same rules.

mod check;
mod listing;
mod moves;
mod notation;
mod piece;
mod position;
mod rules;
mod table;
mod value;
pub(crate) mod win;

pub use self::check::{check, check_sample};
pub use self::moves::Moves;
pub use self::rules::Rules;
pub use self::table::{Listed, Table};
pub use self::value::{Counts, Value};
