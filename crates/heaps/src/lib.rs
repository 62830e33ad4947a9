//! Take-and-break games: a move takes tokens from one heap, and may break the rest into parts.
//!
//! ```
//! use hissho_heaps::{Code, Sequence};
//!
//! let mut kayles = Sequence::new("0.77".parse::<Code>()?, &Default::default());
//! kayles.extend(None, None, &Default::default())?;
//! assert_eq!(kayles.period().map(|period| period.length), Some(12));
//! assert_eq!(kayles.value(1_000_000), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod code;
mod general;
mod genus;
mod misere;
mod moves;
mod notation;
mod octal;
mod period;
mod proof;
mod sequence;
mod sums;
mod value_set;

pub use code::Code;
pub use genus::Genus;
pub use misere::Misere;
pub use notation::parse_heaps;
pub use octal::SparseSpace;
pub use period::Period;
pub use proof::write_proof;
pub use sequence::Sequence;
pub use sums::{Move, WinningMoves, winning_moves};
