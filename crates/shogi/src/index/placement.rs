//! Where the pieces are, without their owners.

use std::ops::Range;

use super::layouts::{Layouts, MAX_PIECES};
use crate::board::{Bitboard, BySide, Side, Square, bit};

/// What all the lanes of a group share.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) kings: BySide<Square>,
    /// The layout of each kind but the king, the low kind first.
    pub(super) layouts: [u32; MAX_PIECES],
}

impl Placement {
    pub(super) const EMPTY: Self = Self { kings: BySide::new(0, 0), layouts: [0; MAX_PIECES] };

    #[inline]
    pub(super) fn king_squares(&self) -> Bitboard {
        bit(self.kings[Side::Sente]) | bit(self.kings[Side::Gote])
    }

    #[inline]
    pub(super) fn layout(&self, kind: &Layouts) -> u32 {
        self.layouts[kind.digit]
    }

    #[inline]
    pub(super) fn layout_mut(&mut self, kind: &Layouts) -> &mut u32 {
        &mut self.layouts[kind.digit]
    }

    #[inline]
    pub(super) fn with_low_layout(mut self, layout: u32) -> Self {
        self.layouts[0] = layout;
        self
    }

    /// The numbers of a kind's pieces in hand.
    #[inline]
    pub(super) fn hand(&self, kind: &Layouts) -> Range<u8> {
        kind.hand_of(self.layout(kind))
    }
}
