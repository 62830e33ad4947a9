//! Hissho solves games exactly and proves its answers.
//!
//! ```
//! use hissho::{Job, mastermind};
//!
//! let game = mastermind::Game::new(4, 6)?.without_repeats()?;
//! let strategy = mastermind::solve(&game, &mastermind::Options::default(), &Job::default())?;
//! assert_eq!(strategy.total(), 1446);
//! # Ok::<(), hissho::Error>(())
//! ```
//!
//! | module | question |
//! | --- | --- |
//! | [`cgt`] | the value of a position in a combinatorial game, and arithmetic on values |
//! | [`shogi`] | win, loss or draw for every position of a small shogi variant |
//! | [`puyo`] | who wins single-player Puyo Puyo |
//! | [`mastermind`] | an optimal strategy |
//! | [`reproduce`] | which claims of the five papers hold |
//! | [`own`] | the same questions for a game of your own |
//!
//! [`verify`] checks a saved table, proof or strategy with rules of its own. Every long call takes
//! a [`Job`], which sets its limits, reports its progress and can cancel it.
//!
//! The feature `cli`, on by default, adds the dependencies of the `hissho` program. With `mpi`,
//! that program can solve shogi on a cluster.

// Some private helpers serve only the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod bindings;
pub mod cgt;
mod checkpoint;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod files;
mod job;
pub mod mastermind;
pub mod own;
mod pictures;
pub mod puyo;
pub mod reproduce;
#[cfg(feature = "cli")]
mod results;
#[cfg(feature = "cli")]
mod serve;
pub mod shogi;
#[cfg(feature = "cli")]
mod typed;
mod verify;

pub use checkpoint::Checkpoint;
pub use error::{Error, ErrorKind};
pub use hissho_job::Progress;
pub use hissho_text::Encoding;
pub use job::{Job, Limits};
pub use verify::{Verified, verify, verify_sample};

/// The result of anything that can fail.
pub type Result<T> = std::result::Result<T, Error>;
