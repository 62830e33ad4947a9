//! Unmoves. The board is turned first, so that Sente is the player who has just moved and every
//! earlier position is already the way round in which it is stored.

use arrayvec::ArrayVec;
use hissho_retrograde::Lanes;

use super::layouts::{Layouts, Spot, spot};
use super::numbering::{KingPair, Part};
use super::placement::{Placement, Standing};
use super::{Index, MAX_PIECES};
use crate::board::{Bitboard, Piece, Side, Square, bit, squares};

struct Unmover<'a, S, V> {
    index: &'a Index<S>,
    /// Each kind that Sente may just have captured, with the number of its first piece in hand.
    /// No unmove on the board and no mirroring changes that number.
    captured: ArrayVec<(&'a Layouts, u8), MAX_PIECES>,
    visit: V,
}

impl<S: Lanes> Index<S> {
    pub(super) fn unmove(&self, group: u64, set: S, mated: bool, visit: impl FnMut(u64, S)) {
        let mut placement = self.numbering.placement(group);
        let mut set = self.turn(&mut placement, set);
        if self.is_stored_mirrored(&placement) {
            set = self.mirror(&mut placement, set);
        }
        let mut unmover = Unmover { index: self, captured: ArrayVec::new(), visit };
        for kind in &self.layouts {
            let first_held = placement.hand(kind).next();
            if let Some(number) =
                first_held.filter(|&number| !(set & self.owners.sente(number)).is_empty())
            {
                unmover.captured.push((kind, number));
            }
        }
        let part = self.numbering.part(placement.kings);
        let group = part.group(&self.layouts, &placement);
        let occupied = self.occupied(&placement);
        self.standing(&placement).for_each(|piece| {
            let own = set & self.owners.sente(piece.number);
            if own.is_empty() {
                return;
            }
            let kind = piece.kind;
            let mut go_back = |origin: Spot| {
                let (layout, number) = kind.change(placement.layout(kind), piece.number, origin);
                let group = part.changed(group, kind, placement.layout(kind), layout);
                let set = self.owners.renumbered(own, piece.number, number);
                (unmover.visit)(group, set);
                if origin != kind.hand {
                    let layout_of = |other: &Layouts| {
                        if other.kind == kind.kind { layout } else { placement.layout(other) }
                    };
                    unmover.restore_captured(part, group, layout_of, set, piece.square);
                }
            };
            let [same_form, promoting] = self.origins(piece, occupied);
            squares(same_form).for_each(|from| go_back(spot(from, piece.promoted)));
            squares(promoting).for_each(|from| go_back(spot(from, false)));
            if self.rules.drops && !piece.promoted {
                let banned = mated
                    && self.banned_drop_squares(kind, Side::Sente, &placement, occupied)
                        & bit(piece.square)
                        != 0;
                if !banned {
                    go_back(kind.hand);
                }
            }
        });
        unmover.take_back_king_moves(&placement, set, occupied, part.symmetric);
    }

    /// Where Sente's `piece` may have come from as it is, and where by promoting.
    #[inline]
    fn origins(&self, piece: Standing<'_>, occupied: Bitboard) -> [Bitboard; 2] {
        let origins = |promoted: bool, choice: usize| {
            // Gote's piece moves exactly against Sente's.
            let reach = self.rules.reach(Piece { promoted, ..piece.owned_by(Side::Gote) });
            let choices = self
                .rules
                .promotion_choices(Piece { promoted, ..piece.owned_by(Side::Sente) }, piece.square);
            reach.attacks(piece.square, occupied) & !occupied & choices[choice]
        };
        [origins(piece.promoted, 0), if piece.promoted { origins(false, 1) } else { 0 }]
    }

    /// Where `side` may not drop this kind if that gives mate: the squares that give check.
    #[inline]
    pub(super) fn banned_drop_squares(
        &self,
        kind: &Layouts,
        side: Side,
        placement: &Placement,
        occupied: Bitboard,
    ) -> Bitboard {
        if !self.rules.kind(kind.kind).no_drop_mate {
            return 0;
        }
        let backwards = Piece { side: !side, kind: kind.kind, promoted: false };
        self.rules.reach(backwards).attacks(placement.kings[!side as usize], occupied)
    }
}

impl<S: Lanes, V: FnMut(u64, S)> Unmover<'_, S, V> {
    fn take_back_king_moves(
        &mut self,
        placement: &Placement,
        set: S,
        occupied: Bitboard,
        symmetric: bool,
    ) {
        let index = self.index;
        let [king, enemy_king] = placement.kings;
        for from in squares(index.rules.around(king) & !occupied) {
            let (as_is, mirrored) = match index.numbering.pair([from, enemy_king]) {
                KingPair::Absent => continue,
                KingPair::Mirrored => (false, true),
                // A symmetric part holds both images, and nothing else would reach the second.
                KingPair::Stored(_) => {
                    (true, !symmetric && index.numbering.part([from, enemy_king]).symmetric)
                }
            };
            let mut earlier = Placement { kings: [from, enemy_king], ..*placement };
            if as_is {
                self.visit_with_captures(&earlier, set, king);
            }
            if mirrored {
                let set = index.mirror(&mut earlier, set);
                self.visit_with_captures(&earlier, set, index.rules.shape.mirrored(king));
            }
        }
    }

    #[inline]
    fn visit_with_captures(&mut self, earlier: &Placement, set: S, vacated: Square) {
        let part = self.index.numbering.part(earlier.kings);
        let group = part.group(&self.index.layouts, earlier);
        (self.visit)(group, set);
        self.restore_captured(part, group, |kind| earlier.layout(kind), set, vacated);
    }

    /// Visits the positions in which a piece from Sente's hand was still Gote's, on `square`.
    #[inline]
    fn restore_captured(
        &mut self,
        part: &Part,
        group: u64,
        layout_of: impl Fn(&Layouts) -> u32,
        set: S,
        square: Square,
    ) {
        let Index { owners, rules, .. } = self.index;
        for &(kind, held) in &self.captured {
            let (before, restored) = (layout_of(kind), owners.given_to_gote(set, held));
            for form in 0..rules.kind(kind.kind).reach.len() {
                let (layout, number) = kind.change(before, held, spot(square, form == 1));
                (self.visit)(
                    part.changed(group, kind, before, layout),
                    owners.renumbered(restored, held, number),
                );
            }
        }
    }
}
