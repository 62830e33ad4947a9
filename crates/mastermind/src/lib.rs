//! Optimal Mastermind strategies, by branch and bound over the sets of secrets that remain.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod answers;
mod assist;
mod export;
mod game;
mod heuristic;
mod ratings;
mod scorer;
mod search;
mod solve;
mod strategy;
mod symmetry;
mod tabulated;
mod tree;

pub use assist::{Advice, assist, with_letters_of};
pub use export::Step;
pub use game::letters::{Letters, symbols};
pub use game::score::{pattern, score};
pub use game::word_list::{WordList, read_words};
pub use game::{Definition, Game};
pub use heuristic::{Heuristic, follow};
pub use solve::{Failure, Known, Objective, Options, solve, solve_from, work};
pub use strategy::Strategy;
pub use symmetry::classes;
pub use tabulated::{Plan, Tabulated, Unfinished};

/// A guess's place in dictionary order, in a game small enough to solve.
type CodeId = u16;
