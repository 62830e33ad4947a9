//! Optimal Mastermind strategies, by branch and bound over the sets of secrets that remain.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod answers;
mod assist;
mod bounds;
mod export;
mod failure;
mod game;
mod heuristic;
mod ids;
mod objective;
mod openers;
mod options;
mod own_strategy;
mod partition;
#[cfg(test)]
mod planted;
mod prepared;
mod proof;
mod ratings;
mod scorer;
mod search;
mod solve;
mod strategy;
mod strategy_file;
mod symmetry;
mod tabulated;
mod tree;
mod weights;

pub use assist::{Advice, Turn, assist, review, with_letters_of};
pub use export::Step;
pub use failure::{Failure, Known};
pub use game::letters::{Letters, symbols};
pub use game::score::{pattern, score};
pub use game::word_list::{WordList, read_words};
pub use game::{Definition, Game};
pub use heuristic::{Heuristic, follow};
pub use objective::Objective;
pub use openers::{Opener, Ranking, check_ranking, openers};
pub use options::Options;
pub use own_strategy::OwnLine;
pub use proof::{ProofError, write_proof};
pub use solve::{solve, solve_from, work};
pub use strategy::Strategy;
pub use strategy_file::write_own_strategy;
pub use symmetry::classes;
pub use tabulated::{Names, NoSymmetry, Plan, Solution, Tabulated, Unfinished};
