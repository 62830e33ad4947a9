//! A low board as one machine word for each colour, column after column from the floor up.

use num_traits::PrimInt;

use crate::field::Field;
use crate::game::Color;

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

#[inline]
pub(crate) fn union<W: PrimInt>(planes: &[W]) -> W {
    planes.iter().fold(W::zero(), |all, &plane| all | plane)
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
    fn vanishing(&self, plane: W) -> W {
        let [below, above, left, right] = self.shifted(plane).map(|neighbours| neighbours & plane);
        let (vertical, horizontal) = (below | above, left | right);
        let three = (below & above & horizontal) | (left & right & vertical);
        let two = (below & above) | (left & right) | (vertical & horizontal);
        let seeds = three | (two & union(&self.shifted(two)));
        (seeds | union(&self.shifted(seeds))) & plane
    }

    /// Closes the gaps from the top down, so that those still to close stay where they are.
    fn remove<const N: usize>(&self, planes: &mut [W; N], mut cells: W) {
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

    /// How many pairs of neighbours share a colour.
    #[inline]
    pub(crate) fn bonds(&self, plane: W) -> u32 {
        (plane & plane >> 1).count_ones() + (plane & plane >> self.stride).count_ones()
    }

    #[inline]
    pub(crate) fn mirrored(&self, plane: W) -> W {
        (0..self.width).fold(W::zero(), |image, x| image << self.stride | self.column_of(plane, x))
    }

    pub(crate) fn field(&self, planes: &[W]) -> Field {
        let color_at =
            |place: usize| planes.iter().position(|&plane| plane >> place & W::one() == W::one());
        let column = |x: usize| {
            (x * self.stride..).map_while(color_at).map(|color| color as Color).collect()
        };
        Field { columns: (0..self.width).map(column).collect() }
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
            let (mut planes, mut field) = ([0; 3], Field { columns: vec![Vec::new(); width] });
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
