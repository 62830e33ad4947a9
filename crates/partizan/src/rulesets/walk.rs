//! What the games on a doubled grid share: tokens walk along edges to vertices not yet visited.

use crate::board::Move;
use crate::cells::{Cell, Cells};
use crate::grid::{Direction, Grid};

/// Visits each straight walk with the free vertices and the tokens after it. `may_cross` is given
/// an edge, the direction, and whether the edge is the first of the walk.
#[inline]
pub(super) fn walks<B: Cells>(
    grid: &Grid<B>,
    [free, tokens]: [&B; 2],
    may_cross: impl Fn(Cell, Direction, bool) -> bool,
    mut visit: impl FnMut(Move, B, B),
) {
    for (from, direction) in
        tokens.cells().flat_map(|from| Direction::STRAIGHT.map(|direction| (from, direction)))
    {
        let (mut ray, mut left_free, mut is_first) =
            (grid.ray(from, direction), free.clone(), true);
        while let (Some(edge), Some(to)) = (ray.next(), ray.next())
            && free.has(to)
            && may_cross(edge, direction, std::mem::take(&mut is_first))
        {
            left_free.toggle(to);
            visit(Move::new(from, to), left_free.clone(), tokens.toggled([from, to]));
        }
    }
}

/// An edge matters only with a free vertex at one end, and a free vertex or a token at the other.
#[inline]
pub(super) fn regions<B: Cells>(
    grid: &Grid<B>,
    [free, tokens]: [&B; 2],
    edges: &B,
    visit: impl FnMut(B),
) {
    let ends = free.or(tokens);
    let between = |direction: Direction| {
        grid.shifted(&ends, direction).and(&grid.shifted(free, direction.back()))
    };
    let live = Direction::STRAIGHT
        .into_iter()
        .fold(B::default(), |live, direction| live.or(&between(direction)))
        .and(edges);
    grid.regions(
        tokens.and(&grid.around(&live, Direction::STRAIGHT)),
        &ends.or(&live),
        Direction::STRAIGHT,
        visit,
    );
}
