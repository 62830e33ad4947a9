//! Hissho's library. The crate `hissho` re-exports it, and documents it as a whole.
//!
//! The command line, the server, the papers and the Python bindings see only what is public here.

mod bounds;
pub mod cgt;
mod checkpoint;
mod cluster;
mod engine_errors;
mod error;
pub mod files;
mod job;
pub mod mastermind;
pub mod operations;
pub mod own;
mod picture;
mod pictures;
pub mod puyo;
mod released;
pub mod shogi;
mod solved;
mod stated_rules;
mod table_check;
mod untrusted;
mod verified;
mod verify;

pub use hissho_check::{PuyoGame, Statement};
pub use hissho_job::Progress;
pub use hissho_text::Encoding;

pub use self::bounds::{Bounds, Quantity};
pub use self::checkpoint::Checkpoint;
pub use self::cluster::Cluster;
pub use self::error::{Error, ErrorKind, Result};
pub use self::job::{Job, Limits, Reservation};
pub use self::picture::Picture;
pub use self::solved::Solved;
pub use self::verified::Verified;
pub use self::verify::{verify, verify_sample};
