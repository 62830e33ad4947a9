//! The player's game: to keep the settled board under a height cap for ever.

mod arena;
mod palettes;
pub(crate) mod planes;
mod sinks;

pub(crate) use self::arena::{PlayerArena, Restraint};
pub(crate) use self::palettes::Palettes;
pub(crate) use self::sinks::{SINK_HEIGHT, Sinks};
