//! Who wins single-player Puyo Puyo for a given width, number of colours and lookahead.
//!
//! Both sides play a *safety game*. The player looks for a set of boards under a height cap that
//! it can stay in for ever. The adversary looks for a way to deal that never lets anything
//! vanish, on finite summaries of the board. Whichever is found first is the proof.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod adversary;
mod cycle;
mod field;
mod game;
mod map;
mod method;
mod naming;
mod plan;
mod play;
mod player;
mod portfolio;
mod proof;
mod puzzle;
mod search;
pub mod thesis;

pub use cycle::{Cycle, CycleOptions, Periodic};
pub use field::{Chain, Field, Packed, Step, simulate};
pub use game::Game;
pub use map::{Survey, thesis_loses_from, thesis_wins_to};
pub use plan::{Options, Side};
pub use play::{Match, Unplayable};
pub use portfolio::{Open, solve};
pub use proof::{Claim, Losses, Proof, Verdict};
pub use puzzle::{Puzzle, PuzzleTurn, Solution, Solutions, Unsolved};
