//! The built-in games. A new one is a file here and a line in [`REGISTRY`].

mod amazons;
mod clobber;
mod domineering;
mod door;
mod konane;
mod lattice;
mod tiles;
mod toads_and_frogs;
mod walk;

use crate::board::Entry;

pub(crate) static REGISTRY: &[Entry] = &[
    Entry::of::<tiles::Tiles, _>("tiles"),
    Entry::of::<lattice::Corrected, _>("lattice"),
    Entry::of::<lattice::Original, _>("lattice-original"),
    Entry::of::<door::Door, _>("door"),
    Entry::of::<konane::Konane, _>("konane"),
    Entry::of::<domineering::Domineering, _>("domineering"),
    Entry::of::<amazons::Amazons, _>("amazons"),
    Entry::of::<clobber::Clobber, _>("clobber"),
    Entry::of::<toads_and_frogs::ToadsAndFrogs, _>("toads-and-frogs"),
];

/// The names of the built-in games.
pub fn names() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().map(|entry| entry.name)
}
