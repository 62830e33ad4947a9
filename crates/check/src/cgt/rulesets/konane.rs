//! Konane: jump over an enemy stone to an empty square and remove the stone, once or more in one
//! direction.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::{Grid, NO_SQUARE, Region, STRAIGHT};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{SQUARE, Symmetry};

pub(super) struct Konane;

/// Marks each single jump from a square that `own` stones may reach, over one that `enemy` stones
/// may reach, to one that may be empty. Says whether anything is new.
fn mark_jumps(
    grid: &Grid,
    own: &mut Grid<bool>,
    enemy: &Grid<bool>,
    touched: &mut Grid<bool>,
) -> bool {
    let mut has_grown = false;
    for from in grid.cells() {
        if !own.has(from) {
            continue;
        }
        for step in STRAIGHT {
            let over = from + step;
            let to = over + step;
            if enemy.has(over) && (grid.at(to) == b'.' || touched.has(to)) {
                has_grown |= own.insert(to);
                for cell in [from, over, to] {
                    has_grown |= touched.insert(cell);
                }
            }
        }
    }
    has_grown
}

impl Ruleset for Konane {
    fn name(&self) -> &'static str {
        "konane"
    }

    fn letters(&self) -> &'static [u8] {
        b"xo."
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let own = player.stone();
        let enemy = player.opponent().stone();
        let can_jump =
            |from, step| grid.at(from + step) == enemy && grid.at(from + step + step) == b'.';
        for start in grid.cells() {
            for step in STRAIGHT {
                if grid.at(start) != own || !can_jump(start, step) {
                    continue;
                }
                let mut after = grid.clone();
                let mut from = start;
                while can_jump(from, step) {
                    after.set(from, b'.');
                    after.set(from + step, b'.');
                    from = from + step + step;
                    after.set(from, own);
                    visit(after.clone())?;
                }
            }
        }
        Flow::Continue(())
    }

    /// The squares that a jump could touch if no stone ever left a square, and yet every square
    /// that a jump has touched counted as empty. Every real jump is among those jumps.
    fn regions(&self, grid: &Grid, job: &Job) -> Result<Vec<Region>, Stop> {
        let mut left = grid.cells_with(b"x");
        let mut right = grid.cells_with(b"o");
        let mut touched = grid.map(|_| false);
        loop {
            job.check()?;
            let left_has_grown = mark_jumps(grid, &mut left, &right, &mut touched);
            let right_has_grown = mark_jumps(grid, &mut right, &left, &mut touched);
            let is_full = grid.cells().all(|cell| touched.has(cell) || grid.at(cell) == NO_SQUARE);
            if is_full || !(left_has_grown || right_has_grown) {
                return Ok(touched.regions(&STRAIGHT));
            }
        }
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        SQUARE
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.exchanging(b'x', b'o'))
    }
}
