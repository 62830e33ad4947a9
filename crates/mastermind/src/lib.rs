//! Optimal Mastermind strategies, by branch and bound over the sets of secrets that remain.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod answers;
mod bounds;
mod cache;
mod codes;
mod ratings;
mod score;
mod search;
mod solve;
mod strategy;
mod symmetry;

pub use codes::Game;
pub use score::score;
pub use solve::{Failure, Known, Objective, Options, solve};
pub use strategy::Strategy;
pub use symmetry::classes;

/// A code's place in dictionary order, in a game small enough to solve.
type CodeId = u16;
