//! Changes of owner and of number, made on all the lanes of a group at once.
//!
//! Bit `n` of a lane is set when Sente owns piece `n`. So giving that piece to Sente adds `2^n` to a
//! lane, and for a set of lanes that is a shift by `2^n`. With two pieces:
//!
//! ```text
//! lane                         3 2 1 0
//! Sente owns piece 0           1 0 1 0
//! Sente owns piece 1           1 1 0 0
//! some set                     1 0 0 1
//! given_to_sente(set, 0)       0 0 1 0    lane 0 becomes lane 1; in lane 3 it is Sente's already
//! given_to_gote(set, 0)        0 1 0 0    lane 3 becomes lane 2
//! ```

use hissho_retrograde::Lanes;

use crate::board::Side;

/// More than the pieces of any variant. It is a power of two, so that indexing needs no check.
const PIECE_SLOTS: usize = 16;

pub(super) struct Owners<S> {
    /// For each piece, the lanes in which Sente owns it.
    sente: [S; PIECE_SLOTS],
    pieces: u8,
    /// The lanes in use.
    pub(super) all: S,
}

impl<S: Lanes> Owners<S> {
    pub(super) fn new(pieces: u8) -> Self {
        let all = (!S::EMPTY).filter(|lane| lane < 1 << pieces);
        let sente = std::array::from_fn(|piece| all.filter(|lane| lane >> piece & 1 == 1));
        Self { sente, pieces, all }
    }

    /// The lanes in which Sente owns `piece`.
    #[inline]
    pub(super) fn sente(&self, piece: u8) -> S {
        self.sente[usize::from(piece) % PIECE_SLOTS]
    }

    /// The lanes in which `side` owns `piece`.
    #[inline]
    pub(super) fn of(&self, side: Side, piece: u8) -> S {
        match side {
            Side::Sente => self.sente(piece),
            Side::Gote => !self.sente(piece),
        }
    }

    /// Gives every piece to the other player, which reverses the order of the lanes in use.
    #[inline]
    pub(super) fn exchanged(&self, set: S) -> S {
        let unused_lanes = S::COUNT - (1 << self.pieces);
        set.reversed() >> unused_lanes
    }

    /// The lanes of `set` in which Sente has `piece`, with that piece given to Gote.
    #[inline]
    pub(super) fn given_to_gote(&self, set: S, piece: u8) -> S {
        (set & self.sente(piece)) >> (1 << piece)
    }

    /// The lanes of `set` in which Gote has `piece`, with that piece given to Sente.
    #[inline]
    pub(super) fn given_to_sente(&self, set: S, piece: u8) -> S {
        (set & !self.sente(piece)) << (1 << piece)
    }

    /// Exchanges the numbers of two pieces.
    ///
    /// Only lanes in which the two have different owners change. Those come in pairs that are all the
    /// same distance apart, so this is a delta swap.
    #[inline]
    pub(super) fn swapped(&self, set: S, low: u8, high: u8) -> S {
        debug_assert!(low <= high);
        let distance = (1 << high) - (1 << low);
        let lower_of_each_pair = self.sente(low) & !self.sente(high);
        let differing = ((set >> distance) ^ set) & lower_of_each_pair;
        set ^ differing ^ (differing << distance)
    }

    /// Gives piece `from` the number `to`. The pieces between them move up or down by one.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_is_right() {
        let owners = Owners::<u16>::new(2);
        assert_eq!([owners.sente(0), owners.sente(1)], [0b1010, 0b1100]);
        assert_eq!(owners.given_to_sente(0b1001, 0), 0b0010);
        assert_eq!(owners.given_to_gote(0b1001, 0), 0b0100);
    }

    #[test]
    fn renumbering_moves_one_owner_within_the_list_of_owners() {
        const PIECES: u8 = 6;
        let owners = Owners::<u64>::new(PIECES);
        for lane in 0..u64::COUNT {
            for from in 0..PIECES {
                for to in 0..PIECES {
                    let mut list: Vec<u32> = (0..PIECES).map(|piece| lane >> piece & 1).collect();
                    let moved = list.remove(from.into());
                    list.insert(to.into(), moved);
                    let expected = list.iter().rev().fold(0, |lane, owner| lane * 2 + owner);
                    assert_eq!(owners.renumbered(1 << lane, from, to), 1 << expected);
                }
            }
        }
    }
}
