//! What a move takes from the budget. Forcing play is cheap, so it is followed far beyond the rest.
//! Every move of the attacker's costs something, so a line ends even if it repeats a position, and
//! every cost is finite, so a large enough budget finds any win.

pub(super) const CHECK: u16 = 1;
pub(super) const QUIET_MOVE: u16 = 3;

/// The cost of the attacker's move that is tried in this `place`, counting from 1.
pub(super) fn of_attack(gives_check: bool, place: usize) -> u16 {
    if gives_check {
        CHECK + place.ilog2() as u16 / 2
    } else {
        QUIET_MOVE + place.pow(2).ilog2() as u16
    }
}

/// The cost of each move of a defender who has so many: 0 for one, 3 for four, 6 for sixteen.
pub(super) fn of_defence(moves: usize) -> u16 {
    (moves as u64).pow(3).ilog2() as u16 / 2
}
