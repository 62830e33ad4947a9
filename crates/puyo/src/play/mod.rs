//! A game on a real field against one of the thesis's adversaries or a proof.

mod error;
mod session;
mod table;

pub use self::error::Unplayable;
pub use self::session::Match;
