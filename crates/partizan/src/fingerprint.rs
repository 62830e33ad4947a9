//! The names by which the search for a winner knows a game again.

use std::ops::Add;

use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use crate::evaluator::Sign;

/// A 128-bit hash of a game. That of a sum is the sum of those of its terms, in any order.
///
/// Checkpoints hold fingerprints. So a later release may hash new things, but must never give old
/// bytes and an old seed a new meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(pub(crate) u128);

/// What kind of thing some bytes describe.
#[derive(Clone, Copy)]
pub(crate) struct Seed(u64);

impl Seed {
    pub(crate) fn of(kind: &str) -> Self {
        Self(xxh3_64(kind.as_bytes()))
    }
}

impl Fingerprint {
    #[inline]
    pub(crate) fn of(bytes: &[u8], Seed(seed): Seed) -> Self {
        Self(xxh3_128_with_seed(bytes, seed))
    }

    /// A fingerprint for the negative of a game, where that has no description of its own.
    #[inline]
    pub(crate) fn negated(self) -> Self {
        const ODD_AND_IRREGULAR: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
        Self(self.0.wrapping_mul(ODD_AND_IRREGULAR))
    }
}

impl Add for Fingerprint {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

/// The fingerprints of a game and of its negative. Indexed by player, it is the game as that player
/// sees it, so that Right's start in a game and Left's in its negative are one question.
pub(crate) type Identity = [Fingerprint; 2];

/// The identity of a game once it has this sign.
#[inline]
pub(crate) fn with_sign([game, negative]: Identity, sign: Sign) -> Identity {
    match sign {
        Sign::Plus => [game, negative],
        Sign::Minus => [negative, game],
    }
}
