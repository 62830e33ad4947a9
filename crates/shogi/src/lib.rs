//! Small shogi variants: their [`Rules`], a [`Position`] with plain moves, the index through
//! which the retrograde solver fills a [`Tablebase`], and a [`Search`] from one position.
//!
//! ```
//! use hissho_shogi::{Position, Rules};
//!
//! let rules = Rules::parse("start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0")?;
//! let position = Position::parse(&rules, "startpos moves 2c2b")?;
//! assert_eq!(position.sfen(&rules), "1sk/1S1/K2 w - 1");
//! let moves: Vec<String> = position.moves(&rules).iter().map(|(played, _)| played.usi(&rules)).collect();
//! assert_eq!(moves, ["2a2b", "1a1b"]);
//! # Ok::<(), hissho_text::InputError>(())
//! ```
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod board;
mod codes;
mod diagram;
mod ending;
mod fairy;
mod fen;
mod index;
mod lishogi;
mod moves;
mod position;
mod reach;
mod record;
mod rules;
mod search;
mod sfen;
mod size;
mod solved;
mod tablebase;
mod typed_move;
mod usi;
mod validation;
mod variant_file;

pub use board::{Piece, Side, Square};
pub use codes::Codes;
pub use diagram::Look;
pub use ending::perpetual_checker;
pub use index::{Reachable, Survey};
pub use moves::{Move, Promotion, perft};
pub use position::Position;
pub use record::Record;
pub use rules::Rules;
pub use search::{Decided, Goal, Search, Settled};
pub use size::Size;
pub use solved::Solved;
pub use tablebase::{KingsLookup, ListedMoves, Lookup, Tablebase};
pub use variant_file::BUILT_IN;
