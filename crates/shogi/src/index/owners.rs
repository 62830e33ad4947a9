use hissho_retrograde::Lanes;

use crate::board::Side;

/// A set of lanes read as a truth table over the owners of the pieces.
pub(super) struct Owners<S> {
    /// For each piece, the lanes in which Sente owns it. Sized so that indexing needs no check.
    sente: [S; 16],
    pieces: u8,
    /// The lanes in use.
    pub(super) all: S,
}

impl<S: Lanes> Owners<S> {
    pub(super) fn new(pieces: u8) -> Self {
        let all = (!S::EMPTY).filter(|lane| lane < 1 << pieces);
        Self {
            sente: std::array::from_fn(|piece| all.filter(|lane| lane >> piece & 1 == 1)),
            pieces,
            all,
        }
    }

    #[inline]
    pub(super) fn sente(&self, piece: u8) -> S {
        self.sente[usize::from(piece) % 16]
    }

    #[inline]
    pub(super) fn of(&self, side: Side, piece: u8) -> S {
        if side == Side::Sente { self.sente(piece) } else { !self.sente(piece) }
    }

    /// Gives every piece to the other player.
    #[inline]
    pub(super) fn exchanged(&self, set: S) -> S {
        set.reversed() >> (S::COUNT - (1 << self.pieces))
    }

    /// The lanes in which Sente has `piece`, with that piece given to Gote.
    #[inline]
    pub(super) fn given_to_gote(&self, set: S, piece: u8) -> S {
        (set & self.sente(piece)) >> (1 << piece)
    }

    /// The lanes in which Gote has `piece`, with that piece given to Sente.
    #[inline]
    pub(super) fn given_to_sente(&self, set: S, piece: u8) -> S {
        (set & !self.sente(piece)) << (1 << piece)
    }

    /// Exchanges the numbers of two pieces; `low <= high`.
    #[inline]
    pub(super) fn swapped(&self, set: S, low: u8, high: u8) -> S {
        let distance = (1 << high) - (1 << low);
        let differing = ((set >> distance) ^ set) & self.sente(low) & !self.sente(high);
        set ^ differing ^ (differing << distance)
    }

    /// Gives piece `from` the number `to`; those between move up or down by one.
    #[inline]
    pub(super) fn renumbered(&self, mut set: S, mut from: u8, to: u8) -> S {
        // With two pieces of a kind the loop never runs, and the last swap needs no branch.
        while from.abs_diff(to) > 1 {
            let next = if from < to { from + 1 } else { from - 1 };
            set = self.swapped(set, from.min(next), from.max(next));
            from = next;
        }
        self.swapped(set, from.min(to), from.max(to))
    }
}
