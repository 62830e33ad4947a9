//! Who wins single-player Puyo Puyo for a given width, number of colours and lookahead.
//!
//! Both sides play a *safety game*. The player looks for a set of boards under a height cap that
//! it can stay in for ever. The adversary looks for a way to deal that never lets anything
//! vanish, on finite summaries of the board. Whichever is found first is the proof.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod adversary;
mod field;
mod game;
mod planes;
mod player;
mod policy;
mod portfolio;
mod proof;
mod search;
mod states;
mod summary;
mod summary_key;

pub use field::{Chain, Field};
pub use game::Game;
pub use portfolio::{Open, solve};
pub use proof::{Proof, Verdict};
