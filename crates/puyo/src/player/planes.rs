//! Bitboards: a low board as one machine word, or *plane*, for each colour.
//!
//! The bits go column after column, from the floor up. For two columns under a cap of 2:
//!
//! ```text
//!   4  9    always empty, so that no group joins across the ends of columns
//!   3  8    a pair may stick out
//!   2  7    into these two rows
//!   1  6    under the cap
//!   0  5
//! ```
//!
//! Shifting a plane by 1 thus moves it up or down, and shifting it by the *stride*, here 5, sideways.

use num_traits::PrimInt;

use crate::field::Field;
use crate::game::{Color, Game};

/// Where the cells of a board of one size are in a word `W`.
#[derive(Clone, Copy)]
pub(crate) struct Layout<W> {
    width: usize,
    /// The bits in a column.
    stride: usize,
    /// The cells of the leftmost column.
    column: W,
    under_cap: W,
}

/// The bits in a plane for this width and height cap.
pub(crate) fn bits_needed(width: usize, height: usize) -> usize {
    width * (height + 3)
}

/// The highest cap under which a board and its queue fit the word `W`.
pub(crate) fn greatest_height<W>(game: Game) -> usize {
    let board_bits = 8 * size_of::<W>() - 1 - 2 * game.lookahead;
    (board_bits / game.width).saturating_sub(bits_needed(1, 0))
}

#[inline]
pub(crate) fn union<W: PrimInt>(planes: &[W]) -> W {
    planes.iter().fold(W::zero(), |all, &plane| all | plane)
}

/// Sorts the largest word first, so that unused colours come last. A few go through a sorting network,
/// which has no branch to mispredict.
#[inline]
pub(crate) fn sorted<W: PrimInt, const COLORS: usize>(mut words: [W; COLORS]) -> [W; COLORS] {
    if COLORS > 8 {
        words.sort_unstable_by(|one, other| other.cmp(one));
        return words;
    }
    for end in 1..COLORS {
        for place in (0..end).rev() {
            let larger = words[place].max(words[place + 1]);
            let smaller = words[place].min(words[place + 1]);
            words[place] = larger;
            words[place + 1] = smaller;
        }
    }
    words
}

