//! What the games on a doubled grid share. A token `o` walks straight along edges, over free
//! vertices `+`, and each vertex that it leaves becomes `.`.

use super::Flow;
use crate::cgt::grid::{Cell, Grid, Region, STRAIGHT, Step};

/// An edge that a token is about to cross.
pub(super) struct Crossing {
    pub(super) letter: u8,
    pub(super) heading: Step,
    /// No edge has been crossed yet in this move.
    pub(super) is_first: bool,
}

/// Visits the position after each walk, with the vertex on which the token stops.
pub(super) fn walks(
    grid: &Grid,
    may_cross: impl Fn(Crossing) -> bool,
    mut visit: impl FnMut(Grid, Cell) -> Flow,
) -> Flow {
    for start in grid.cells() {
        for heading in STRAIGHT {
            let may_leave = |from: Cell| {
                let letter = grid.at(from + heading);
                grid.at(from + heading + heading) == b'+'
                    && may_cross(Crossing { letter, heading, is_first: from == start })
            };
            if grid.at(start) != b'o' || !may_leave(start) {
                continue;
            }
            let mut after = grid.clone();
            let mut token = start;
            while may_leave(token) {
                after.set(token, b'.');
                token = token + heading + heading;
                after.set(token, b'o');
                visit(after.clone(), token)?;
            }
        }
    }
    Flow::Continue(())
}

/// No vertex ever becomes free, and a token comes only to free ones. So an edge can be crossed only
/// if it has a free vertex at one end now, and a free vertex or a token at the other.
pub(super) fn regions(grid: &Grid, edge_letters: &[u8]) -> Vec<Region> {
    let edges = grid.cells_with(edge_letters);
    let mut live = grid.map(|_| false);
    for edge in grid.cells() {
        if !edges.has(edge) {
            continue;
        }
        for step in STRAIGHT {
            if matches!(grid.at(edge - step), b'+' | b'o') && grid.at(edge + step) == b'+' {
                for cell in [edge - step, edge, edge + step] {
                    live.insert(cell);
                }
            }
        }
    }
    live.regions(&STRAIGHT)
}

/// Whether vertices alternate with edges, with a vertex in each corner.
pub(super) fn is_doubled(grid: &Grid) -> bool {
    let is_in_place = |cell: Cell| {
        let odd_coordinates = cell.row % 2 + cell.column % 2;
        match grid.at(cell) {
            b'.' => true,
            b'+' | b'o' => odd_coordinates == 0,
            _ => odd_coordinates == 1,
        }
    };
    grid.width % 2 == 1 && grid.height % 2 == 1 && grid.cells().all(is_in_place)
}
