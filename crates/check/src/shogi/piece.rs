//! Players, pieces and sets of squares.
//!
//! Every position is seen by the player to move, who plays up the board. Squares are numbered row by
//! row from the top left.

pub(super) const MAX_SQUARES: usize = 64;
pub(super) const MAX_KINDS: usize = 16;
pub(super) const MAX_PIECES: usize = 12;

/// The kind of the kings.
pub(super) const KING: u8 = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Player {
    /// The player to move.
    #[default]
    Mover,
    Opponent,
}

impl Player {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Mover => Self::Opponent,
            Self::Opponent => Self::Mover,
        }
    }
}

/// A piece on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Piece {
    pub(super) square: u8,
    /// The place of its letter among the variant's.
    pub(super) kind: u8,
    pub(super) promoted: bool,
    pub(super) owner: Player,
}

impl Piece {
    /// The same piece on the square `to`, with its other face up.
    pub(super) fn turned_over_on(self, to: u8) -> Self {
        Self { square: to, promoted: !self.promoted, ..self }
    }
}

/// A set of squares, with one bit for each.
pub(super) type Bitboard = u64;

pub(super) fn bit(square: u8) -> Bitboard {
    1 << square
}

pub(super) fn contains(set: Bitboard, square: u8) -> bool {
    set & bit(square) != 0
}

/// The squares of a set, in rising order.
pub(super) fn squares(mut set: Bitboard) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as u8;
        set &= set - 1;
        Some(lowest)
    })
}
