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

    /// [`exchanged`](Self::exchanged) for each of `sets`.
    #[inline(always)]
    pub(super) fn exchange_all(&self, sets: &mut [S]) {
        for set in sets {
            *set = self.exchanged(*set);
        }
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

    /// The lanes from which Gote's capture of the piece `on_board` leads into `after`, where that piece
    /// has the number `in_hand`.
    #[inline(always)]
    pub(super) fn before_capture(&self, after: S, on_board: u8, in_hand: u8) -> S {
        self.renumbered(self.given_to_sente(after, in_hand), in_hand, on_board)
    }

    /// The exchange of the numbers of two pieces.
    #[inline]
    pub(super) fn swap(&self, low: u8, high: u8) -> Swap<S> {
        debug_assert!(low <= high);
        Swap {
            distance: (1 << high) - (1 << low),
            lower_of_each_pair: self.sente(low) & !self.sente(high),
        }
    }

    /// Exchanges the numbers of two pieces.
    #[inline]
    pub(super) fn swapped(&self, set: S, low: u8, high: u8) -> S {
        self.swap(low, high).apply(set)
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

/// An exchange of the numbers of two pieces.
///
/// Only lanes in which the two have different owners change. Those come in pairs that are all the
/// same distance apart, so this is a delta swap.
#[derive(Clone, Copy)]
pub(super) struct Swap<S> {
    distance: u32,
    lower_of_each_pair: S,
}

impl<S: Lanes> Swap<S> {
    #[inline(always)]
    pub(super) fn apply(self, set: S) -> S {
        let differing = ((set >> self.distance) ^ set) & self.lower_of_each_pair;
        set ^ differing ^ (differing << self.distance)
    }

    #[inline(always)]
    pub(super) fn apply_to_all(self, sets: &mut [S]) {
        for set in sets {
            *set = self.apply(*set);
        }
    }

    /// Swaps in those of `sets` whose gate has all lanes. The other gates must be empty.
    #[inline(always)]
    pub(super) fn apply_within(self, sets: &mut [S], gates: &[S]) {
        for (set, &gate) in sets.iter_mut().zip(gates) {
            *set = Self { lower_of_each_pair: self.lower_of_each_pair & gate, ..self }.apply(*set);
        }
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
