//! Permuting the pegs and renaming the colours changes no answer.
//!
//! Such a *symmetry* is used in two ways. One that fixes the earlier guesses ([`stabilizer()`]) or the
//! set of secrets that is left ([`sets`]) maps each guess to an equally good one, so only one guess of
//! each *class* is tried. And two sets that a symmetry maps to each other have the same total, so they
//! share an entry of the cache.
//!
//! Black pegs alone have more symmetries ([`pegwise`]), and a user's game has those that it lists
//! ([`listed`]). The search sees all three as one [`family`].

mod classes;
mod family;
mod group;
mod listed;
mod pegwise;
mod permutation;
mod profile;
mod sets;
mod stabilizer;

pub use self::classes::classes;
pub(crate) use self::family::{Renaming, StandardForm, Symmetries};
pub(crate) use self::listed::{ListedSymmetries, MOST_LISTED};
pub(crate) use self::pegwise::PegwiseSymmetries;
pub(crate) use self::sets::SetSymmetries;
pub(crate) use self::stabilizer::stabilizer;
#[cfg(test)]
use crate::{game::Game, ids::CodeId};

/// The secrets of `game` that answer every guess of `history` as `secret` does.
#[cfg(test)]
fn left_after(game: &Game, history: &[usize], secret: usize) -> Vec<CodeId> {
    let reply = |secret, guess| game.reply(&game.letters(secret), &game.letters(guess));
    let fits =
        |&other: &usize| history.iter().all(|&guess| reply(other, guess) == reply(secret, guess));
    game.secrets().filter(fits).map(|secret| secret as CodeId).collect()
}
