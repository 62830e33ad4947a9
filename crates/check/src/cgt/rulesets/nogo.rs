//! NoGo: place a stone so that every group of either colour keeps a liberty.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit};
use crate::cgt::grid::{Cell, Grid, Region, STRAIGHT};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{SQUARE, Symmetry};

pub(super) struct NoGo;

/// The liberties of a group: the empty squares beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Liberties {
    None,
    One(Cell),
    Several,
}

/// For each stone, the liberties of its group.
fn liberties(grid: &Grid) -> Grid<Liberties> {
    let mut liberties = grid.map(|_| Liberties::None);
    let are_alike = |one, other| grid.at(one) == grid.at(other);
    for group in grid.cells_with(b"xo").regions_joined(&STRAIGHT, are_alike) {
        let mut found = Liberties::None;
        for &stone in &group {
            for step in STRAIGHT {
                let this = Liberties::One(stone + step);
                if grid.at(stone + step) == b'.' && found != this {
                    found = if found == Liberties::None { this } else { Liberties::Several };
                }
            }
        }
        for &stone in &group {
            liberties.set(stone, found);
        }
    }
    liberties
}

impl Ruleset for NoGo {
    fn name(&self) -> &'static str {
        "nogo"
    }

    fn letters(&self) -> &'static [u8] {
        b"xo."
    }

    fn is_legal(&self, grid: &Grid) -> bool {
        let liberties = liberties(grid);
        let stones = grid.cells_with(b"xo");
        grid.cells().all(|cell| !stones.has(cell) || liberties.get(cell) != Some(Liberties::None))
    }

    /// A stone changes the liberties of only the groups beside it.
    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let liberties = liberties(grid);
        for cell in grid.cells() {
            if grid.at(cell) != b'.' {
                continue;
            }
            let mut has_liberty = false;
            let mut captures = false;
            for step in STRAIGHT {
                let neighbour = grid.at(cell + step);
                let has_another_liberty = liberties.get(cell + step) == Some(Liberties::Several);
                has_liberty |= neighbour == b'.';
                has_liberty |= neighbour == player.stone() && has_another_liberty;
                captures |= neighbour == player.opponent().stone() && !has_another_liberty;
            }
            if has_liberty && !captures {
                visit(grid.with(&[(cell, player.stone())]))?;
            }
        }
        Flow::Continue(())
    }

    /// Stones stay for ever, so an enemy stone beside a group is as good as the board's edge to it.
    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        let are_joined =
            |one, other| !matches!((grid.at(one), grid.at(other)), (b'x', b'o') | (b'o', b'x'));
        Ok(grid.cells_with(b"xo.").regions_joined(&STRAIGHT, are_joined))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        SQUARE
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.exchanging(b'x', b'o'))
    }
}
