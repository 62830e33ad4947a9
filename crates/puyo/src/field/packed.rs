//! A small field in three vector registers: a lane for each column, a bit for each row, and a
//! register for each bit of a cell's code.
//!
//! Comparing the registers with shifted copies of themselves finds the bonds of all colours at once.

use bytemuck::cast;
use hissho_job::with_simd;
use wide::u16x8;

use super::plain::{Field, NUISANCE};
use super::score::Cleared;
use crate::game::Color;

const COLUMNS: usize = 8;
const ROWS: usize = 16;
/// Code 0 is an empty cell, and those above this one are colours.
pub(crate) const NUISANCE_CODE: usize = 1;
pub(crate) const FIRST_COLOR_CODE: usize = NUISANCE_CODE + 1;

pub(crate) type Cells = u16x8;

/// A field of at most 8 columns, 16 rows and 6 colours, on which chains run bit-parallel.
#[derive(Clone, Copy)]
pub struct Packed {
    planes: [Cells; 3],
    visible: Cells,
}

#[inline(always)]
pub(crate) fn to_left(cells: Cells) -> Cells {
    let [_, b, c, d, e, f, g, h] = cells.to_array();
    Cells::from_array([b, c, d, e, f, g, h, 0])
}

#[inline(always)]
pub(crate) fn to_right(cells: Cells) -> Cells {
    let [a, b, c, d, e, f, g, _] = cells.to_array();
    Cells::from_array([0, a, b, c, d, e, f, g])
}

#[inline(always)]
pub(crate) fn is_empty(cells: Cells) -> bool {
    cells.simd_eq(Cells::ZERO).all()
}

#[inline(always)]
pub(crate) fn count(cells: Cells) -> u32 {
    cast::<_, u128>(cells).count_ones()
}

/// A code, as what each plane has in a cell of that code.
#[derive(Clone, Copy)]
pub(crate) struct CodeBits([Cells; 3]);

impl CodeBits {
    pub(crate) fn new(code: usize) -> Self {
        Self([1, 2, 4].map(|bit| if code & bit == 0 { Cells::ZERO } else { Cells::MAX }))
    }
}

/// The cells whose neighbour above, below, on the right and on the left has their colour.
#[derive(Clone, Copy)]
pub(crate) struct Bonds([Cells; 4]);

impl Bonds {
    /// The cells that are bonded to one of `cells`.
    #[inline(always)]
    fn beside(self, cells: Cells) -> Cells {
        let [up, down, right, left] = self.0;
        (up & cells >> 1 | down & cells << 1) | (right & to_left(cells) | left & to_right(cells))
    }

    /// A group has four cells or more exactly when one cell has three bonds, or two bonded cells
    /// have two each. Every cell of such a group is one of those or bonded to one.
    #[inline(always)]
    fn vanishing(self) -> Cells {
        let [up, down, right, left] = self.0;
        let vertical = up | down;
        let horizontal = left | right;
        let three = (up & down & horizontal) | (left & right & vertical);
        let two = (up & down) | (left & right) | (vertical & horizontal);
        let seeds = three | (two & self.beside(two));
        seeds | self.beside(seeds)
    }

    /// The cells of the groups of two or more.
    #[inline(always)]
    pub(crate) fn in_twos(self) -> Cells {
        let [up, down, right, left] = self.0;
        (up | down) | (left | right)
    }

    /// The cells of the groups of three or more.
    #[inline(always)]
    pub(crate) fn in_threes(self) -> Cells {
        let [up, down, right, left] = self.0;
        let middles = (up & down) | (left & right) | ((up | down) & (left | right));
        middles | self.beside(middles)
    }

    /// The groups that make up `cells`.
    pub(crate) fn groups(self, cells: Cells) -> impl Iterator<Item = Cells> {
        let mut rest: u128 = cast(cells);
        std::iter::from_fn(move || {
            if rest == 0 {
                return None;
            }
            let mut group: Cells = cast(rest & rest.wrapping_neg());
            while !is_empty(self.beside(group) & !group) {
                group |= self.beside(group);
            }
            rest ^= cast::<_, u128>(group);
            Some(group)
        })
    }
}

/// What vanishes in one round of a chain.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub(crate) bonds: Bonds,
    /// The coloured puyos.
    pub(crate) vanishing: Cells,
    /// The coloured puyos, and the nuisance beside them.
    pub(crate) gone: Cells,
}

impl Packed {
    /// `None` if the field is too large.
    pub fn new(field: &Field) -> Option<Self> {
        Self::with_colors(field, &[])
    }

