//! One symmetry: a permutation of the pegs, and one of the colours.

use super::family::Renaming;
use crate::game::codes::{Code, Codes, MAX_COLORS, MAX_PEGS};

/// Moves the pegs of a code and renames its colours. Counting from 1, the symmetry that swaps the
/// first two pegs and the colours 3 and 4 maps `1233` to `2144`.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    /// Where each peg goes.
    pub(crate) pegs: [u8; MAX_PEGS],
    /// What each colour becomes.
    pub(crate) colors: [u8; MAX_COLORS],
}

impl Symmetry {
    pub(super) const IDENTITY: Self = Self { pegs: identity(), colors: identity() };

    pub(super) fn swapping_colors(one: u8, other: u8) -> Self {
        let mut swap = Self::IDENTITY;
        swap.colors.swap(one.into(), other.into());
        swap
    }

    /// Where each peg goes, and then what each colour becomes.
    #[inline]
    pub(super) fn to_renaming(self) -> Renaming {
        let mut renaming = Renaming::from_slice(&self.pegs);
        renaming.extend_from_slice(&self.colors);
        renaming
    }

    #[inline]
    pub(super) fn of_renaming(renaming: &Renaming) -> Self {
        let mut symmetry = Self::IDENTITY;
        symmetry.pegs.copy_from_slice(&renaming[..MAX_PEGS]);
        symmetry.colors.copy_from_slice(&renaming[MAX_PEGS..]);
        symmetry
    }

    pub(crate) fn inverse(&self) -> Self {
        Self { pegs: inverse(self.pegs), colors: inverse(self.colors) }
    }

    #[inline]
    pub(super) fn image(&self, codes: Codes, code: &Code) -> Code {
        let mut image = [0; MAX_PEGS];
        for (&color, &target) in code[..codes.pegs].iter().zip(&self.pegs) {
            image[usize::from(target)] = self.colors[usize::from(color)];
        }
        image
    }
}

const fn identity<const N: usize>() -> [u8; N] {
    let mut permutation = [0; N];
    let mut place = 0;
    while place < N {
        permutation[place] = place as u8;
        place += 1;
    }
    permutation
}

fn inverse<const N: usize>(permutation: [u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    for (from, to) in permutation.into_iter().enumerate() {
        inverse[usize::from(to)] = from as u8;
    }
    inverse
}
