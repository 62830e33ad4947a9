//! Requests that only the explorer makes. Its page knows no rules, so it has even its input read here.

mod cgt_position;
mod own_probe;
mod shogi_position;
mod word_list;

pub use self::cgt_position::CgtPosition;
pub use self::own_probe::{OwnPosition, OwnProbe, OwnTable};
pub use self::shogi_position::ShogiPosition;
pub use self::word_list::MastermindWords;
