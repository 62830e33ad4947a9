//! Solves a game whose positions are integers, with no index.
//!
//! The rules put each position in a *layer*, and no move leads to a lower one. A solve makes two passes:
//!
//! 1. Listing goes up the layers. It sorts the positions of each, and writes them to a file.
//! 2. Rating goes down again. It plays each move once more, and looks up what it leads to.
//!
//! So only a layer and those that it leads to are in memory, and no move is stored, but for those
//! that stay within their layer. Only they can repeat a position, and `cycles` solves them.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod cycles;
mod directory;
mod fault;
mod journal;
mod listing;
mod lookup;
mod numbers;
mod rating;
mod rules;
mod runs;
mod samples;
mod search;
mod solve;
mod store;
mod strategy;
mod survey;
mod table;
mod value;

pub use self::fault::{Fault, Stopped};
pub use self::rules::{Expansion, Located, Move, Rules};
pub use self::samples::fingerprint;
pub use self::search::{Decision, search};
pub use self::solve::solve;
pub use self::survey::{Finding, Survey};
pub use self::table::Table;
pub use self::value::Value;
