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
}

impl Placement {
    #[inline]
    pub(super) fn layout(&self, kind: &Layouts) -> u32 {
        self.layouts[usize::from(kind.kind) - 1]
    }

    #[inline]
    pub(super) fn layout_mut(&mut self, kind: &Layouts) -> &mut u32 {
        &mut self.layouts[usize::from(kind.kind) - 1]
    }

    /// The numbers of a kind's pieces in hand.
    #[inline]
    pub(super) fn hand(&self, kind: &Layouts) -> std::ops::Range<u8> {
        let on_board = kind.spots(self.layout(kind)).iter().filter(|&&at| at != kind.hand).count();
        kind.first + on_board as u8..kind.first + kind.count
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
        self.layouts.iter().flat_map(|kind| {
            let spots = (kind.first..).zip(kind.spots(placement.layout(kind)));
            let on_board = spots.filter(|&(_, &at)| at != kind.hand);
            on_board.map(move |(number, at)| Standing {
                kind,
                number,
                square: at / 2,
                promoted: at % 2 == 1,
            })
        })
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
            let swaps = &images(kind).swaps[*layout as usize * usize::from(kind.count)..];
            for (piece, &other) in (kind.first..kind.last()).zip(swaps) {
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
        let seen = |square: Square| {
            if mover == Side::Sente { square } else { self.rules.shape.turned(square) }
        };
        let kings =
            [mover, !mover].map(|side| seen(position.king(side).trailing_zeros() as Square));
        let mut placement = Placement { kings, layouts: [0; MAX_PIECES] };
        let mut set = S::single(0);
        for kind in &self.layouts {
            *placement.layout_mut(kind) = kind.all_in_hand();
        }
        // Each piece is taken from the end of the hand, where no owner is set yet.
        for (square, piece) in
            position.pieces(position.occupied()).filter(|(_, piece)| piece.kind != KING)
        {
            let kind = &self.layouts[usize::from(piece.kind) - 1];
            let (layout, number) = kind.change(
                placement.layout(kind),
                kind.last(),
                spot(seen(square), piece.promoted),
            );
            set = self.owners.renumbered(set, kind.last(), number)
                << (u32::from(piece.side == mover) << number);
            *placement.layout_mut(kind) = layout;
        }
        for kind in &self.layouts {
            for number in placement.hand(kind).take(position.held(mover, kind.kind).into()) {
                set = self.owners.given_to_sente(set, number);
            }
        }
        if self.is_stored_mirrored(&placement) {
            set = self.mirror(&mut placement, set);
        }
        let group = self.numbering.part(placement.kings).group(&self.layouts, &placement);
        (group, set.lanes().next().expect("one lane is set"))
    }

    pub(super) fn position(&self, placement: &Placement, lane: u32) -> Position {
        let owner = |number: u8| if lane >> number & 1 == 1 { Side::Sente } else { Side::Gote };
        let mut position = Position::empty(Side::Sente);
        for (square, side) in placement.kings.into_iter().zip([Side::Sente, Side::Gote]) {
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
