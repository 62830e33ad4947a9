//! What the search knows of one position.

use crate::board::MAX_SQUARES;
use crate::moves::{Move, Promotion};

/// The most plies of a win, and the highest budget. Both fit in twelve bits, and a line that spends
/// such a budget fits on a worker's stack.
pub(super) const DEEPEST: u16 = 4000;

/// What a search of one position may spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Allowance {
    /// Each move along a line takes its cost from this.
    pub(super) budget: u16,
    /// A win may take no more plies than this, unless it is [`Self::ANY_PLIES`].
    pub(super) plies: u16,
}

impl Allowance {
    pub(super) const ANY_PLIES: u16 = DEEPEST + 1;

    /// What is left after a move of this cost, for which there must be enough.
    pub(super) fn after(self, cost: u16) -> Self {
        let plies = if self.plies == Self::ANY_PLIES { self.plies } else { self.plies - 1 };
        Self { budget: self.budget - cost, plies }
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.budget >= other.budget && self.plies >= other.plies
    }
}

/// Only `won_in` is a fact. The rest guides the search, and no answer depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    /// The attacker wins in at most this many plies.
    pub(super) won_in: Option<u16>,
    /// No win was found with this allowance.
    pub(super) failed: Option<Allowance>,
    /// The attacker's move that wins in `won_in`, or the defender's move that last held out.
    pub(super) best: Option<Move>,
    /// The number of binary digits in the count of positions that were searched for it.
    pub(super) work: u8,
    /// The proof that is being written has this win already.
    pub(super) is_written: bool,
}

impl Entry {
    /// Adds what a later search of the same position has found.
    pub(super) fn merged(self, later: Self) -> Self {
        let keeps_win = match (self.won_in, later.won_in) {
            (Some(known), Some(found)) => known < found || (known == found && !later.is_written),
            (known, _) => known.is_some(),
        };
        let kept = if keeps_win { self } else { later };
        let failed = match (self.failed, later.failed) {
            (Some(known), Some(found)) if known.covers(found) => Some(known),
            (known, found) => found.or(known),
        };
        Self { failed, work: self.work.max(later.work), ..kept }
    }

    /// From the lowest bit: `won_in` plus 1, the failed budget plus 1 and its plies in 12 bits each,
    /// the move in 16, the work in 7, and whether it is written. Only an empty entry gives 0.
    pub(super) fn packed(self) -> u64 {
        let failed = self
            .failed
            .map_or(0, |failed| u64::from(failed.budget + 1) | u64::from(failed.plies) << 12);
        self.won_in.map_or(0, |plies| u64::from(plies + 1))
            | failed << 12
            | self.best.map_or(0, pack_move) << 36
            | u64::from(self.work) << 52
            | u64::from(self.is_written) << 59
    }

    pub(super) fn unpacked(word: u64) -> Self {
        let twelve_bits = |shift: u32| (word >> shift) as u16 & 0xfff;
        Self {
            won_in: twelve_bits(0).checked_sub(1),
            failed: twelve_bits(12)
                .checked_sub(1)
                .map(|budget| Allowance { budget, plies: twelve_bits(24) }),
            best: unpack_move((word >> 36) as u16),
            work: (word >> 52) as u8 & 0x7f,
            is_written: word >> 59 & 1 == 1,
        }
    }
}

/// The origin in 7 bits, which for a drop is 64 plus the kind; the target in 6; and a code in 2, which is 3
/// if the promoted face comes up, 1 if it goes down, and otherwise 2. Checkpoints store this.
fn pack_move(played: Move) -> u64 {
    let (origin, to, code) = match played {
        Move::Step { from, to, promotion: Promotion::Demotes } => (from, to, 1),
        Move::Step { from, to, promotion: Promotion::Unchanged } => (from, to, 2),
        Move::Step { from, to, promotion: Promotion::Promotes } => (from, to, 3),
        Move::Drop { kind, to, promoted } => {
            (MAX_SQUARES as u8 + kind, to, 2 + u64::from(promoted))
        }
    };
    u64::from(origin) | u64::from(to) << 7 | code << 13
}

fn unpack_move(bits: u16) -> Option<Move> {
    if bits == 0 {
        return None;
    }
    let origin = bits as u8 & 0x7f;
    let to = (bits >> 7) as u8 & 0x3f;
    let promotion = match bits >> 13 {
        1 => Promotion::Demotes,
        2 => Promotion::Unchanged,
        _ => Promotion::Promotes,
    };
    Some(match origin.checked_sub(MAX_SQUARES as u8) {
        Some(kind) => Move::Drop { kind, to, promoted: promotion == Promotion::Promotes },
        None => Move::Step { from: origin, to, promotion },
    })
}
