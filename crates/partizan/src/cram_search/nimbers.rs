//! The nimbers that a position may still have.

/// A set of nimbers below 32. A board in a word has at most 56 squares, and so at most 28 moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Nimbers(pub(super) u32);

impl Nimbers {
    pub(super) const ALL: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn only(nimber: u32) -> Self {
        Self(1 << nimber)
    }

    #[inline]
    pub(super) fn has(self, nimber: u32) -> bool {
        self.0 >> nimber & 1 == 1
    }

    #[inline]
    pub(super) fn least(self) -> u32 {
        self.0.trailing_zeros()
    }

    /// The nimber, if just one is left.
    #[inline]
    pub(super) fn exact(self) -> Option<u32> {
        self.0.is_power_of_two().then_some(self.least())
    }

    /// Whether the set says if the position has `nimber` or not.
    #[inline]
    pub(super) fn settles(self, nimber: u32) -> bool {
        !self.has(nimber) || self == Self::only(nimber)
    }

    #[inline]
    pub(super) fn exclude(&mut self, nimber: u32) {
        self.0 &= !(1 << nimber);
    }

    #[inline]
    pub(super) fn exclude_above(&mut self, nimber: u32) {
        self.0 &= u32::MAX >> (31 - nimber);
    }
}
