//! Who wins single-player Puyo Puyo: can the player keep the board low for ever, whatever is dealt?
//!
//! ```
//! use hissho::{Job, puyo};
//!
//! // Quan's Theorem 4.3.
//! let game = puyo::Game::new(2, 5)?.with_lookahead(1)?;
//! assert_eq!(puyo::solve(&game, &Job::default())?.verdict(), puyo::Verdict::Adversary);
//! # Ok::<(), hissho::Error>(())
//! ```
//!
//! [`PuyoPuzzle`](crate::operations::PuyoPuzzle) solves puzzles on the real game's field.

mod chain;
pub(crate) mod cycle;
pub(crate) mod map;
pub(crate) mod map_table;
mod play;
mod proofs;
pub(crate) mod solve;
pub mod thesis;

pub use hissho_puyo::{
    Chain, CycleOptions, Options, PuzzleTurn, Side, Solution, Solutions, Step, Verdict,
};

pub use self::chain::{chain, real_chain};
pub use self::cycle::{Cycle, Turn, cycle};
pub use self::map::{MapOptions, map};
pub use self::map_table::{Map, MapCell, MapRow};
pub use self::play::Match;
pub use self::solve::{Game, Proof, attempt, solve};
pub use crate::pictures::puyo::{Panel, draw_panels};
pub use crate::released::{Decision, decide};
