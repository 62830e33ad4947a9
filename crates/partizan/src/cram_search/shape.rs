//! A position of Cram as a graph, in which a move takes away the two ends of an edge.
//!
//! A *leaf* is a free square with one free neighbour. It only lets a move take that neighbour and
//! no other square that matters, whichever side it is on and however many such leaves there are.
//! So leaves are dropped, and the neighbour gets a *loop*, `o`, by which it can be taken alone:
//!
//! ```text
//! . . # #     . . # #
//! . . . .     . . . #     are both     . . #
//! # # . #     # # . #     searched as  . . o
//! ```

/// Squares are bits, and neighbours are 1 or a *stride* apart. A row is shorter than the stride.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) squares: u64,
    /// The squares that have a loop.
    pub(super) loops: u64,
}

#[inline(always)]
fn neighbours(set: u64, stride: u32) -> u64 {
    set << 1 | set >> 1 | set << stride | set >> stride
}

/// The lower ends of the edges of `set` that are `step` long.
#[inline(always)]
pub(super) fn edges(set: u64, step: u32) -> u64 {
    set & set >> step
}

impl Shape {
    #[inline(always)]
    pub(super) fn map(self, image: impl Fn(u64) -> u64) -> Self {
        Self { squares: image(self.squares), loops: image(self.loops) }
    }

    #[inline(always)]
    pub(super) fn within(self, set: u64) -> Self {
        self.map(|plane| plane & set)
    }

    /// Shifts a shape that is not empty down to bit 0. Its rows may wrap, but its graph is the same.
    #[inline(always)]
    pub(super) fn lowered(self) -> Self {
        let first = self.squares.trailing_zeros();
        self.map(|plane| plane.wrapping_shr(first))
    }

    /// Turns leaves into loops, and drops each part that has just one move or none. Also returns
    /// the nimber of what was dropped.
    #[inline(always)]
    pub(super) fn reduced(self, stride: u32) -> (Self, u32) {
        let Self { squares, loops } = self;
        let in_row = squares << 1 | squares >> 1;
        let in_column = squares << stride | squares >> stride;
        let between = (squares << 1 & squares >> 1) | (squares << stride & squares >> stride);
        let with_two_neighbours = between | (in_row & in_column);
        let leaves = squares & (in_row | in_column) & !with_two_neighbours & !loops;
        let beside_leaves = neighbours(leaves, stride);
        let lone_dominoes = (beside_leaves & leaves).count_ones() / 2;

        let pruned = Self { squares, loops: loops | beside_leaves }.within(squares & !leaves);
        let joined = neighbours(pruned.squares, stride);
        let lone_loops = (pruned.loops & !joined).count_ones();
        (pruned.within(joined), (lone_dominoes ^ lone_loops) & 1)
    }

    /// Takes out the connected part that has the lowest square.
    #[inline(always)]
    pub(super) fn take_part(&mut self, stride: u32) -> Self {
        let all = self.squares;
        let mut part = all & all.wrapping_neg();
        loop {
            let ring = (part | neighbours(part, stride)) & all;
            // A carry runs to the end of a row at once.
            let grown = (ring | neighbours(ring, stride) | (all.wrapping_add(ring) ^ all)) & all;
            if grown == part || grown == all {
                let taken = self.within(grown);
                *self = self.within(!grown);
                return taken;
            }
            part = grown;
        }
    }

    /// Whether the second player wins by answering each move with its image under a half turn.
    /// That needs a symmetric shape in which no move touches its own image.
    #[inline(always)]
    pub(super) fn is_won_by_mirroring(self, stride: u32) -> bool {
        if self.lowered() != self.map(u64::reverse_bits).lowered() {
            return false;
        }
        let squares = self.lowered().squares;
        let last = squares.ilog2();
        // The half turn sends square `n` to `last - n`.
        let is_near_its_image = |step: u32| {
            last >= step
                && (last - step).is_multiple_of(2)
                && squares >> ((last - step) / 2) & 1 == 1
        };
        ![0, 1, stride].into_iter().any(is_near_its_image)
    }

    /// A rough logarithm of the work of searching the shape, for move ordering.
    #[inline(always)]
    pub(super) fn difficulty(self, stride: u32) -> u32 {
        let moves = edges(self.squares, 1).count_ones()
            + edges(self.squares, stride).count_ones()
            + self.loops.count_ones();
        moves + self.squares.count_ones()
    }
}
