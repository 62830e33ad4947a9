//! A shogi table, seen only as an untrusted function from positions to values.
//!
//! The checker lists every legal position itself. In an *ending*, the game is over or the king can be
//! taken, and the rules give the value. A table stores the value of every other position, and that
//! must follow from the values after each move.
//!
//! A win in `n` plies then has a move to a loss in `n - 1`, and all moves from a loss in `n` lead to
//! wins in less than `n`. So by induction every win and loss is real and exact, and a position that
//! is really won or lost cannot pass as a draw.
//!
//! | file | job |
//! | --- | --- |
//! | `rules`, `piece`, `position`, `moves`, `listing` | the game |
//! | `plain` | that test, one position at a time |
//! | `fast` | the same test, one row of positions at a time |
//! | `standing` | what takes the place of a draw, where perpetual check loses |
//! | `probes` | what a user is told of a position, beside what the rules say |
//! | `sample` | the plain test at positions drawn at random |
//! | `kings`, `tally`, `ledger`, `receipt` | dividing the work, and seeing that all of it was done |
//! | `win`, `notation` | the proof of a single position |

mod fast;
mod kings;
mod ledger;
mod listing;
mod moves;
mod notation;
mod piece;
mod plain;
mod position;
mod probes;
mod receipt;
mod rules;
mod sample;
mod standing;
mod table;
mod tally;
mod value;
pub(crate) mod win;

pub use self::fast::check_fast;
pub use self::kings::{Kings, Part};
pub use self::ledger::Ledger;
pub use self::moves::Moves;
pub use self::plain::check_plain;
pub use self::receipt::{Receipt, check_receipts};
pub use self::rules::Rules;
pub use self::sample::check_sample;
pub use self::standing::{Countdown, Standing};
pub use self::table::{Listed, Slice, Slices, Table};
pub use self::value::{Counts, Value};

#[cfg(test)]
mod tests;
