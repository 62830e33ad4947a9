//! Go on Lattice: walk any token straight along edges of your colour.

use hissho_job::{Job, Stop};

use super::{Flow, Ruleset, Visit, walk};
use crate::cgt::grid::{Grid, Region, STRAIGHT};
use crate::cgt::player::Player;
use crate::cgt::symmetry::{SQUARE, Symmetry};

#[derive(PartialEq, Eq)]
pub(super) enum Lattice {
    /// Nobody crosses a dotted edge. It takes the opponent's colour when a token stops beside it.
    Corrected,
    /// A dotted edge is open to both players, as the first edge of a move.
    Original,
}

impl Ruleset for Lattice {
    fn name(&self) -> &'static str {
        match self {
            Self::Corrected => "lattice",
            Self::Original => "lattice-original",
        }
    }

    fn letters(&self) -> &'static [u8] {
        b"LRD+o."
    }

    fn is_legal(&self, grid: &Grid) -> bool {
        walk::is_doubled(grid)
    }

    fn moves(&self, grid: &Grid, player: Player, visit: Visit<'_>) -> Flow {
        let may_cross = |edge: walk::Crossing| {
            edge.letter == player.pick(b'L', b'R')
                || (*self == Self::Original && edge.letter == b'D' && edge.is_first)
        };
        walk::walks(grid, may_cross, |mut after, stop| {
            for step in STRAIGHT {
                if *self == Self::Corrected && after.at(stop + step) == b'D' {
                    after.set(stop + step, player.pick(b'R', b'L'));
                }
            }
            visit(after)
        })
    }

    fn regions(&self, grid: &Grid, _: &Job) -> Result<Vec<Region>, Stop> {
        Ok(walk::regions(grid, b"LRD"))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        SQUARE
    }

    fn negative(&self, grid: &Grid) -> Option<Grid> {
        Some(grid.exchanging(b'L', b'R'))
    }
}
