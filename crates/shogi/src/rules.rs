//! A variant once its file is checked, in the form that move generation needs.

use crate::board::{Bitboard, BySide, KING, Piece, Shape, Side, Square, Targets, bit};
use crate::position::Position;
use crate::reach::Reach;

/// One kind of piece.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub(crate) letter: char,
    pub(crate) name: String,
    /// How many the two players have together.
    pub(crate) count: u8,
    /// A player may have only one of these unpromoted on a file.
    pub(crate) one_to_a_file: bool,
    /// Dropping one may not give mate.
    pub(crate) no_drop_mate: bool,
    /// For each of its forms: unpromoted, and then promoted if it can promote.
    pub(crate) reach: Vec<BySide<Reach>>,
}

impl Kind {
    /// 2 if it can promote, and otherwise 1.
    #[inline]
    pub(crate) fn forms(&self) -> usize {
        self.reach.len()
    }

    #[inline]
    pub(crate) fn promotes(&self) -> bool {
        self.forms() == 2
    }
}

/// A checked variant.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) shape: Shape,
    /// The king, then the others by letter.
    pub(crate) kinds: Vec<Kind>,
    /// Each side's promotion zone.
    pub(crate) zones: BySide<Bitboard>,
    /// Where each side's king wins by a try; empty without that rule.
    pub(crate) goals: BySide<Bitboard>,
    pub(crate) must_promote: bool,
    pub(crate) drops: bool,
    /// Kings may be left in check, and capturing one wins.
    pub(crate) win_by_capture: bool,
    /// Every piece moves alike to the left and to the right.
    pub(crate) mirror_symmetric: bool,
    pub(crate) start: Position,
    /// See [`Self::spelled_out`].
    pub(crate) text: String,
}

impl Rules {
    /// The starting position.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// A variant file for these rules that relies on no default and no standard piece.
    pub fn spelled_out(&self) -> &str {
        &self.text
    }

    /// The kind that a letter of either case stands for.
    pub fn kind_of(&self, letter: char) -> Option<u8> {
        let found = self.kinds.iter().position(|kind| kind.letter == letter.to_ascii_uppercase());
        found.map(|kind| kind as u8)
    }

    #[inline]
    pub(crate) fn kind(&self, kind: u8) -> &Kind {
        &self.kinds[usize::from(kind)]
    }

    /// Every kind but the king.
    pub(crate) fn capturable_kinds(&self) -> std::ops::Range<u8> {
        KING + 1..self.kinds.len() as u8
    }

    #[inline]
    pub(crate) fn reach(&self, piece: Piece) -> &Reach {
        &self.kind(piece.kind).reach[usize::from(piece.promoted)][piece.side]
    }

    /// The squares that a king attacks from `square`.
    #[inline]
    pub(crate) fn around(&self, square: Square) -> Bitboard {
        self.reach(Piece { side: Side::Sente, kind: KING, promoted: false }).attacks(square, 0)
    }

    /// Where the rules on promotion let `piece` go from `from`, if it can get there. They are the same
    /// read backwards, so this also gives the squares from which a piece may have come.
    #[inline]
    pub(crate) fn promotion_choices(&self, piece: Piece, from: Square) -> Targets {
        let zone = self.zones[piece.side];
        let promoting = if piece.promoted || !self.kind(piece.kind).promotes() {
            0
        } else if zone & bit(from) != 0 {
            Bitboard::MAX
        } else {
            zone
        };
        let plain = if self.must_promote { !promoting } else { Bitboard::MAX };
        Targets { plain, promoting }
    }
}
