//! Fields of any size, and the chains that run on them.

mod chain;
pub(crate) mod packed;
pub(crate) mod plain;
mod score;
pub(crate) mod url;

pub use self::chain::{Chain, Step, simulate};
pub use self::packed::Packed;
pub use self::plain::Field;
