//! Domineering: Left fills two free squares of a column, and Right two of a row.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit, domineering_counts};
use crate::cgt::grid::{EAST, Grid, Region, SOUTH, STRAIGHT};
use crate::cgt::margins::Margins;
use crate::cgt::player::Player;
use crate::cgt::symmetry::{RECTANGLE, Symmetry, TRANSPOSITION};

pub(super) struct Domineering;

impl Ruleset for Domineering {
    fn name(&self) -> &'static str {
        "domineering"
    }

    fn letters(&self) -> &'static [u8] {
        b".#"
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let step = player.pick(SOUTH, EAST);
        for cell in grid.cells() {
            if grid.at(cell) == b'.' && grid.at(cell + step) == b'.' {
                visit(grid.with(&[(cell, b'#'), (cell + step, b'#')]))?;
            }
        }
        Flow::Continue(())
    }

    /// A domino covers two neighbours that have been free all along.
    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        Ok(grid.cells_with(b".").regions(&STRAIGHT))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        RECTANGLE
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.image(TRANSPOSITION))
    }

    fn margins(&self, grid: &Grid, player: Player) -> Option<Margins> {
        Some(match player {
            Player::Left => domineering_counts::margins(grid),
            Player::Right => domineering_counts::margins(&grid.image(TRANSPOSITION)),
        })
    }
}
