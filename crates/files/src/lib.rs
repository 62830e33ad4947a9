//! Files that last: safe writes, checkpoints, and the checksummed frame of text proofs.
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod checkpoint;
mod destination;
mod document;
mod frame;
mod safe_file;
mod stream;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use destination::Destination;
pub use document::{Document, DocumentWriter};
pub use frame::{DocumentError, Fields, Title};
pub use safe_file::SafeFile;
pub use stream::{DocumentStream, LONGEST_LINE, Row};
