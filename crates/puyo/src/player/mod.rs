//! The player's game: to keep the settled board under a height cap for ever.

mod arena;
mod palettes;
pub(crate) mod planes;

pub(crate) use self::arena::{PlayerArena, Restraint};
pub(crate) use self::palettes::Palettes;