    /// The codes from [`FIRST_COLOR_CODE`] on go to `first_colors`, and then to any others.
    pub(crate) fn with_colors(field: &Field, first_colors: &[Color]) -> Option<Self> {
        if field.columns.len() > COLUMNS || field.height() > ROWS {
            return None;
        }
        let mut planes = [[0; COLUMNS]; 3];
        // The colour of each code, and the number of codes in use.
        let mut colors = [NUISANCE; 8];
        let mut codes = FIRST_COLOR_CODE + first_colors.len();
        colors.get_mut(FIRST_COLOR_CODE..codes)?.copy_from_slice(first_colors);
        for ((x, y), color) in field.cells() {
            let code = (NUISANCE_CODE..codes).find(|&code| colors[code] == color).unwrap_or(codes);
            *colors.get_mut(code)? = color;
            codes = codes.max(code + 1);
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane[x] |= (code as u16 >> bit & 1) << y;
            }
        }
        let visible = Cells::splat(u16::MAX >> ROWS.saturating_sub(field.visible_rows()));
        Some(Self { planes: planes.map(Cells::from_array), visible })
    }

    #[inline(always)]
    pub(crate) fn planes(&self) -> [Cells; 3] {
        self.planes
    }

    #[inline(always)]
    pub(crate) fn filled(&self) -> Cells {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    #[inline(always)]
    pub(crate) fn colored(&self) -> Cells {
        self.planes[1] | self.planes[2]
    }

    /// The cells of one code, the hidden ones too.
    #[inline(always)]
    pub(crate) fn cells_of(&self, CodeBits(bits): &CodeBits) -> Cells {
        let [low, middle, high] = self.planes;
        !((low ^ bits[0]) | (middle ^ bits[1]) | (high ^ bits[2]))
    }

    /// `cells` must be empty.
    #[inline(always)]
    pub(crate) fn fill(&mut self, cells: Cells, CodeBits(bits): &CodeBits) {
        for (plane, &bit) in self.planes.iter_mut().zip(bits) {
            *plane |= cells & bit;
        }
    }

    #[inline(always)]
    pub(crate) fn bonds(&self) -> Bonds {
        let [low, middle, high] = self.planes;
        let colored = (middle | high) & self.visible;
        let differs_above: Cells = (low ^ low >> 1) | (middle ^ middle >> 1) | (high ^ high >> 1);
        let differs_right =
            (low ^ to_left(low)) | (middle ^ to_left(middle)) | (high ^ to_left(high));
        let up = !differs_above & (colored & self.visible >> 1);
        let right = !differs_right & colored;
        Bonds([up, up << 1, right, to_right(right)])
    }

    /// Fewer than eight puyos are one group, whose colour does not matter to the score.
    #[inline(always)]
    fn cleared(&self, bonds: Bonds, vanishing: Cells) -> Cleared {
        match count(vanishing) {
            size @ ..8 => Cleared::default().with_group(0, size.into()),
            _ => self.cleared_by_groups(bonds, vanishing),
        }
    }

    #[inline(never)]
    fn cleared_by_groups(self, bonds: Bonds, vanishing: Cells) -> Cleared {
        let mut cleared = Cleared::default();
        for group in bonds.groups(vanishing) {
            let code = self
                .planes
                .iter()
                .fold(0, |code, &plane| 2 * code + u8::from(!is_empty(plane & group)));
            cleared = cleared.with_group(code, count(group).into());
        }
        cleared
    }

    /// Closes the lowest gap of every column at once, until none is left.
    #[inline(always)]
    pub(crate) fn remove(&mut self, mut cells: Cells) {
        loop {
            let less = cells - Cells::ONE;
            let below = !cells & less;
            self.planes = self.planes.map(|plane| plane & below | !below & plane >> 1);
            cells = (cells & less) >> 1;
            if is_empty(cells) {
                return;
            }
        }
    }

    /// What vanishes next, if anything does.
    #[inline(always)]
    pub(crate) fn next_round(&self) -> Option<Round> {
        let bonds = self.bonds();
        let vanishing = bonds.vanishing();
        if is_empty(vanishing) {
            return None;
        }
        let nuisance = self.planes[0] & !self.colored() & self.visible;
        let beside = (vanishing << 1 | vanishing >> 1) | (to_left(vanishing) | to_right(vanishing));
        Some(Round { bonds, vanishing, gone: vanishing | nuisance & beside })
    }

    /// One round: what it was worth, and the cells that it emptied.
    #[inline(always)]
    fn round(&mut self) -> Option<(Cleared, Cells)> {
        let Round { bonds, vanishing, gone } = self.next_round()?;
        let cleared = self.cleared(bonds, vanishing);
        self.remove(gone);
        Some((cleared, gone))
    }

    /// Lets the whole chain run, and gives its length and its score.
    pub fn settle(&mut self) -> (u64, u64) {
        with_simd(
            #[inline(always)]
            || {
                // A copy stays in registers.
                let mut field = *self;
                let mut length = 0;
                let mut score = 0;
                while let Some((cleared, _)) = field.round() {
                    length += 1;
                    score += cleared.score(length);
                }
                *self = field;
                (length, score)
            },
        )
    }

    pub(super) fn has_group(&self) -> bool {
        !is_empty(self.bonds().vanishing())
    }

    /// As [`Field::vanishing`].
    pub(super) fn vanishing(mut self) -> Option<(Cleared, Vec<(usize, usize)>)> {
        let (cleared, gone) = self.round()?;
        let cells = (0..COLUMNS).flat_map(|x| (0..ROWS).map(move |y| (x, y)));
        Some((cleared, cells.filter(|&(x, y)| gone.to_array()[x] >> y & 1 == 1).collect()))
    }
}

#[cfg(test)]
mod tests {
    use hissho_job::Job;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn packed_fields_settle_as_plain_ones(
            cells in prop::collection::vec(prop::collection::vec(0u8..40, 0..=ROWS), 1..=COLUMNS),
            colors in 2u8..=6,
            is_real: bool,
        ) {
            let color = |cell: &u8| if *cell < 4 { NUISANCE } else { cell % colors };
            let columns = cells.iter().map(|column| column.iter().map(color).collect()).collect();
            let mut field = Field { columns, is_real };
            let mut packed = Packed::new(&field).unwrap();
            let mut length = 0;
            let mut score = 0;
            let chain = field.clone().settle(&Job::default()).unwrap();
            while let Some((cleared, cells)) = field.vanishing() {
                length += 1;
                score += cleared.score(length);
                field.remove(&cells);
            }
            prop_assert_eq!(packed.settle(), (length, score));
            prop_assert_eq!((chain.chain, chain.score), (length, score));
            prop_assert_eq!(chain.settled, field.to_string());
        }
    }
}
