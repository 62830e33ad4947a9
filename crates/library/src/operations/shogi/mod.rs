//! The operations on small shogi.

mod codes;
mod first_moves;
mod perft;
mod probe;
mod review;
mod search;
mod size;
mod solve;
mod sources;
mod stats;

pub use self::codes::ShogiCodes;
pub use self::first_moves::{LegalMoves, ShogiFirstMoves};
pub use self::perft::{Nodes, ShogiPerft};
pub use self::probe::{ProbeAnswer, ShogiProbe};
pub use self::review::ShogiReview;
pub use self::search::{SearchAnswer, SearchResult, ShogiSearch};
pub use self::size::{ShogiSize, SizeAnswer};
pub use self::solve::{ShogiSolve, SolveAnswer};
pub use self::sources::VariantSource;
pub use self::stats::{LongestWins, ShogiStats, StatsAnswer};
