//! Hashes that describe the part which each peg and each colour plays in a set of secrets.
//!
//! A *cell* is one colour at one peg. Its hash depends on the secrets that have that colour there,
//! but not on the numbers of pegs or the names of colours. So a symmetry moves the hashes about and
//! changes none, and it can only map a peg or a colour to one with the same hash. This is one round
//! of colour refinement, as programs for graph isomorphism use it.

use arrayvec::ArrayVec;

use crate::game::codes::{Code, Codes, MAX_COLORS};
use crate::ids::CodeId;

/// Pegs times colours, in a game whose codes all have a [`CodeId`]. Taking an index modulo this
/// changes nothing, and spares a bounds check.
pub(super) const MOST_CELLS: usize = 128;
const GOLDEN_RATIO: u32 = 0x9e37_79b1;

/// The hash of each cell, peg by peg.
pub(super) struct Profile {
    codes: Codes,
    cells: [u32; MOST_CELLS],
}

/// A colour with a hash of its cells.
#[derive(Clone, Copy)]
pub(super) struct HashedColor {
    pub(super) hash: u32,
    pub(super) color: u8,
}

pub(super) type HashedColors = ArrayVec<HashedColor, MAX_COLORS>;

#[inline]
pub(super) fn mix(value: u32) -> u32 {
    let value = (value ^ 0x5bd1_e995).wrapping_mul(GOLDEN_RATIO);
    (value ^ value >> 15).wrapping_mul(0x85eb_ca6b)
}

#[inline]
fn cell_index(codes: Codes, peg: usize, color: usize) -> usize {
    (peg * codes.colors + color) % MOST_CELLS
}

impl Profile {
    /// `all` has every code of the game, by its number.
    #[inline]
    pub(super) fn new(codes: Codes, all: &[Code], secrets: &[CodeId]) -> Self {
        debug_assert!(codes.pegs * codes.colors <= MOST_CELLS);
        let cells_of = |secret: CodeId| {
            let colors = all[usize::from(secret)][..codes.pegs].iter().enumerate();
            colors.map(move |(peg, &color)| cell_index(codes, peg, color.into()))
        };
        // First, a cell's hash is made of how often it occurs, and how often its colour does.
        let mut counts = [0u32; MOST_CELLS];
        for &secret in secrets {
            for cell in cells_of(secret) {
                counts[cell] += 1;
            }
        }
        let mut first_hashes = counts;
        for color in 0..codes.colors {
            let uses: u32 = (0..codes.pegs).map(|peg| counts[cell_index(codes, peg, color)]).sum();
            for peg in 0..codes.pegs {
                let cell = cell_index(codes, peg, color);
                first_hashes[cell] = mix(counts[cell] ^ uses << 16);
            }
        }
        // Then each secret gets a hash from its cells, and adds it to each of them.
        let mut cells = first_hashes;
        for &secret in secrets {
            let sum = cells_of(secret).map(|cell| first_hashes[cell]).fold(0, u32::wrapping_add);
            let secret_hash = mix(sum);
            for cell in cells_of(secret) {
                cells[cell] = cells[cell].wrapping_add(secret_hash);
            }
        }
        Self { codes, cells }
    }

    #[inline]
    fn cell(&self, peg: usize, color: usize) -> u32 {
        self.cells[cell_index(self.codes, peg, color)]
    }

    /// A hash of a peg that does not depend on the names of the colours.
    #[inline]
    pub(super) fn peg_hash(&self, peg: usize) -> u32 {
        (0..self.codes.colors).map(|color| mix(self.cell(peg, color))).fold(0, u32::wrapping_add)
    }

    /// Each colour with a hash of its cells at `pegs`, taken in that order. They are sorted by hash.
    #[inline]
    pub(super) fn sorted_colors(&self, pegs: &[u8]) -> HashedColors {
        let hashed = |color: usize| {
            let mut hash = 0u32;
            for &peg in pegs {
                hash = hash.wrapping_mul(GOLDEN_RATIO).wrapping_add(self.cell(peg.into(), color));
            }
            HashedColor { hash, color: color as u8 }
        };
        let mut colors: HashedColors = (0..self.codes.colors).map(hashed).collect();
        colors.sort_unstable_by_key(|one| u64::from(one.hash) << 8 | u64::from(one.color));
        colors
    }
}
