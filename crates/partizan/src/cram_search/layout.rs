//! How a board lies in a word, and the symmetries that this makes cheap.

use super::shape::Shape;

/// A board of up to this many rows and columns has a byte for each row, whichever way it is turned.
const MOST_IN_BYTES: usize = 7;

/// Rows run along the board's shorter side, with at least one unused bit after each.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) stride: u32,
    rows: u32,
}

impl Layout {
    /// `None` if the board does not fit.
    pub(super) fn new(width: usize, height: usize) -> Option<Self> {
        let rows = width.max(height);
        let stride = if rows <= MOST_IN_BYTES { 8 } else { width.min(height) + 1 };
        (rows * stride - 1 <= 64).then_some(Self { stride: stride as u32, rows: rows as u32 })
    }

    /// Lays out the squares of a board that are numbered row by row.
    pub(super) fn place(self, free: u64, width: usize, height: usize) -> u64 {
        let stride = self.stride as usize;
        let mut squares = 0;
        for row in 0..height {
            for column in 0..width {
                let bit =
                    if width <= height { row * stride + column } else { column * stride + row };
                squares |= (free >> (row * width + column) & 1) << bit;
            }
        }
        squares
    }

    /// The least of a shape's images, wherever it lies. Shapes with one key have the same graph.
    #[inline(always)]
    pub(super) fn key(self, shape: Shape) -> Shape {
        let least = if self.rows as usize <= MOST_IN_BYTES {
            least_in_bytes(shape).min(least_in_bytes(shape.map(transposed)))
        } else {
            let flipped = shape.map(|plane| self.flipped(plane));
            let turned = rank(shape.map(u64::reverse_bits));
            rank(shape).min(turned).min(rank(flipped)).min(rank(flipped.map(u64::reverse_bits)))
        };
        Shape { squares: (least >> 64) as u64, loops: least as u64 }
    }

    /// Turns the board over, top to bottom.
    #[inline(always)]
    fn flipped(self, mut set: u64) -> u64 {
        let first_row = (1 << self.stride) - 1;
        let mut image = 0;
        for _ in 0..self.rows {
            image = image << self.stride | set & first_row;
            set >>= self.stride;
        }
        image
    }
}

/// A lowered shape as one number, since numbers are compared without a branch.
#[inline(always)]
fn rank(shape: Shape) -> u128 {
    let lowered = shape.lowered();
    u128::from(lowered.squares) << 64 | u128::from(lowered.loops)
}

/// The least rank among the four images in which rows stay rows.
#[inline(always)]
fn least_in_bytes(shape: Shape) -> u128 {
    let turned = shape.map(u64::reverse_bits);
    let flipped = rank(shape.map(u64::swap_bytes)).min(rank(turned.map(u64::swap_bytes)));
    rank(shape).min(rank(turned)).min(flipped)
}

/// Exchanges the rows and columns of 8 by 8 bits: first of blocks of 4 by 4, then within those.
#[inline(always)]
fn transposed(mut set: u64) -> u64 {
    for (mask, distance) in
        [(0x0F0F_0F0F_0000_0000, 28), (0x3333_0000_3333_0000, 14), (0x5500_5500_5500_5500, 7)]
    {
        let differing = mask & (set ^ set << distance);
        set ^= differing ^ differing >> distance;
    }
    set
}
