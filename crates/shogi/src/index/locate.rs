//! From a single [`Position`] to its slot, and back.
//!
//! A slot's address is that of its part's first group, plus a term for each kind. The checker adds up
//! the very terms that a probe does, and so tests what a probe would find without making one.

use std::ops::Range;

use arrayvec::ArrayVec;
use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Layouts, MAX_PIECES, spot};
use super::numbering::{KingPair, Part, Slot};
use super::placement::Placement;
use crate::board::{BySide, KING, Piece, Side, Square};
use crate::position::Position;

/// Where the positions of one pair of kings are stored.
#[derive(Clone, Copy)]
pub(crate) struct Home<'a> {
    part: &'a Part,
    /// The part has their mirror images.
    is_mirrored: bool,
}

impl<S: Lanes> Index<S> {
    /// The slot of a legal position in which the game goes on and no king can be captured.
    pub(crate) fn locate(&self, position: &Position) -> Slot {
        let mover = position.turn;
        let as_mover_sees = |(square, piece): (Square, Piece)| match mover {
            Side::Sente => (square, piece),
            Side::Gote => (self.rules.shape.turned(square), Piece { side: !piece.side, ..piece }),
        };
        let pieces: ArrayVec<_, { MAX_PIECES + 2 }> =
            position.pieces(position.occupied()).map(as_mover_sees).collect();
        self.locate_pieces(pieces.iter().copied(), |kind| position.held(mover, kind))
    }

    /// As [`locate`](Self::locate) with Sente to move, from the pieces on the board and how many of
    /// each kind Sente holds.
    #[inline]
    pub(crate) fn locate_pieces(
        &self,
        pieces: impl Iterator<Item = (Square, Piece)> + Clone,
        held_by_sente: impl Fn(u8) -> u8,
    ) -> Slot {
        let mut kings = BySide::new(0, 0);
        for (square, piece) in pieces.clone().filter(|(_, piece)| piece.kind == KING) {
            kings[piece.side] = square;
        }
        let home = self.home(kings).expect("the kings of a stored position");
        let mut address = Slot { group: self.groups_at(home).start, lane: 0 }.address();
        for kind in &self.layouts {
            address += self.term(home, kind.kind, pieces.clone(), held_by_sente(kind.kind));
        }
        Slot::at(address)
    }

    /// `None` if no position with these kings is stored.
    #[inline]
    pub(crate) fn home(&self, kings: BySide<Square>) -> Option<Home<'_>> {
        let is_mirrored = match self.numbering.pair(kings) {
            KingPair::Absent => return None,
            KingPair::Mirrored => true,
            KingPair::Stored(_) => false,
        };
        let stored =
            if is_mirrored { kings.map(|king| self.rules.shape.mirrored(king)) } else { kings };
        Some(Home { part: self.numbering.part(stored), is_mirrored })
    }

    #[inline]
    pub(crate) fn groups_at(&self, home: Home<'_>) -> Range<u64> {
        home.part.first_group..home.part.first_group + self.numbering.groups_in_part
    }

    /// What those of `pieces` that are of this `kind` add to an address, with so many in Sente's hand.
    #[inline]
    pub(crate) fn term(
        &self,
        home: Home<'_>,
        kind: u8,
        pieces: impl Iterator<Item = (Square, Piece)>,
        held_by_sente: u8,
    ) -> u64 {
        if kind == KING {
            return 0;
        }
        let kind: &Layouts = &self.layouts[usize::from(kind) - 1];
        // Start with everything in Gote's hand, and take each piece from the end of it.
        let mut layout = kind.all_in_hand();
        let mut lane = 0_u32;
        for (square, piece) in pieces.filter(|(_, piece)| piece.kind == kind.kind) {
            let square = if home.is_mirrored { self.rules.shape.mirrored(square) } else { square };
            let placed = kind.change(layout, kind.last(), spot(square, piece.promoted));
            layout = placed.layout;

            // The later pieces of the kind move up by one number. Adding their bits to themselves does that.
            let later_pieces = (1 << kind.last()) - (1 << placed.number);
            lane += lane & later_pieces;
            lane |= u32::from(piece.side == Side::Sente) << placed.number;
        }
        lane |= ((1 << held_by_sente) - 1) << kind.hand_of(layout).start;
        Slot { group: home.part.offset(kind, layout), lane }.address()
    }

    /// The slot of the only lane in `set`. The kings of `placement` must be a stored pair.
    #[inline]
    pub(super) fn slot(&self, placement: &Placement, set: S) -> Slot {
        debug_assert_eq!(set.count(), 1);
        Slot {
            group: self.numbering.part(placement.kings).group(&self.layouts, placement),
            lane: set.lanes().next().expect("one lane is set"),
        }
    }

    /// The position in one lane of a group.
    pub(super) fn position(&self, placement: &Placement, lane: u32) -> Position {
        let owner = |number: u8| if lane >> number & 1 == 1 { Side::Sente } else { Side::Gote };
        let mut position = Position::empty(Side::Sente);
        for side in Side::BOTH {
            position.put(placement.kings[side], Piece { side, kind: KING, promoted: false });
        }
        for piece in self.standing(placement) {
            position.put(piece.square, piece.owned_by(owner(piece.number)));
        }
        if self.rules.drops {
            for kind in &self.layouts {
                for number in placement.hand(kind) {
                    position.give(owner(number), kind.kind);
                }
            }
        }
        position
    }
}
