//! Proofs about one-player Puyo Puyo, of four kinds:
//!
//! - [`player`]: the player can keep the board low, whatever pairs are dealt.
//! - [`cycle`]: the player can keep it low against one periodic sequence of pairs.
//! - [`adversary`]: the pairs can be dealt so that nothing ever vanishes.
//! - [`puzzle`]: some placements solve a puzzle, on the real game's field.
//!
//! The first two play on a real [`board`], and may show by [`lost`] positions that a lower height is
//! not enough. The third plays on a [`summary`] of the board.
//! `docs/formats.md` describes their files.

pub(crate) mod adversary;
mod board;
pub(crate) mod cycle;
mod lost;
pub(crate) mod player;
mod position;
pub(crate) mod puzzle;
mod renaming;
mod rules;
mod sinks;
mod summary;
mod summary_text;
