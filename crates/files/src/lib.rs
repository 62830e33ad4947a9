//! Files that last: safe writes, checkpoints, and the checksummed frame of text proofs.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod checkpoint;
mod destination;
mod document;
mod safe_file;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use destination::Destination;
pub use document::{Document, DocumentError, DocumentWriter};
pub use safe_file::SafeFile;
