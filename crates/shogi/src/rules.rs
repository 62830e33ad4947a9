//! A variant once its file is checked, in the form that move generation needs.

use serde::{Deserialize, Serialize};

use crate::board::{Bitboard, BySide, KING, Piece, Shape, Side, Square, Targets, bit};
use crate::position::Position;
use crate::reach::Reach;

/// One kind of piece.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub(crate) letter: char,
    pub(crate) name: String,
    /// The name of its promoted face, if that counts as a piece of its own.
    pub(crate) promoted_name: Option<String>,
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
    /// The name of one of its faces.
    pub(crate) fn face_name(&self, promoted: bool) -> &str {
        match &self.promoted_name {
            Some(name) if promoted => name,
            _ => &self.name,
        }
    }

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

/// When a piece that has two faces turns over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Turning {
    /// Once, by promoting in the zone.
    #[default]
    Zone,
    /// Whenever it captures.
    Capture,
    /// Whenever it moves.
    Move,
}

/// A checked variant.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) shape: Shape,
    /// The king, then the others by letter.
    pub(crate) kinds: Vec<Kind>,
    pub(crate) turning: Turning,
    /// Each side's promotion zone; empty unless pieces turn over in the zone.
    pub(crate) zones: BySide<Bitboard>,
    /// Where each side's king wins by a try; empty without that rule.
    pub(crate) goals: BySide<Bitboard>,
    pub(crate) must_promote: bool,
    pub(crate) drops: bool,
    /// A piece that has two faces may be dropped promoted.
    pub(crate) drop_either_face: bool,
    /// Endless play is lost by a player who checks with every move while the other does not.
    pub(crate) perpetual_check_loses: bool,
    /// Kings may be left in check, and capturing one wins.
    pub(crate) win_by_capture: bool,
    /// Every piece moves alike to the left and to the right.
    pub(crate) mirror_symmetric: bool,
    pub(crate) start: Position,
    /// See [`Self::spelled_out`].
    pub(crate) text: String,
    /// See [`Self::notes`].
    pub(crate) notes: Vec<String>,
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

    /// Each way in which `side` may drop a piece of this kind: unpromoted, and perhaps promoted.
    #[inline]
    pub(crate) fn dropped_faces(
        &self,
        side: Side,
        kind: u8,
    ) -> impl Iterator<Item = Piece> + use<> {
        let faces = if self.drop_either_face { self.kind(kind).forms() } else { 1 };
        (0..faces).map(move |face| Piece { side, kind, promoted: face == 1 })
    }

    /// The squares that `side`'s king attacks from `square`. No king slides, so nothing can block it.
    /// The other king's offsets are the opposite ones, so the two attack each other or neither does.
    #[inline]
    pub(crate) fn king_steps(&self, side: Side, square: Square) -> Bitboard {
        self.reach(Piece { side, kind: KING, promoted: false }).attacks(square, 0)
    }

    /// Whether a piece of this kind turns over when it captures, and only then.
    #[inline]
    pub(crate) fn turns_on_capture(&self, kind: u8) -> bool {
        self.turning == Turning::Capture && self.kind(kind).promotes()
    }

    /// Where the rules on turning over let `piece` go from `from`, if it can get there. A move to one
    /// of the squares `capturing` is a capture. The zone's rule is the same read backwards, so this
    /// also gives the squares from which a piece may have come.
    #[inline]
    pub(crate) fn turning_choices(
        &self,
        piece: Piece,
        from: Square,
        capturing: Bitboard,
    ) -> Targets {
        if !self.kind(piece.kind).promotes() {
            return Targets { plain: Bitboard::MAX, turning: 0 };
        }
        let zone = self.zones[piece.side];
        let turning = match self.turning {
            Turning::Zone if piece.promoted => 0,
            Turning::Zone if zone & bit(from) == 0 => zone,
            Turning::Zone | Turning::Move => Bitboard::MAX,
            Turning::Capture => capturing,
        };
        let is_optional = self.turning == Turning::Zone && !self.must_promote;
        Targets { plain: if is_optional { Bitboard::MAX } else { !turning }, turning }
    }
}
