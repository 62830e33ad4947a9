//! The operations on Puyo Puyo.

mod chain;
mod cycle;
mod map;
mod play;
mod puzzle;
mod setup;
mod solve;
mod thesis;

pub use self::chain::PuyoChain;
pub use self::cycle::{CycleAnswer, PuyoCycle};
pub use self::map::{MapRowAnswer, PuyoMap, PuyoMapRow};
pub use self::play::{MatchState, PuyoPlay};
pub use self::puzzle::PuyoPuzzle;
pub use self::setup::PuyoSetup;
pub use self::solve::{PuyoSolve, Winner};
pub use self::thesis::{
    FieldLeft, SparePuyos, ThesisAdversary, ThesisChains, ThesisLeaving, ThesisMirrored,
    ThesisSymmetric, ThesisThreats,
};
