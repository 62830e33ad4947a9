//! Games whose positions are packed into an integer. They need no index, are solved on all threads, may be larger
//! than memory, and may end in a score.
//!
//! ```
//! use hissho::own::{Outcome, packed};
//!
//! /// Take a square number of counters.
//! struct Squares;
//!
//! impl packed::Game for Squares {
//!     type Position = u64;
//!
//!     fn name(&self) -> String {
//!         "squares from 1000".to_owned()
//!     }
//!
//!     fn start(&self) -> u64 {
//!         1000
//!     }
//!
//!     fn moves(&self, heap: u64, visit: impl FnMut(u64)) {
//!         (1..=heap.isqrt()).map(|side| heap - side * side).for_each(visit);
//!     }
//! }
//!
//! let job = hissho::Job::default();
//! let table = packed::solve(Squares, &job)?;
//! assert_eq!(table.probe(10)?.unwrap().rating.outcome, Outcome::Loss(4));
//!
//! let file = tempfile::NamedTempFile::new()?;
//! table.save(&file)?;
//! assert!(packed::verify(&Squares, &file, &job)?.complete);
//! # Ok::<(), hissho::Error>(())
//! ```

mod adapter;
mod game;
mod search;
mod table;
mod verify;

pub use self::game::{Bits, Game};
pub use self::search::{Decision, search};
pub use self::table::{Finding, Probe, Rating, Stats, Table, solve, solve_resumably};
pub use self::verify::verify;

/// For the Python package, whose compiled rules expand positions on their own.
#[doc(hidden)]
pub mod internal {
    pub use hissho_packed::{Expansion, Move};

    pub use super::adapter::{expand_one, fingerprint};
}
