//! All that the checker asks of a table. None of the answers is trusted.

use super::kings::Kings;
use super::moves::Moves;
use super::piece::{MAX_PIECES, Player};
use super::position::Position;
use super::standing::Standing;
use super::value::Value;
use crate::refusal::Refusal;

/// A piece on the board: `(square, kind, is_promoted, is_movers)`. Its kind is its place among
/// [`Rules::letters`](super::Rules::letters).
///
/// It is a tuple so that an engine can take it as it is, though the two crates share no types.
pub type Listed = (u8, u8, bool, bool);

/// The pieces on the board, in the form in which a table takes them.
pub(super) fn listed<'a>(
    position: &Position,
    buffer: &'a mut [Listed; MAX_PIECES],
) -> &'a [Listed] {
    for (entry, piece) in buffer.iter_mut().zip(position.pieces()) {
        *entry = (piece.square, piece.kind, piece.promoted, piece.owner == Player::Mover);
    }
    &buffer[..position.pieces().len()]
}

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

/// A table that is read one pair of kings at a time.
pub trait Slices: Sync {
    /// Reads the values of the positions that have these kings, if it stores any.
    fn slice(&self, kings: Kings) -> Result<Box<dyn Slice + '_>, Refusal>;

    /// Where perpetual check loses: what the codes after those of the stated distances stand for.
    fn standings(&self) -> Vec<Standing>;
}

/// The positions that have one pair of kings. A position's *address* is a sum, with one term for each
/// kind of piece. The king's is 0.
pub trait Slice: Sync {
    /// The term for those of `pieces` that are of this `kind`, with so many more in the mover's hand.
    fn address(&self, kind: u8, pieces: &[Listed], held: u8) -> u64;

    /// Gives the code at each address: 0 for a draw, the plies plus 1, or that of a standing.
    fn read(&self, addresses: &[u64], codes: &mut [u32]) -> Result<(), Refusal>;

    /// As [`Table::probe`].
    fn probe(
        &self,
        pieces: &[Listed],
        movers_hand: &[u8],
        opponents_hand: &[u8],
        moves: &mut Moves,
    ) -> Result<Value, Refusal>;
}
