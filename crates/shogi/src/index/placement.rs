//! Placements, their symmetries, and the way to and from a single [`Position`].

use hissho_retrograde::Lanes;

use super::layouts::{Images, Layouts, spot};
use super::numbering::KingPair;
use super::{Index, MAX_PIECES};
use crate::board::{Bitboard, KING, Piece, Side, Square, bit};
use crate::position::Position;

/// Where everything is, without the owners.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// Sente's, then Gote's.
    pub(super) kings: [Square; 2],
    /// For each kind but the king.
    pub(super) layouts: [u32; MAX_PIECES],
}

/// A piece of a placement that stands on the board.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub(super) kind: &'a Layouts,
    pub(super) number: u8,
    pub(super) square: Square,
    pub(super) promoted: bool,
}

impl Standing<'_> {
    #[inline]
    pub(super) fn owned_by(self, side: Side) -> Piece {
        Piece { side, kind: self.kind.kind, promoted: self.promoted }
    }

    #[inline]
    pub(super) fn layout_when_taken(self, layout: u32) -> u32 {
        self.kind.change(layout, self.number, self.kind.hand).0
    }
}

impl Placement {
    pub(super) const EMPTY: Self = Self { kings: [0; 2], layouts: [0; MAX_PIECES] };

    #[inline]
    pub(super) fn layout(&self, kind: &Layouts) -> u32 {
        self.layouts[kind.digit]
    }

    #[inline]
    pub(super) fn layout_mut(&mut self, kind: &Layouts) -> &mut u32 {
        &mut self.layouts[kind.digit]
    }

    /// The numbers of a kind's pieces in hand.
    #[inline]
    pub(super) fn hand(&self, kind: &Layouts) -> std::ops::Range<u8> {
        kind.hand_of(self.layout(kind))
    }
}

impl<S: Lanes> Index<S> {
    #[inline]
    pub(super) fn occupied(&self, placement: &Placement) -> Bitboard {
        let kings = bit(placement.kings[0]) | bit(placement.kings[1]);
        self.layouts
            .iter()
            .fold(kings, |all, kind| all | kind.occupied[placement.layout(kind) as usize])
    }

    #[inline]
    pub(super) fn standing<'a>(
        &'a self,
        placement: &'a Placement,
    ) -> impl Iterator<Item = Standing<'a>> {
        self.layouts.iter().flat_map(|kind| kind.standing(placement.layout(kind)))
    }

    /// Turns the board round and exchanges the players. Doing it twice changes nothing.
    #[inline]
    pub(super) fn turn(&self, placement: &mut Placement, set: S) -> S {
        placement.kings =
            [placement.kings[1], placement.kings[0]].map(|king| self.rules.shape.turned(king));
        self.transform(placement, self.owners.exchanged(set), |kind| &kind.turned)
    }

    #[inline]
    pub(super) fn mirror(&self, placement: &mut Placement, set: S) -> S {
        placement.kings = placement.kings.map(|king| self.rules.shape.mirrored(king));
        self.transform(placement, set, |kind| &kind.mirrored)
    }

    #[inline]
    fn transform(
        &self,
        placement: &mut Placement,
        mut set: S,
        images: impl Fn(&Layouts) -> &Images,
    ) -> S {
        for (kind, layout) in self.layouts.iter().zip(&mut placement.layouts) {
            for (piece, other) in kind.swaps(images(kind), *layout) {
                set = self.owners.swapped(set, piece, other);
            }
            *layout = images(kind).layouts[*layout as usize];
        }
        set
    }

    #[inline]
    pub(super) fn is_stored_mirrored(&self, placement: &Placement) -> bool {
        self.numbering.pair(placement.kings) == KingPair::Mirrored
    }

    /// The group and lane of a legal position in which the game goes on and no king can be captured.
    pub(crate) fn locate(&self, position: &Position) -> (u64, u32) {
        let mover = position.turn;
        let seen = |(square, piece): (Square, Piece)| match mover {
            Side::Sente => (square, piece),
            Side::Gote => (self.rules.shape.turned(square), Piece { side: !piece.side, ..piece }),
        };
        self.locate_pieces(position.pieces(position.occupied()).map(seen), |kind| {
            position.held(mover, kind)
        })
    }

    /// The same with Sente to move, from the pieces on the board and how many of a kind Sente holds.
    #[inline]
    pub(crate) fn locate_pieces(
        &self,
        pieces: impl Iterator<Item = (Square, Piece)>,
        held: impl Fn(u8) -> u8,
    ) -> (u64, u32) {
        let (mut placement, mut lane) = (Placement::EMPTY, 0_u32);
        for kind in &self.layouts {
            *placement.layout_mut(kind) = kind.all_in_hand();
        }
        // Each piece is taken from the end of the hand, where no owner is set yet.
        for (square, piece) in pieces {
            if piece.kind == KING {
                placement.kings[piece.side as usize] = square;
                continue;
            }
            let kind = &self.layouts[usize::from(piece.kind) - 1];
            let (layout, number) =
                kind.change(placement.layout(kind), kind.last(), spot(square, piece.promoted));
            // Adding the owners of the later pieces to themselves moves them up by one.
            lane += (lane & ((1 << kind.last()) - (1 << number)))
                + (u32::from(piece.side == Side::Sente) << number);
            *placement.layout_mut(kind) = layout;
        }
        for kind in &self.layouts {
            lane |= ((1 << held(kind.kind)) - 1) << placement.hand(kind).start;
        }
        let mut set = S::single(lane);
        if self.is_stored_mirrored(&placement) {
            set = self.mirror(&mut placement, set);
        }
        let group = self.numbering.part(placement.kings).group(&self.layouts, &placement);
        (group, set.lanes().next().expect("one lane is set"))
    }

    pub(super) fn position(&self, placement: &Placement, lane: u32) -> Position {
        let owner = |number: u8| if lane >> number & 1 == 1 { Side::Sente } else { Side::Gote };
        let mut position = Position::empty(Side::Sente);
        for (square, side) in placement.kings.into_iter().zip(Side::BOTH) {
            position.put(square, Piece { side, kind: KING, promoted: false });
        }
        for piece in self.standing(placement) {
            position.put(piece.square, piece.owned_by(owner(piece.number)));
        }
        for kind in self.layouts.iter().filter(|_| self.rules.drops) {
            placement.hand(kind).for_each(|number| position.give(owner(number), kind.kind));
        }
        position
    }
}
