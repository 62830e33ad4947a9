//! Which ownerships of a placement are positions, and which of those are won by a try.

use hissho_retrograde::Lanes;

use super::Index;
use super::layouts::Layouts;
use super::placement::Placement;
use crate::board::{Side, bit, squares};

impl<S: Lanes> Index<S> {
    pub(super) fn legal_owners(&self, placement: &Placement) -> S {
        let mut occupied = bit(placement.kings[0]) | bit(placement.kings[1]);
        for kind in &self.layouts {
            let own = kind.occupied[placement.layout(kind) as usize];
            if occupied & own != 0 {
                return S::EMPTY;
            }
            occupied |= own;
        }
        let mut illegal = S::EMPTY;
        self.standing(placement).for_each(|piece| {
            for side in Side::BOTH {
                let reach = self.rules.reach(piece.owned_by(side));
                let takes_king = side == Side::Sente
                    && reach.attacks(piece.square, occupied) & bit(placement.kings[1]) != 0;
                if takes_king || reach.allowed & bit(piece.square) == 0 {
                    illegal = illegal | self.owners.of(side, piece.number);
                }
            }
        });
        for kind in &self.layouts {
            for later in placement.hand(kind).skip(1) {
                illegal = illegal | (self.owners.sente(later) & !self.owners.sente(later - 1));
            }
            if self.rules.kind(kind.kind).one_to_a_file {
                illegal = illegal | self.with_doubled_pawns(kind, placement.layout(kind));
            }
        }
        self.owners.all & !illegal
    }

    fn with_doubled_pawns(&self, kind: &Layouts, layout: u32) -> S {
        let pawns = (kind.first..)
            .zip(kind.spots(layout))
            .filter(|&(_, &at)| at != kind.hand && at % 2 == 0);
        let files =
            pawns.map(|(number, at)| (self.owners.sente(number), self.rules.shape.column(at / 2)));
        let mut doubled = S::EMPTY;
        for (index, (owner, file)) in files.clone().enumerate() {
            for (other, _) in
                files.clone().take(index).filter(|&(_, other_file)| other_file == file)
            {
                doubled = doubled | !(owner ^ other);
            }
        }
        doubled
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

    pub(super) fn can_win_by_try(&self, group: u64) -> S {
        let goal = self.rules.goals[Side::Sente as usize];
        if goal == 0 {
            return S::EMPTY;
        }
        let placement = self.numbering.placement(group);
        let [king, enemy_king] = placement.kings;
        let occupied = self.occupied(&placement) & !bit(king);
        let targets = goal & self.rules.around(king) & !self.rules.around(enemy_king);
        squares(targets).fold(S::EMPTY, |won, target| {
            won | self.standing(&placement).fold(self.owners.all, |safe, piece| {
                let threats =
                    self.rules.reach(piece.owned_by(Side::Gote)).attacks(piece.square, occupied);
                match piece.square == target {
                    true => safe & self.owners.of(Side::Gote, piece.number),
                    false if threats & bit(target) != 0 => safe & self.owners.sente(piece.number),
                    false => safe,
                }
            })
        })
    }
}
