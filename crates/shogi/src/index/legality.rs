//! Which lanes of a group are positions, which of those are counted, and which are won by a try.

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Layouts, Standing};
use super::placement::Placement;
use crate::board::{Bitboard, Piece, Side, bit, squares};

impl<S: Lanes> Index<S> {
    /// The lanes that are positions of the table.
    pub(super) fn legal_owners(&self, placement: &Placement) -> S {
        let mut occupied = placement.king_squares();
        for kind in &self.layouts {
            let squares = kind.occupied[placement.layout(kind) as usize];
            let overlaps = occupied & squares != 0;
            if overlaps {
                return S::EMPTY;
            }
            occupied |= squares;
        }

        let gotes_king = bit(placement.kings[Side::Gote]);
        let mut illegal = S::EMPTY;
        for kind in &self.layouts {
            for piece in kind.standing(placement.layout(kind)) {
                for side in Side::BOTH {
                    let reach = self.rules.reach(piece.owned_by(side));
                    let takes_king = side == Side::Sente
                        && reach.attacks(piece.square, occupied) & gotes_king != 0;
                    let is_stuck = reach.allowed & bit(piece.square) == 0;
                    if takes_king || is_stuck {
                        illegal = illegal | self.owners.of(side, piece.number);
                    }
                }
            }
            // Pieces in hand are alike, so only the lanes that have Sente's first are used.
            for later in placement.hand(kind).skip(1) {
                illegal = illegal | (self.owners.sente(later) & !self.owners.sente(later - 1));
            }
            if self.rules.kind(kind.kind).one_to_a_file {
                illegal = illegal | self.with_doubled_pawns(kind, placement.layout(kind));
            }
        }
        self.owners.all & !illegal
    }

    /// The lanes in which two unpromoted pieces of `kind` share a file and an owner.
    fn with_doubled_pawns(&self, kind: &Layouts, layout: u32) -> S {
        let file = |piece: Standing<'_>| self.rules.shape.column(piece.square);
        let pawns = || kind.standing(layout).filter(|piece| !piece.promoted);
        let mut doubled = S::EMPTY;
        for (place, pawn) in pawns().enumerate() {
            for earlier in pawns().take(place) {
                if file(pawn) == file(earlier) {
                    let differ = self.owners.sente(pawn.number) ^ self.owners.sente(earlier.number);
                    doubled = doubled | !differ;
                }
            }
        }
        doubled
    }

    /// Where `side` may not drop this kind unpromoted if that gives mate: the squares from which it gives check.
    #[inline]
    pub(super) fn banned_drop_squares(
        &self,
        kind: &Layouts,
        side: Side,
        placement: &Placement,
        occupied: Bitboard,
    ) -> Bitboard {
        if !kind.no_drop_mate {
            return 0;
        }
        // The other side's piece moves exactly against this one.
        let backwards = Piece { side: !side, kind: kind.kind, promoted: false };
        self.rules.reach(backwards).attacks(placement.kings[!side], occupied)
    }

    /// The lanes of `set` that a census counts. Without drops it is immaterial who took a piece, so
    /// only the lanes in which Gote took them all are counted and looked up.
    pub(super) fn counted(&self, group: u64, mut set: S) -> S {
        if self.rules.drops {
            return set;
        }
        let placement = self.numbering.placement(group);
        for kind in &self.layouts {
            for number in placement.hand(kind) {
                set = set & !self.owners.sente(number);
            }
        }
        set
    }

    /// The lanes in which Sente's king can step to a square of its goal that Gote does not attack.
    pub(super) fn can_win_by_try(&self, group: u64) -> S {
        let rules = &self.rules;
        let goal = rules.goals[Side::Sente];
        if goal == 0 {
            return S::EMPTY;
        }
        let placement = self.numbering.placement(group);
        let king = placement.kings[Side::Sente];
        let occupied = self.occupied(&placement) & !bit(king);
        let targets = goal
            & rules.king_steps(Side::Sente, king)
            & !rules.king_steps(Side::Gote, placement.kings[Side::Gote]);

        let mut won = S::EMPTY;
        for target in squares(targets) {
            let mut safe = self.owners.all;
            for piece in self.standing(&placement) {
                let threats =
                    rules.reach(piece.owned_by(Side::Gote)).attacks(piece.square, occupied);
                if piece.square == target {
                    safe = safe & self.owners.of(Side::Gote, piece.number);
                } else if threats & bit(target) != 0 {
                    safe = safe & self.owners.of(Side::Sente, piece.number);
                }
            }
            won = won | safe;
        }
        won
    }
}
