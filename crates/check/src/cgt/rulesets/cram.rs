//! Cram: either player fills two free squares, of a column or of a row.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::{EAST, Grid, Region, SOUTH, STRAIGHT};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{SQUARE, Symmetry};

pub(super) struct Cram;

impl Ruleset for Cram {
    fn name(&self) -> &'static str {
        "cram"
    }

    fn letters(&self) -> &'static [u8] {
        b".#"
    }

    fn moves(&self, grid: &Grid, _: Player, visit: Visit<'_>) -> Flow {
        for cell in grid.cells() {
            for step in [SOUTH, EAST] {
                if grid.at(cell) == b'.' && grid.at(cell + step) == b'.' {
                    visit(grid.with(&[(cell, b'#'), (cell + step, b'#')]))?;
                }
            }
        }
        Flow::Continue(())
    }

    /// A domino covers two neighbours that have been free all along.
    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        Ok(grid.cells_with(b".").regions(&STRAIGHT))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        SQUARE
    }

    /// Both players have the same moves.
    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.clone())
    }
}