impl<W: PrimInt> Layout<W> {
    /// `W` must have [`bits_needed`] bits, and more than one column's worth.
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let stride = bits_needed(1, height);
        let low = |bits: usize| (W::one() << bits) - W::one();
        let mut under_cap = W::zero();
        for x in 0..width {
            under_cap = under_cap | low(height) << (x * stride);
        }
        Self { width, stride, column: low(stride), under_cap }
    }

    #[inline]
    pub(crate) fn is_under_cap(&self, planes: &[W]) -> bool {
        (union(planes) & !self.under_cap).is_zero()
    }

    /// Column `x` of `plane`, moved to the leftmost column.
    #[inline]
    pub(crate) fn column_of(&self, plane: W, x: usize) -> W {
        plane >> (x * self.stride) & self.column
    }

    /// Lands a pair, or one puyo of it, on a settled board, and settles it again.
    #[inline]
    pub(crate) fn place<const N: usize, const PUYOS: usize>(
        &self,
        planes: &mut [W; N],
        landings: [(usize, Color); PUYOS],
    ) {
        for (x, color) in landings {
            // A column is filled from its lowest bit, so adding 1 gives its first empty cell.
            let top = (self.column_of(union(planes), x) + W::one()) << (x * self.stride);
            planes[usize::from(color)] = planes[usize::from(color)] | top;
        }
        // At first, only the colours that have landed can form a group.
        let mut vanishing =
            union(&landings.map(|(_, color)| self.vanishing(planes[usize::from(color)])));
        while !vanishing.is_zero() {
            self.remove(planes, vanishing);
            vanishing = planes.iter().fold(W::zero(), |all, &plane| all | self.vanishing(plane));
        }
    }

    /// The cells that have one of `plane` below, above, on their left and on their right.
    #[inline]
    fn shifted(&self, plane: W) -> [W; 4] {
        [plane << 1, plane >> 1, plane << self.stride, plane >> self.stride]
    }

    /// The cells of `plane` that are in groups of four or more, found without a flood fill.
    ///
    /// A group has four cells or more exactly when one cell has three neighbours in it, or two
    /// neighbouring cells have two each. Every cell of such a group is one of those or beside one.
    #[inline]
    pub(crate) fn vanishing(&self, plane: W) -> W {
        let [below, above, left, right] = self.shifted(plane).map(|neighbours| neighbours & plane);
        let vertical = below | above;
        let horizontal = left | right;
        let three = (below & above & horizontal) | (left & right & vertical);
        let two = (below & above) | (left & right) | (vertical & horizontal);
        let seeds = three | (two & union(&self.shifted(two)));
        (seeds | union(&self.shifted(seeds))) & plane
    }

    /// Removes `cells` and lets the rest fall. It closes the gaps from the top down, so that those
    /// still to close stay where they are.
    pub(crate) fn remove<const N: usize>(&self, planes: &mut [W; N], mut cells: W) {
        while !cells.is_zero() {
            let place = (W::zero().count_zeros() - 1 - cells.leading_zeros()) as usize;
            let cell = W::one() << place;
            let its_column = self.column << (place - place % self.stride);
            let from_cell_up = its_column & !(cell - W::one());
            for plane in planes.iter_mut() {
                *plane = (*plane & !from_cell_up) | (*plane & from_cell_up & !cell) >> 1;
            }
            cells = cells ^ cell;
        }
    }

    /// The cells of `plane` whose groups touch a cell that is not `filled`, on a settled board.
    #[inline]
    pub(crate) fn exposed(&self, plane: W, filled: W) -> W {
        let empty = (self.under_cap | self.under_cap << 2 | self.under_cap << 1) & !filled;
        // A settled group has at most three cells, so three steps reach all of it.
        let mut reached = empty;
        for _ in 0..3 {
            reached = reached | union(&self.shifted(reached)) & plane;
        }
        reached & plane
    }

    /// Twice the puyos, less the pairs of neighbours of one colour.
    #[inline]
    pub(crate) fn clutter<const N: usize>(&self, planes: &[W; N]) -> u32 {
        let bonds = |shift: usize| union(&planes.map(|plane| plane & plane >> shift)).count_ones();
        2 * union(planes).count_ones() - bonds(1) - bonds(self.stride)
    }

    pub(crate) fn cell(&self, x: usize, y: usize) -> W {
        W::one() << (x * self.stride + y)
    }

    /// The cells of column `x`.
    pub(crate) fn column(&self, x: usize) -> W {
        self.column << (x * self.stride)
    }

    #[inline]
    pub(crate) fn mirrored<const N: usize>(&self, planes: [W; N]) -> [W; N] {
        let mut image = [W::zero(); N];
        for x in 0..self.width {
            for color in 0..N {
                image[color] = image[color] << self.stride | self.column_of(planes[color], x);
            }
        }
        image
    }

    /// The board as a plain field.
    pub(crate) fn field(&self, planes: &[W]) -> Field {
        let color_at =
            |place: usize| planes.iter().position(|&plane| plane >> place & W::one() == W::one());
        let column = |x: usize| {
            (x * self.stride..).map_while(color_at).map(|color| color as Color).collect()
        };
        Field::new((0..self.width).map(column).collect())
    }
}

#[cfg(test)]
mod tests {
    use hissho_job::Job;
    use proptest::prelude::*;

    use super::*;
    use crate::game::landings;

    proptest! {
        #[test]
        fn planes_settle_as_the_plain_field_does(
            width in 1usize..=8,
            drops in prop::collection::vec((0u8..3, 0u8..3, 0u16..30), 0..80),
        ) {
            let job = Job::default();
            let layout = Layout::<u128>::new(width, 13);
            let mut planes = [0; 3];
            let mut field = Field::empty(width);
            for (one, other, placement) in drops {
                let landings = landings([one, other], placement % (4 * width as u16 - 2));
                layout.place(&mut planes, landings);
                landings.iter().for_each(|&(x, color)| field.columns[x].push(color));
                field.settle(&job).unwrap();
                prop_assert_eq!(&layout.field(&planes), &field);
                prop_assert_eq!(layout.is_under_cap(&planes), field.columns.iter().all(|column| column.len() <= 13));
                if !layout.is_under_cap(&planes) {
                    break;
                }
            }
        }
    }
}
