//! Turning Tiles: slide any token straight over tiles of your colour or green, which turn black.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::{Grid, Region, STRAIGHT};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{SQUARE, Symmetry};

pub(super) struct Tiles;

impl Ruleset for Tiles {
    fn name(&self) -> &'static str {
        "tiles"
    }

    fn letters(&self) -> &'static [u8] {
        b"LRGo."
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let may_enter = |cell| grid.at(cell) == player.pick(b'L', b'R') || grid.at(cell) == b'G';
        for start in grid.cells() {
            for step in STRAIGHT {
                if grid.at(start) != b'o' || !may_enter(start + step) {
                    continue;
                }
                let mut after = grid.clone();
                let mut token = start;
                while may_enter(token + step) {
                    after.set(token, b'.');
                    token = token + step;
                    after.set(token, b'o');
                    visit(after.clone())?;
                }
            }
        }
        Flow::Continue(())
    }

    /// No tile ever appears, so a token with none beside it is stuck for good.
    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        let tiles = grid.cells_with(b"LRG");
        let mut live = tiles.clone();
        for cell in grid.cells() {
            if grid.at(cell) == b'o' && STRAIGHT.iter().any(|&step| tiles.has(cell + step)) {
                live.insert(cell);
            }
        }
        Ok(live.regions(&STRAIGHT))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        SQUARE
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.exchanging(b'L', b'R'))
    }
}
