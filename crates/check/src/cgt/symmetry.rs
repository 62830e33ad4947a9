//! The eight symmetries of the square, and the least image of a grid.

use super::grid::{Cell, Grid};

/// A way to lay a grid down again.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    /// East and west change places.
    mirrors: bool,
    /// North and south change places.
    flips: bool,
    /// After that, rows become columns.
    transposes: bool,
}

pub(super) const IDENTITY: Symmetry = Symmetry { mirrors: false, flips: false, transposes: false };
pub(super) const MIRROR: Symmetry = Symmetry { mirrors: true, ..IDENTITY };
pub(super) const TRANSPOSITION: Symmetry = Symmetry { transposes: true, ..IDENTITY };
const FLIP: Symmetry = Symmetry { flips: true, ..IDENTITY };
const HALF_TURN: Symmetry = Symmetry { mirrors: true, ..FLIP };

/// The symmetries under which rows stay rows.
pub(super) const RECTANGLE: &[Symmetry] = &[IDENTITY, MIRROR, FLIP, HALF_TURN];
pub(super) const SQUARE: &[Symmetry] = &[
    IDENTITY,
    MIRROR,
    FLIP,
    HALF_TURN,
    TRANSPOSITION,
    Symmetry { transposes: true, ..MIRROR },
    Symmetry { transposes: true, ..FLIP },
    Symmetry { transposes: true, ..HALF_TURN },
];

/// A grid seen through a symmetry. Comparing two of these needs no copy of either.
#[derive(Clone, Copy)]
struct Image<'a> {
    grid: &'a Grid,
    symmetry: Symmetry,
}

impl Image<'_> {
    fn width(self) -> i32 {
        if self.symmetry.transposes { self.grid.height } else { self.grid.width }
    }

    fn height(self) -> i32 {
        if self.symmetry.transposes { self.grid.width } else { self.grid.height }
    }

    fn at(self, mut cell: Cell) -> u8 {
        if self.symmetry.transposes {
            cell = Cell { row: cell.column, column: cell.row };
        }
        if self.symmetry.flips {
            cell.row = self.grid.height - 1 - cell.row;
        }
        if self.symmetry.mirrors {
            cell.column = self.grid.width - 1 - cell.column;
        }
        self.grid.at(cell)
    }

    /// Orders two images of one grid by width, and then by their letters row by row.
    fn is_less_than(self, other: Self) -> bool {
        if self.width() != other.width() {
            return self.width() < other.width();
        }
        for row in 0..self.height() {
            for column in 0..self.width() {
                let cell = Cell { row, column };
                if self.at(cell) != other.at(cell) {
                    return self.at(cell) < other.at(cell);
                }
            }
        }
        false
    }
}

impl Grid {
    pub(super) fn image(&self, symmetry: Symmetry) -> Self {
        let image = Image { grid: self, symmetry };
        let mut copy = Self::filled(image.width(), image.height(), 0);
        for row in 0..image.height() {
            for column in 0..image.width() {
                let cell = Cell { row, column };
                copy.set(cell, image.at(cell));
            }
        }
        copy
    }

    /// The least image under `symmetries`. They form a group, so all the images have the same one.
    pub(super) fn least_image(&self, symmetries: &[Symmetry]) -> Self {
        let mut least = Image { grid: self, symmetry: symmetries[0] };
        for &symmetry in &symmetries[1..] {
            let image = Image { grid: self, symmetry };
            if image.is_less_than(least) {
                least = image;
            }
        }
        self.image(least.symmetry)
    }
}
