//! Small shogi variants: their [`Rules`], a [`Position`] with plain moves, and the index through
//! which the retrograde solver fills a [`Tablebase`].
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod board;
mod codes;
mod diagram;
mod index;
mod moves;
mod position;
mod reach;
mod rules;
mod sfen;
mod size;
mod solved;
mod tablebase;
mod usi;
mod variant_file;

pub use board::{Piece, Side, Square};
pub use codes::Codes;
pub use diagram::Look;
pub use index::{Reachable, Survey};
pub use moves::{Move, perft};
pub use position::Position;
pub use rules::Rules;
pub use size::Size;
pub use solved::Solved;
pub use tablebase::{ListedMoves, LoadedTablebase, Tablebase};
pub use variant_file::BUILT_IN;
