//! All that the checker asks of a table. None of the answers is trusted.

use super::moves::Moves;
use super::value::Value;
use crate::refusal::Refusal;

/// A piece on the board: `(square, kind, is_promoted, is_movers)`. Its kind is its place among
/// [`Rules::letters`](super::Rules::letters).
///
/// It is a tuple so that an engine can take it as it is, though the two crates share no types.
pub type Listed = (u8, u8, bool, bool);

/// A table and the program that probes it. A hand has a count for each kind.
pub trait Table: Sync {
    /// The value that is stored for a position in which the game goes on and no king can be taken.
    fn stored_value(&self, pieces: &[Listed], movers_hand: &[u8]) -> Result<Value, Refusal>;

    /// What a user is told of any legal position: its value, and its moves, which go into `moves`.
    fn probe(
        &self,
        pieces: &[Listed],
        movers_hand: &[u8],
        opponents_hand: &[u8],
        moves: &mut Moves,
    ) -> Result<Value, Refusal>;
}
