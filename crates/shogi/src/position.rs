//! A board, two hands and a turn. What the rules say of them is in `moves`, `ending` and `validation`.

use crate::board::{
    Bitboard, BySide, KING, MAX_KINDS, MAX_SQUARES, Piece, Side, Square, bit, squares,
};

/// Pieces, hands and the player to move. Its meaning depends on the [`Rules`](crate::Rules) that it
/// was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: [Option<Piece>; MAX_SQUARES],
    /// The squares of each player's pieces.
    owned: BySide<Bitboard>,
    /// The squares of both kings.
    kings: Bitboard,
    /// How many pieces of each kind each player holds.
    pub(crate) hands: BySide<[u8; MAX_KINDS]>,
    pub(crate) turn: Side,
    /// The attacker of a mating problem who has no king, and has not lost for that.
    pub(crate) kingless: Option<Side>,
}

impl Position {
    /// A position with no pieces yet.
    pub(crate) fn empty(turn: Side) -> Self {
        Self {
            board: [None; MAX_SQUARES],
            owned: BySide::new(0, 0),
            kings: 0,
            hands: BySide::new([0; MAX_KINDS], [0; MAX_KINDS]),
            turn,
            kingless: None,
        }
    }

    /// The player to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// Puts a piece on an empty square.
    #[inline]
    pub(crate) fn put(&mut self, square: Square, piece: Piece) {
        debug_assert_eq!(self.at(square), None);
        self.board[usize::from(square)] = Some(piece);
        self.owned[piece.side] |= bit(square);
        self.kings |= Bitboard::from(piece.kind == KING) << square;
    }

    /// Empties a square, and returns the piece that was on it.
    #[inline]
    pub(crate) fn take(&mut self, square: Square) -> Option<Piece> {
        self.owned = self.owned.map(|owned| owned & !bit(square));
        self.kings &= !bit(square);
        self.board[usize::from(square)].take()
    }

    /// Adds a piece to a hand.
    #[inline]
    pub(crate) fn give(&mut self, side: Side, kind: u8) {
        self.hands[side][usize::from(kind)] += 1;
    }

    #[inline]
    pub(crate) fn at(&self, square: Square) -> Option<Piece> {
        self.board[usize::from(square)]
    }

    #[inline]
    pub(crate) fn held(&self, side: Side, kind: u8) -> u8 {
        self.hands[side][usize::from(kind)]
    }

    #[inline]
    pub(crate) fn owned(&self, side: Side) -> Bitboard {
        self.owned[side]
    }

    #[inline]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.owned[Side::Sente] | self.owned[Side::Gote]
    }

    /// The square of `side`'s king as a set, which is empty once the king is captured.
    #[inline]
    pub(crate) fn king(&self, side: Side) -> Bitboard {
        self.kings & self.owned(side)
    }

    /// The pieces on the squares `within`.
    #[inline]
    pub(crate) fn pieces(&self, within: Bitboard) -> impl Iterator<Item = (Square, Piece)> {
        squares(within).filter_map(|square| Some((square, self.at(square)?)))
    }
}
