//! From a single [`Position`] to its slot, and back.

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::spot;
use super::numbering::Slot;
use super::placement::Placement;
use crate::board::{KING, Piece, Side, Square};
use crate::position::Position;

impl<S: Lanes> Index<S> {
    /// The slot of a legal position in which the game goes on and no king can be captured.
    pub(crate) fn locate(&self, position: &Position) -> Slot {
        let mover = position.turn;
        let as_mover_sees = |(square, piece): (Square, Piece)| match mover {
            Side::Sente => (square, piece),
            Side::Gote => (self.rules.shape.turned(square), Piece { side: !piece.side, ..piece }),
        };
        let pieces = position.pieces(position.occupied()).map(as_mover_sees);
        self.locate_pieces(pieces, |kind| position.held(mover, kind))
    }

    /// As [`locate`](Self::locate) with Sente to move, from the pieces on the board and how many of
    /// each kind Sente holds.
    #[inline]
    pub(crate) fn locate_pieces(
        &self,
        pieces: impl Iterator<Item = (Square, Piece)>,
        held_by_sente: impl Fn(u8) -> u8,
    ) -> Slot {
        // Start with everything in Gote's hand, and take each piece from the end of it.
        let mut placement = Placement::EMPTY;
        let mut lane = 0_u32;
        for kind in &self.layouts {
            *placement.layout_mut(kind) = kind.all_in_hand();
        }
        for (square, piece) in pieces {
            if piece.kind == KING {
                placement.kings[piece.side] = square;
                continue;
            }
            let kind = &self.layouts[usize::from(piece.kind) - 1];
            let placed =
                kind.change(placement.layout(kind), kind.last(), spot(square, piece.promoted));
            *placement.layout_mut(kind) = placed.layout;

            // The later pieces of the kind move up by one number. Adding their bits to themselves does that.
            let later_pieces = (1 << kind.last()) - (1 << placed.number);
            lane += lane & later_pieces;
            lane |= u32::from(piece.side == Side::Sente) << placed.number;
        }
        for kind in &self.layouts {
            let sentes_hand = (1 << held_by_sente(kind.kind)) - 1;
            lane |= sentes_hand << placement.hand(kind).start;
        }

        let mut set = S::single(lane);
        if self.is_stored_mirrored(&placement) {
            set = self.mirror(&mut placement, set);
        }
        self.slot(&placement, set)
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
