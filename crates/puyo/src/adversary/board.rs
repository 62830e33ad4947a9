//! The board as the adversary's search sees it.

use super::summary::Summary;
use crate::game::{Color, Pair};

/// A summary, perhaps in the middle of a placement.
#[derive(Clone, Copy)]
pub(super) struct Board<const WIDTH: usize> {
    pub(super) summary: Summary<WIDTH>,
    /// A pair's second puyo, which waits for a reveal before it lands.
    pub(super) pending: Option<Falling>,
}

/// A puyo above its column.
#[derive(Clone, Copy)]
pub(super) struct Falling {
    pub(super) column: usize,
    pub(super) color: Color,
}

impl<const WIDTH: usize> Board<WIDTH> {
    pub(super) fn empty() -> Self {
        Self { summary: Summary::empty(), pending: None }
    }

    /// A bit for each colour that is still to land.
    pub(super) fn falling_colors(&self, queue: &[Pair]) -> u32 {
        let mut colors = 0;
        for color in queue.as_flattened() {
            colors |= 1 << color;
        }
        if let Some(pending) = self.pending {
            colors |= 1 << pending.color;
        }
        colors
    }
}
