//! Who wins one position of a packed game.

use std::path::Path;

use super::adapter::Adapter;
use super::game::Game;
use super::game::sealed::Sealed;
use crate::error::Result;
use crate::files;
use crate::job::Job;

/// Bounds on the score of the player to move. They settle who wins: either both are 0, or one is
/// on its player's side of 0.
pub struct Decision<P> {
    /// That player can force this score.
    pub at_least: Option<i32>,
    /// The other can hold it to this.
    pub at_most: Option<i32>,
    /// The position after a move that keeps `at_least`, if there is that bound and the game is not over.
    pub best_move: Option<P>,
    proof: hissho_packed::Decision,
}

/// Finds who wins `position`, on one thread, and visits only what that takes. With `margin`, it goes on until
/// the bounds meet.
pub fn search<G: Game>(
    game: &G,
    position: G::Position,
    margin: bool,
    job: &Job,
) -> Result<Decision<G::Position>> {
    let proof = hissho_packed::search(&Adapter(game), position.into(), margin, &job.engine)?;
    let best_move = proof.best_move().map(Sealed::truncated);
    Ok(Decision { at_least: proof.at_least(), at_most: proof.at_most(), best_move, proof })
}

impl<P> Decision<P> {
    /// Writes the proof of the bounds, whole or not at all, for [`verify`](super::verify).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::save(path.as_ref(), |out| self.proof.write(out))
    }
}
