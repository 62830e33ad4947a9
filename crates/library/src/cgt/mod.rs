//! The values of short combinatorial games: positions of the built-in rulesets, and arithmetic.
//!
//! ```
//! use hissho::Job;
//! use hissho::cgt::{Position, Value};
//!
//! let half = Position::new("tiles", "LoRL")?.value(&Job::default())?;
//! let sum = half + "{1|0} + ^*".parse::<Value>()?;
//! assert_eq!(sum.to_string(), "{3/2^*|1/2^*}");
//! # Ok::<(), hissho::Error>(())
//! ```
//!
//! A [`Value`] stands alone. A [`Session`] is the calculator: it keeps variables and all that it
//! has worked out, which makes many related questions quicker.

mod analysis;
pub(crate) mod census;
pub(crate) mod family;
pub(crate) mod heaps;
mod latex;
pub(crate) mod notation;
mod operators;
pub(crate) mod position;
pub mod problems;
mod ranking;
pub(crate) mod session;
mod survey;
mod symbol;
mod table;
pub(crate) mod tally;
pub(crate) mod universal;
pub(crate) mod value;

pub use hissho_values::{Outcome, Player};

pub use self::analysis::{Analysis, Move, Moves};
pub use self::census::{Census, CensusOptions, Count, Hot, Witness};
pub use self::heaps::{Coverage, Genus, HeapMove, Heaps, NimValues, RareHeaps};
pub use self::notation::Notation;
pub use self::position::{Layout, LegalMove, Position, Ruleset, rulesets};
pub use self::ranking::{Ranked, Ranking};
pub use self::session::{Evaluation, Function, Session, WinningMove, functions};
pub use self::symbol::{Shape, Symbol};
pub use self::table::{ValueRow, ValueTable};
pub use self::universal::{Construction, Difference, Play, first_difference, reduce};
pub use self::value::{Corner, Thermograph, Value};
pub use crate::pictures::sheet::sheet;
