//! Which lanes of a group are positions, which of those are counted, and which are won by a try.

use std::ops::Range;

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::{Layouts, Standing};
use super::placement::Placement;
use crate::board::{Bitboard, Piece, Side, bit, squares};

/// The places of a longer row than this would not come round again within one block.
const MOST_REMEMBERED: usize = 2048;

impl<S: Lanes> Index<S> {
    /// The lanes that are positions of the table.
    pub(super) fn legal_owners(&self, placement: &Placement) -> S {
        if self.overlaps(placement) {
            return S::EMPTY;
        }
        let occupied = self.occupied(placement);
        let mut legal = self.owners.all;
        for kind in &self.layouts {
            legal = legal & !self.illegal_owners(kind, placement, occupied);
        }
        legal
    }

    /// [`legal_owners`](Self::legal_owners) for each of `groups` that has any. What a kind without slides
    /// rules out depends on no other kind, and so is worked out once for many groups.
    pub(super) fn list_legal(&self, groups: Range<u64>) -> Vec<(u64, S)> {
        let low = self.low();
        let mut listed = Vec::with_capacity((groups.end - groups.start) as usize);
        // For each place of a row: what the low kind rules out with these kings, once that is known.
        let mut by_low_kind = Vec::new();
        let mut kings = None;
        let mut first = groups.start;
        while first < groups.end {
            let (start, low_layouts) = self.numbering.row(first);
            let in_row = first..groups.end.min(start + low_layouts.len() as u64);
            first = in_row.end;
            let row = self.numbering.placement(start).with_low_layout(low.all_in_hand());
            if self.overlaps(&row) {
                continue;
            }
            if kings.replace(row.kings) != Some(row.kings) {
                by_low_kind.clear();
                by_low_kind.resize(low_layouts.len().min(MOST_REMEMBERED), None);
            }
            let high_squares = self.occupied(&row);
            let mut by_high_kinds = S::EMPTY;
            for kind in self.high_kinds().iter().filter(|kind| !kind.slides) {
                by_high_kinds = by_high_kinds | self.illegal_owners(kind, &row, high_squares);
            }

            for group in in_row {
                let place = (group - start) as usize;
                let low_squares = low.occupied[low_layouts[place] as usize];
                if low_squares & high_squares != 0 {
                    continue;
                }
                let by_kind = |kind| {
                    let placement = row.with_low_layout(low_layouts[place]);
                    self.illegal_owners(kind, &placement, high_squares | low_squares)
                };
                let mut illegal = match by_low_kind.get_mut(place) {
                    Some(known) if !low.slides => *known.get_or_insert_with(|| by_kind(low)),
                    _ => by_kind(low),
                };
                for kind in self.high_kinds().iter().filter(|kind| kind.slides) {
                    illegal = illegal | by_kind(kind);
                }
                let legal = self.owners.all & !(illegal | by_high_kinds);
                if !legal.is_empty() {
                    listed.push((group, legal));
                }
            }
        }
        listed
    }

    /// The lanes that the pieces of one kind make no positions of the table.
    #[inline]
    fn illegal_owners(&self, kind: &Layouts, placement: &Placement, occupied: Bitboard) -> S {
        self.misplaced(kind, placement.layout(kind)) | self.taking_king(kind, placement, occupied)
    }

    /// The lanes in which a piece of `kind` could take Gote's king.
    #[inline]
    pub(super) fn taking_king(
        &self,
        kind: &Layouts,
        placement: &Placement,
        occupied: Bitboard,
    ) -> S {
        let gotes_king = bit(placement.kings[Side::Gote]);
        let mut taking = S::EMPTY;
        for piece in kind.standing(placement.layout(kind)) {
            let reach = self.rules.reach(piece.owned_by(Side::Sente));
            if reach.attacks(piece.square, occupied) & gotes_king != 0 {
                taking = taking | self.owners.sente(piece.number);
            }
        }
        taking
    }

    /// The lanes in which the pieces of `kind` stand as no move may leave them, or which are not in use.
    #[inline]
    pub(super) fn misplaced(&self, kind: &Layouts, layout: u32) -> S {
        let mut misplaced = S::EMPTY;
        for piece in kind.standing(layout) {
            for side in Side::BOTH {
                if self.rules.reach(piece.owned_by(side)).allowed & bit(piece.square) == 0 {
                    misplaced = misplaced | self.owners.of(side, piece.number);
                }
            }
        }
        // Pieces in hand are alike, so only the lanes that have Sente's first are used.
        for later in kind.hand_of(layout).skip(1) {
            misplaced = misplaced | (self.owners.sente(later) & !self.owners.sente(later - 1));
        }
        if self.rules.kind(kind.kind).one_to_a_file {
            misplaced = misplaced | self.with_doubled_pawns(kind, layout);
        }
        misplaced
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
    #[inline]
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
        let kings = self.numbering.part_of(group).kings;
        let targets = goal
            & rules.king_steps(Side::Sente, kings[Side::Sente])
            & !rules.king_steps(Side::Gote, kings[Side::Gote]);
        if targets == 0 {
            return S::EMPTY;
        }
        let placement = self.numbering.placement(group);
        let occupied = self.occupied(&placement) & !bit(kings[Side::Sente]);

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
