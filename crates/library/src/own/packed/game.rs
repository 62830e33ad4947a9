//! The rules that a user writes.

use hissho_packed::Expansion;

use super::adapter::expand_one;

/// `u64` or `u128`.
pub trait Bits: Copy + Ord + Into<u128> + sealed::Sealed {}

impl Bits for u64 {}
impl Bits for u128 {}

pub(super) mod sealed {
    pub trait Sealed {
        fn truncated(wide: u128) -> Self;
    }

    impl Sealed for u64 {
        #[inline]
        fn truncated(wide: u128) -> Self {
            wide as Self
        }
    }

    impl Sealed for u128 {
        #[inline]
        fn truncated(wide: u128) -> Self {
            wide
        }
    }
}

/// A finite game for two players, in which one gains what the other loses. Endless play scores 0.
///
/// The methods are called on any thread, and many times for one position, always with the same result.
pub trait Game: Sync {
    /// A position. It must tell whose turn it is, unless that makes no difference.
    type Position: Bits;

    /// Names the rules, with their sizes. A file opens only for a game with the same name.
    fn name(&self) -> String;

    /// Where play begins.
    fn start(&self) -> Self::Position;

    /// Visits the position after each move. A player who has none loses, by 1. It is not asked where
    /// there is an [`ending`](Self::ending). A [`search`](super::search) tries the moves in this order.
    fn moves(&self, position: Self::Position, visit: impl FnMut(Self::Position));

    /// If the game is over, the score of the player whose turn it would be: 1, 0 or -1 for a win, a draw
    /// or a loss, or any margin up to 1,000.
    fn ending(&self, _position: Self::Position) -> Option<i32> {
        None
    }

    /// How far the game has come, such as the stones that are placed. No move may lower it. A move that
    /// raises it is not stored, and only a layer and those that it leads to are in memory at once.
    fn layer(&self, _position: Self::Position) -> u32 {
        0
    }

    /// Visits the position's image under each symmetry of the game, the position itself included. Only the
    /// least is stored, but all are counted.
    fn symmetries(&self, position: Self::Position, mut visit: impl FnMut(Self::Position)) {
        visit(position);
    }

    /// Who is to move, in a game where a player may move twice in a row. Otherwise they take turns.
    fn player(&self, _position: Self::Position) -> Option<u8> {
        None
    }

    /// The same position with the other player to move, for finding the zugzwangs.
    fn passed(&self, _position: Self::Position) -> Option<Self::Position> {
        None
    }

    /// The position in a message.
    fn show(&self, position: Self::Position) -> String {
        format!("{:#x}", position.into())
    }

    #[doc(hidden)]
    fn is_wide(&self) -> bool {
        size_of::<Self::Position>() > size_of::<u64>()
    }

    #[doc(hidden)]
    fn expand(&self, positions: &[u128], expansion: &mut Expansion) {
        hissho_job::with_simd(
            #[inline(always)]
            || {
                for &position in positions {
                    expand_one(self, position, expansion);
                }
            },
        );
    }

    #[doc(hidden)]
    fn in_batch(&self, work: &mut (dyn FnMut() + Send)) {
        work();
    }
}
