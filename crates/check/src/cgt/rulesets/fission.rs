//! Fission: split a stone into the two empty squares beside it, of its column for Left and of its
//! row for Right.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::{EAST, Grid, Region, SOUTH, STRAIGHT};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{RECTANGLE, Symmetry, TRANSPOSITION};

pub(super) struct Fission;

impl Ruleset for Fission {
    fn name(&self) -> &'static str {
        "fission"
    }

    fn letters(&self) -> &'static [u8] {
        b"x.#"
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let step = player.pick(SOUTH, EAST);
        for cell in grid.cells() {
            if [cell - step, cell, cell + step].map(|cell| grid.at(cell)) == *b".x." {
                visit(grid.with(&[(cell - step, b'x'), (cell, b'.'), (cell + step, b'x')]))?;
            }
        }
        Flow::Continue(())
    }

    /// The squares that a split could touch if a touched square counted both as a stone and as
    /// empty. Every real split is among those splits.
    fn regions(&self, grid: &Grid, job: &Job) -> Result<Vec<Region>, Stop> {
        let mut touched = grid.map(|_| false);
        loop {
            job.check()?;
            let mut has_grown = false;
            for cell in grid.cells() {
                for step in [SOUTH, EAST] {
                    let line = [(cell - step, b'.'), (cell, b'x'), (cell + step, b'.')];
                    if line.iter().all(|&(cell, need)| grid.at(cell) == need || touched.has(cell)) {
                        for (cell, _) in line {
                            has_grown |= touched.insert(cell);
                        }
                    }
                }
            }
            if !has_grown {
                return Ok(touched.regions(&STRAIGHT));
            }
        }
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        RECTANGLE
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.image(TRANSPOSITION))
    }
}
