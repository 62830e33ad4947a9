//! Clobber: move a stone onto an enemy stone beside it, which is removed.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::{Grid, Region, STRAIGHT};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{SQUARE, Symmetry};

pub(super) struct Clobber;

impl Ruleset for Clobber {
    fn name(&self) -> &'static str {
        "clobber"
    }

    fn letters(&self) -> &'static [u8] {
        b"xo."
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let own = player.stone();
        let enemy = player.opponent().stone();
        for from in grid.cells() {
            for step in STRAIGHT {
                if grid.at(from) == own && grid.at(from + step) == enemy {
                    visit(grid.with(&[(from, b'.'), (from + step, own)]))?;
                }
            }
        }
        Flow::Continue(())
    }

    /// An empty square stays empty, so a move is between two neighbours that have stones now.
    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        Ok(grid.cells_with(b"xo").regions(&STRAIGHT))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        SQUARE
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.exchanging(b'x', b'o'))
    }
}
