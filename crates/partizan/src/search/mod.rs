//! Finds who wins a sum of positions, without its value.
//!
//! A node of the search is a *sum*: the large independent parts of the position, and one exact
//! value, the *rest*, for all the small ones. A move is made in a part or in the rest. Two sums are
//! the same node if they have the same parts, up to symmetry, and the same rest:
//!
//! ```text
//! . . . . # .                         . . . .
//! . . . . # .    is searched as       . . . .   +   1*
//! . . . . # #                         . . . .
//! . . # # . #                         . . # #
//! # # # # . .
//! ```
//!
//! A ruleset may score positions, which orders the moves, and give margins, which settle some at
//! once. Under misère play the search uses neither values nor margins.

mod alpha_beta;
mod claims;
mod history;
mod moves;
mod proof;
mod rests;
mod root;
mod shared;
mod sums;
mod table;
mod team;
mod worker;

pub(crate) use self::claims::ProofSink;
pub use self::claims::proof_word;
pub(crate) use self::root::Root;
pub use self::shared::Play;
pub(crate) use self::team::{Glance, Team, nimbers};
