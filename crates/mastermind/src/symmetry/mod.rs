//! Permuting the pegs and renaming the colours changes no answer.
//!
//! Such a *symmetry* is used in two ways. One that fixes the earlier guesses ([`stabilizer()`]) or the
//! set of secrets that is left ([`sets`]) maps each guess to an equally good one, so only one guess of
//! each *class* is tried. And two sets that a symmetry maps to each other have the same total, so they
//! share an entry of the cache.

mod classes;
mod group;
mod permutation;
mod profile;
mod sets;
mod stabilizer;

pub use self::classes::classes;
pub(crate) use self::group::Group;
pub(crate) use self::permutation::Symmetry;
pub(crate) use self::sets::{SetSymmetries, StandardForm};
pub(crate) use self::stabilizer::stabilizer;
