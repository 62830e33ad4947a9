//! What the games on a doubled grid share: tokens walk along edges to vertices not yet visited.

use crate::board::Move;
use crate::cells::{Cell, Cells};
use crate::evaluator::Visit;
use crate::grid::{Direction, Grid};

/// Visits each straight walk with the free vertices and the tokens after it. `may_cross` is given
/// an edge, the direction, and whether the edge is the first of the walk.
#[inline]
pub(super) fn walks<B: Cells>(
    grid: &Grid<B>,
    [free, tokens]: [&B; 2],
    may_cross: impl Fn(Cell, Direction, bool) -> bool,
    mut visit: impl FnMut(Move, B, B) -> Visit,
) -> Visit {
    for from in tokens.cells() {
        for direction in Direction::STRAIGHT {
            let mut ray = grid.ray(from, direction);
            let mut still_free = free.clone();
            let mut is_first = true;
            while let Some(edge) = ray.next()
                && let Some(to) = ray.next()
                && free.has(to)
                && may_cross(edge, direction, is_first)
            {
                is_first = false;
                still_free.toggle(to);
                visit(Move::new(from, to), still_free.clone(), tokens.toggled([from, to]))?;
            }
        }
    }
    Ok(())
}

/// An edge matters only with a free vertex at one end, and a free vertex or a token at the other.
#[inline]
pub(super) fn regions<B: Cells>(
    grid: &Grid<B>,
    [free, tokens]: [&B; 2],
    edges: &B,
    visit: impl FnMut(B) -> Visit,
) -> Visit {
    let ends = free.or(tokens);
    let mut between_ends = B::default();
    for direction in Direction::STRAIGHT {
        let between = grid.shifted(&ends, direction).and(&grid.shifted(free, direction.back()));
        between_ends = between_ends.or(&between);
    }
    let live_edges = between_ends.and(edges);
    let able_to_move = tokens.and(&grid.around(&live_edges, Direction::STRAIGHT));
    grid.regions(able_to_move, &ends.or(&live_edges), Direction::STRAIGHT, visit)
}
