//! A low board as one machine word for each colour, column after column from the floor up.

use num_traits::PrimInt;

use crate::field::Field;
use crate::game::{Color, Game};

/// The word that a board of one size uses.
#[derive(Clone, Copy)]
pub(crate) struct Frame<W> {
    width: usize,
    /// Bits in a column: the cap, two rows into which a pair may stick out, and an empty one
    /// that keeps groups from joining across columns.
    stride: usize,
    column: W,
    under_cap: W,
}

pub(crate) fn bits_needed(width: usize, height: usize) -> usize {
    width * (height + 3)
}

/// The highest cap under which a board and its queue fit the word `W`.
pub(crate) fn greatest_height<W>(game: Game) -> usize {
    ((8 * size_of::<W>() - 1 - 2 * game.lookahead) / game.width).saturating_sub(bits_needed(1, 0))
}

#[inline]
pub(crate) fn union<W: PrimInt>(planes: &[W]) -> W {
    planes.iter().fold(W::zero(), |all, &plane| all | plane)
}

/// Largest first, so that unused colours come last. A few go through a sorting network,
/// which has no branch to mispredict.
#[inline]
pub(crate) fn sorted<W: PrimInt, const COLORS: usize>(mut words: [W; COLORS]) -> [W; COLORS] {
    if COLORS > 8 {
        words.sort_unstable_by(|one, other| other.cmp(one));
        return words;
    }
    for end in 1..COLORS {
        for place in (0..end).rev() {
            let (one, other) = (words[place], words[place + 1]);
            (words[place], words[place + 1]) = (one.max(other), one.min(other));
        }
    }
    words
}

impl<W: PrimInt> Frame<W> {
    /// `W` must have [`bits_needed`] bits, and more than one column's worth.
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let stride = bits_needed(1, height);
        let low = |bits: usize| (W::one() << bits) - W::one();
        let under_cap = (0..width).fold(W::zero(), |all, x| all | low(height) << (x * stride));
        Self { width, stride, column: low(stride), under_cap }
    }

    #[inline]
    pub(crate) fn is_under_cap(&self, planes: &[W]) -> bool {
        (union(planes) & !self.under_cap).is_zero()
    }

    #[inline]
    pub(crate) fn column_of(&self, plane: W, x: usize) -> W {
        plane >> (x * self.stride) & self.column
    }

    /// Lands a pair on a settled board, and settles it again.
    #[inline]
    pub(crate) fn place<const N: usize>(&self, planes: &mut [W; N], landings: [(usize, Color); 2]) {
        for (x, color) in landings {
            let top = (self.column_of(union(planes), x) + W::one()) << (x * self.stride);
            planes[usize::from(color)] = planes[usize::from(color)] | top;
        }
        let [first, second] = landings.map(|(_, color)| self.vanishing(planes[usize::from(color)]));
        let mut vanishing = first | second;
        while !vanishing.is_zero() {
            self.remove(planes, vanishing);
            vanishing = planes.iter().fold(W::zero(), |all, &plane| all | self.vanishing(plane));
        }
    }

    #[inline]
    fn shifted(&self, plane: W) -> [W; 4] {
        [plane << 1, plane >> 1, plane << self.stride, plane >> self.stride]
    }

    /// A group has four cells or more exactly when one cell has three neighbours in it, or two
    /// neighbouring cells have two each. Every cell of such a group is one of those or beside one.
    #[inline]
    pub(crate) fn vanishing(&self, plane: W) -> W {
        let [below, above, left, right] = self.shifted(plane).map(|neighbours| neighbours & plane);
        let (vertical, horizontal) = (below | above, left | right);
        let three = (below & above & horizontal) | (left & right & vertical);
        let two = (below & above) | (left & right) | (vertical & horizontal);
        let seeds = three | (two & union(&self.shifted(two)));
        (seeds | union(&self.shifted(seeds))) & plane
    }

    /// Closes the gaps from the top down, so that those still to close stay where they are.
    pub(crate) fn remove<const N: usize>(&self, planes: &mut [W; N], mut cells: W) {
        while !cells.is_zero() {
            let place = (W::zero().count_zeros() - 1 - cells.leading_zeros()) as usize;
            let cell = W::one() << place;
            let from_cell_up = self.column << (place - place % self.stride) & !(cell - W::one());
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
        (0..3).fold(empty, |near, _| near | union(&self.shifted(near)) & plane) & plane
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
        (0..self.width).fold([W::zero(); N], |image, x| {
            std::array::from_fn(|color| {
                image[color] << self.stride | self.column_of(planes[color], x)
            })
        })
    }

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
            let (job, frame) = (Job::default(), Frame::<u128>::new(width, 13));
            let (mut planes, mut field) = ([0; 3], Field::empty(width));
            for (one, other, placement) in drops {
                let landings = landings([one, other], placement % (4 * width as u16 - 2));
                frame.place(&mut planes, landings);
                landings.iter().for_each(|&(x, color)| field.columns[x].push(color));
                field.settle(&job).unwrap();
                prop_assert_eq!(&frame.field(&planes), &field);
                prop_assert_eq!(frame.is_under_cap(&planes), field.columns.iter().all(|column| column.len() <= 13));
                if !frame.is_under_cap(&planes) {
                    break;
                }
            }
        }
    }
}
