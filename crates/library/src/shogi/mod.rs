//! Win, loss or draw, with distances, for every position of a small shogi variant.
//! [`ShogiSearch`](crate::operations::ShogiSearch) decides one position of a variant of any size.
//!
//! ```
//! use hissho::{Job, shogi};
//!
//! let job = Job::default();
//! let folder = tempfile::tempdir()?;
//! let variant = shogi::Variant::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")?;
//! shogi::solve(&variant, &job)?.save(folder.path().join("3x3.table"), &job)?;
//!
//! let table = shogi::Table::open(folder.path().join("3x3.table"), &job)?;
//! assert_eq!(table.probe("startpos")?.outcome, shogi::Outcome::Loss(4));
//! # Ok::<(), hissho::Error>(())
//! ```

mod codes;
mod outcome;
mod perpetual_check;
pub(crate) mod position;
mod record_file;
mod review;
mod size;
pub(crate) mod solve;
mod stats;
pub(crate) mod table;
mod usi_engine;
mod variant;

pub use hissho_retrograde::Outcome;
pub use hissho_shogi::Side;

pub use self::codes::{Codes, Winners};
pub use self::position::{Move, Position};
pub use self::record_file::read_record;
pub use self::review::{Review, ReviewedMove};
pub use self::size::{Positions, Size};
pub use self::solve::{Solution, Summary, solve, solve_resumably};
pub use self::stats::{Counts, Finding, Reachable, Stats};
pub use self::table::{Probe, RankedMove, Table};
pub use self::usi_engine::UsiEngine;
pub use self::variant::{PieceKind, Variant};
