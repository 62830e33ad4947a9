//! The values of positions in partizan games: a `Ruleset` gives the moves, and an `Evaluator`
//! does the rest. The built-in games are played on grids and found by name with [`Board::parse`].
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod analysis;
mod board;
mod board_game;
mod cells;
mod evaluator;
mod grid;
mod listed;
mod lone_token;
mod rulesets;
mod table;

pub use analysis::{Analysis, Choice, Rank, rank};
pub use board::{Board, Tables};
pub use board_game::Look;
pub use listed::{Listed, Listing};
pub use rulesets::names;
