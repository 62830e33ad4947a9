//! Toads and Frogs: Left's toads go east and Right's frogs west, by a step or a jump over one enemy.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::{Cell, EAST, Grid, Region, WEST};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{IDENTITY, MIRROR, Symmetry};

pub(super) struct ToadsAndFrogs;

/// Where a piece of `player` on `from` can go, if the `vacant` squares are empty.
fn destination(grid: &Grid, from: Cell, player: Player, vacant: &Grid<bool>) -> Option<Cell> {
    let step = player.pick(EAST, WEST);
    let next = from + step;
    if grid.at(from) != player.pick(b't', b'f') {
        None
    } else if vacant.has(next) {
        Some(next)
    } else if grid.at(next) == player.pick(b'f', b't') && vacant.has(next + step) {
        Some(next + step)
    } else {
        None
    }
}

impl Ruleset for ToadsAndFrogs {
    fn name(&self) -> &'static str {
        "toads-and-frogs"
    }

    fn letters(&self) -> &'static [u8] {
        b"tf."
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let vacant = grid.cells_with(b".");
        for from in grid.cells() {
            if let Some(to) = destination(grid, from, player, &vacant) {
                visit(grid.with(&[(from, b'.'), (to, grid.at(from))]))?;
            }
        }
        Flow::Continue(())
    }

    /// The runs of squares that may ever be empty. A piece on any other never moves, and is never
    /// jumped: the jump would empty the square before it.
    fn regions(&self, grid: &Grid, job: &Job) -> Result<Vec<Region>, Stop> {
        let mut vacant = grid.cells_with(b".");
        let mut has_grown = true;
        while has_grown {
            job.check()?;
            has_grown = false;
            for from in grid.cells() {
                for player in Player::BOTH {
                    if destination(grid, from, player, &vacant).is_some() {
                        has_grown |= vacant.insert(from);
                    }
                }
            }
        }
        Ok(vacant.regions(&[EAST, WEST]))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        &[IDENTITY]
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.image(MIRROR).exchanging(b't', b'f'))
    }
}
