//! What every engine shares: a [`Job`] that limits, reports and cancels work, safe file
//! writes, checkpoints, the frame of text proofs, and text as people type and save it.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod board_text;
mod checkpoint;
mod document;
mod input_error;
mod job;
mod memory;
mod prefetch;
mod safe_file;
pub mod text;
mod widely;

pub use board_text::{BoardText, Cell, MOST_CELLS};
pub use checkpoint::{Checkpoint, CheckpointError};
pub use document::{Document, DocumentError, DocumentWriter};
pub use input_error::{Fault, InputError, Place};
pub use job::{Job, Limits, Progress, Stop};
pub use memory::Reservation;
pub use prefetch::prefetch;
pub use safe_file::SafeFile;
pub use widely::widely;
