//! Which lanes of a group have the player to move in check, for the rule on perpetual check.

use hissho_retrograde::{Checks, Lanes};

use super::Index;
use crate::board::{Side, bit};

impl<S: Lanes> Checks for Index<S> {
    fn in_check(&self, group: u64) -> S {
        let placement = self.numbering.placement(group);
        let occupied = self.occupied(&placement);
        let king = bit(placement.kings[Side::Sente]);
        let mut lanes = S::EMPTY;
        for piece in self.standing(&placement) {
            let reach = self.rules.reach(piece.owned_by(Side::Gote));
            if reach.attacks(piece.square, occupied) & king != 0 {
                lanes = lanes | self.owners.of(Side::Gote, piece.number);
            }
        }
        lanes
    }
}

#[cfg(test)]
mod tests;
