//! Amazons: move as a chess queen, then burn a square to which she could move from there.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::{Cell, Grid, Region, STRAIGHT_OR_DIAGONAL};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{SQUARE, Symmetry};

pub(super) struct Amazons;

/// The squares to which a queen on `from` can move.
fn in_sight(grid: &Grid, from: Cell) -> Vec<Cell> {
    let mut seen = Vec::new();
    for step in STRAIGHT_OR_DIAGONAL {
        let mut cell = from + step;
        while grid.at(cell) == b'.' {
            seen.push(cell);
            cell = cell + step;
        }
    }
    seen
}

impl Ruleset for Amazons {
    fn name(&self) -> &'static str {
        "amazons"
    }

    fn letters(&self) -> &'static [u8] {
        b"xo.#"
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        for from in grid.cells() {
            if grid.at(from) != player.stone() {
                continue;
            }
            for to in in_sight(grid, from) {
                let moved = grid.with(&[(from, b'.'), (to, player.stone())]);
                for shot in in_sight(&moved, to) {
                    visit(moved.with(&[(shot, b'#')]))?;
                }
            }
        }
        Flow::Continue(())
    }

    /// A burnt square stays burnt, and an amazon and her arrow go by king's steps over the others.
    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        Ok(grid.cells_with(b"xo.").regions(&STRAIGHT_OR_DIAGONAL))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        SQUARE
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.exchanging(b'x', b'o'))
    }
}
