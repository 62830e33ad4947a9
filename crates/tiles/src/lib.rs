//! What makes Turning Tiles universal, and what that is good for: a board for any value, the
//! reductions to other games, the smallest boards, and problems with known answers.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

pub mod census;
mod construction;
mod konane;
mod letters;
pub mod problems;
mod reduction;

pub use construction::{Blueprint, Size};
pub use konane::konane_board;
pub use reduction::{Difference, Target, first_difference, reduce};
