//! One request and one answer for each thing that Hissho can be asked. The command line, the server
//! and Python all go through these, so they share their defaults and their results.
//!
//! ```
//! use hissho::Job;
//! use hissho::operations::{CgtFind, Operation};
//!
//! let mut request = CgtFind::default();
//! request.value = "Tiny(2)".to_owned();
//! assert_eq!(request.run(&Job::default())?.tiles, 7);
//! # Ok::<(), hissho::Error>(())
//! ```
//!
//! A request is named after its command, and has a field for each argument. Its answer serialises
//! as `--json` prints it.

mod cgt;
mod endpoint;
mod explorer;
mod fields;
mod file_name;
mod mastermind;
mod operation;
mod puyo;
mod registry;
mod resuming;
#[cfg(feature = "schema")]
mod schema;
mod seconds;
mod service;
mod shogi;
mod verify;
mod workspace;

pub use self::cgt::*;
pub use self::endpoint::Endpoint;
#[doc(hidden)]
pub use self::explorer::*;
pub use self::file_name::FileName;
pub use self::mastermind::*;
pub use self::operation::Operation;
pub use self::puyo::*;
pub use self::registry::ENDPOINTS;
#[cfg(feature = "schema")]
pub use self::registry::schema;
pub use self::resuming::Resuming;
#[cfg(feature = "schema")]
pub use self::schema::Schema;
#[doc(hidden)]
pub use self::service::OfferedTable;
pub use self::service::Service;
pub use self::shogi::*;
pub use self::verify::{Verification, Verify};
pub use self::workspace::Workspace;
