//! Text as people type and save it, and the errors that point into it.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod board_text;
mod encoding;
mod input_error;
pub mod options;
mod prose;
mod typing;

pub use board_text::{BoardText, Cell, MOST_CELLS};
pub use encoding::Encoding;
pub use input_error::{Fault, InputError, Place};
pub use prose::{counted, grouped};
pub use typing::{lowered, to_narrow};
