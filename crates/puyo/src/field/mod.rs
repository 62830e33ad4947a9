//! Fields of any size, and the chains that run on them.

mod chain;
mod packed;
mod plain;
mod score;
mod url;

pub use self::chain::{Chain, Step, simulate};
pub use self::packed::Packed;
pub use self::plain::Field;
