//! Puzzles (*nazo puyo*): place some given pairs on the real game's field so as to meet a goal.

mod cuts;
mod goal;
mod link;
mod places;
mod rules;
mod search;
mod solution;
mod statement;
mod table;
#[cfg(test)]
mod tests;
mod triggers;

pub use self::search::Unsolved;
pub use self::solution::{PuzzleTurn, Solution, Solutions};
pub use self::statement::Puzzle;
