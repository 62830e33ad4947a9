//! Squares, sides, pieces and the shape of the board.

use std::ops::{Index, IndexMut, Not};

/// A square's number: row by row from the top left, as an SFEN lists them.
pub type Square = u8;

/// One bit for each [`Square`].
pub(crate) type Bitboard = u64;

pub(crate) const MAX_SQUARES: usize = Bitboard::BITS as usize;

/// The most kinds of piece in a variant, the king included.
pub(crate) const MAX_KINDS: usize = 11;

#[inline]
pub(crate) fn bit(square: Square) -> Bitboard {
    1 << square
}

/// The squares of a set, in rising order.
#[inline]
pub(crate) fn squares(set: Bitboard) -> impl Iterator<Item = Square> {
    hissho_retrograde::Lanes::lanes(set).map(|square| square as Square)
}

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves up the board; `b` and capital letters in an SFEN.
    Sente,
    /// Moves down the board; `w` and small letters.
    Gote,
}

impl Side {
    /// In the order of play.
    pub const BOTH: [Self; 2] = [Self::Sente, Self::Gote];
}

impl std::fmt::Display for Side {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Sente => "Sente",
            Self::Gote => "Gote",
        })
    }
}

impl Not for Side {
    type Output = Self;
    fn not(self) -> Self {
        match self {
            Self::Sente => Self::Gote,
            Self::Gote => Self::Sente,
        }
    }
}

/// One value for each player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    #[inline]
    pub(crate) const fn new(sente: T, gote: T) -> Self {
        Self([sente, gote])
    }

    pub(crate) fn from_fn(value_for: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(value_for))
    }

    #[inline]
    pub(crate) fn map<U>(self, change: impl FnMut(T) -> U) -> BySide<U> {
        BySide(self.0.map(change))
    }

    /// Each player gets the other's value.
    #[inline]
    pub(crate) fn exchanged(self) -> Self {
        let [sente, gote] = self.0;
        Self::new(gote, sente)
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// The squares to which one piece on the board may go.
#[derive(Clone, Copy)]
pub(crate) struct Targets {
    /// The squares that it may go to as it is.
    pub(crate) plain: Bitboard,
    /// The squares that it may go to and turn over, which promotes it unless it is promoted already.
    pub(crate) turning: Bitboard,
}

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Its owner.
    pub side: Side,
    /// Its place among the variant's kinds; the king's is 0.
    pub kind: u8,
    /// Whether it has promoted.
    pub promoted: bool,
}

impl Piece {
    /// The same piece with its other face up.
    #[inline]
    pub(crate) fn turned_over(self) -> Self {
        Self { promoted: !self.promoted, ..self }
    }
}

/// The kind of the kings.
pub(crate) const KING: u8 = 0;

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) files: u8,
    pub(crate) ranks: u8,
}

impl Shape {
    pub(crate) fn area(self) -> u8 {
        self.files * self.ranks
    }

    pub(crate) fn all(self) -> Bitboard {
        Bitboard::MAX >> (MAX_SQUARES as u8 - self.area())
    }

    pub(crate) fn column(self, square: Square) -> u8 {
        square % self.files
    }

    pub(crate) fn row(self, square: Square) -> u8 {
        square / self.files
    }

    /// The squares of the file that `square` is on.
    pub(crate) fn file_of(self, square: Square) -> Bitboard {
        let column = self.column(square);
        (0..self.ranks).map(|row| bit(row * self.files + column)).sum()
    }

    /// The same square as the other player sees it.
    #[inline]
    pub(crate) fn turned(self, square: Square) -> Square {
        self.area() - 1 - square
    }

    /// The square with left and right exchanged.
    #[inline]
    pub(crate) fn mirrored(self, square: Square) -> Square {
        square - self.column(square) + (self.files - 1 - self.column(square))
    }

    /// The square `[right, forward]` away, as `side` sees it.
    pub(crate) fn step(
        self,
        square: Square,
        side: Side,
        [right, forward]: [i8; 2],
    ) -> Option<Square> {
        let (right, down) = if side == Side::Sente { (right, -forward) } else { (-right, forward) };
        let column = self.column(square).checked_add_signed(right).filter(|&at| at < self.files)?;
        let row = self.row(square).checked_add_signed(down).filter(|&at| at < self.ranks)?;
        Some(row * self.files + column)
    }

    /// The squares that `keep` accepts.
    pub(crate) fn select(self, keep: impl Fn(Square) -> bool) -> Bitboard {
        (0..self.area()).filter(|&square| keep(square)).map(bit).sum()
    }

    /// The last `ranks` ranks that `side` moves towards.
    pub(crate) fn far_ranks(self, side: Side, ranks: u8) -> Bitboard {
        self.select(|square| {
            self.row(if side == Side::Sente { square } else { self.turned(square) }) < ranks
        })
    }
}
