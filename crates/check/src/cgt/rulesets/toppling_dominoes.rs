//! Toppling Dominoes: push a domino of your colour or a green one east or west. It falls, with all
//! on that side of it as far as a gap.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::{EAST, Grid, Region, WEST};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{IDENTITY, MIRROR, Symmetry};

pub(super) struct TopplingDominoes;

const STANDING: &[u8] = b"lre";

impl Ruleset for TopplingDominoes {
    fn name(&self) -> &'static str {
        "toppling-dominoes"
    }

    fn letters(&self) -> &'static [u8] {
        b"lre."
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        for pushed in grid.cells() {
            if grid.at(pushed) != player.pick(b'l', b'r') && grid.at(pushed) != b'e' {
                continue;
            }
            for step in [EAST, WEST] {
                let mut after = grid.clone();
                let mut falling = pushed;
                while STANDING.contains(&grid.at(falling)) {
                    after.set(falling, b'.');
                    falling = falling + step;
                }
                visit(after)?;
            }
        }
        Flow::Continue(())
    }

    /// No domino stands up again, so toppling never passes a gap.
    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        Ok(grid.cells_with(STANDING).regions(&[EAST, WEST]))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        &[IDENTITY, MIRROR]
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.exchanging(b'l', b'r'))
    }
}
