//! Beyond the Door: walk any token straight through doors whose near face has your colour.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit, walk};
use crate::cgt::grid::{EAST, Grid, Region, SOUTH};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{IDENTITY, Symmetry};

pub(super) struct Door;

impl Ruleset for Door {
    fn name(&self) -> &'static str {
        "door"
    }

    fn letters(&self) -> &'static [u8] {
        b"LRlr+o."
    }

    fn is_legal(&self, grid: &Grid) -> bool {
        walk::is_doubled(grid)
    }

    /// A capital is one player's from both sides. A small letter is that player's heading east or
    /// south, and the opponent's heading back.
    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let may_cross = |door: walk::Crossing| {
            let is_onwards = door.heading == EAST || door.heading == SOUTH;
            let namesake = if is_onwards { player } else { player.opponent() };
            door.letter == player.pick(b'L', b'R') || door.letter == namesake.pick(b'l', b'r')
        };
        walk::walks(grid, may_cross, |after, _| visit(after))
    }

    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        Ok(walk::regions(grid, b"LRlr"))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        &[IDENTITY]
    }

    fn negative(&self, _: &Grid) -> Option<Grid> {
        None
    }
}
