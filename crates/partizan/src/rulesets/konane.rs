//! Generalized Konane: jump over and remove enemy stones, as many in one straight line as you like.

use hissho_values::Player::{self, Left, Right};

use crate::board_game::{BoardGame, Look, Move, Symbol, Symmetry};
use crate::cells::Cells;
use crate::evaluator::Sign;
use crate::grid::{Direction, Grid};

pub(crate) struct Konane;

/// The planes are Left's stones, Right's stones and the empty squares.
impl BoardGame<3> for Konane {
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("xL", 0b001, Look::Stone(Left)),
        Symbol::new("oR", 0b010, Look::Stone(Right)),
        Symbol::new(".", 0b100, Look::Empty),
    ];
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]),
    ) {
        let (own, enemy, empty) = (player as usize, !player as usize, 2);
        for direction in Direction::STRAIGHT {
            let jumpable = grid.shifted(&planes[empty], direction.back()).and(&planes[enemy]);
            for from in grid.shifted(&jumpable, direction.back()).and(&planes[own]).cells() {
                let (mut ray, mut next, mut at) = (grid.ray(from, direction), planes.clone(), from);
                while let (Some(over), Some(to)) = (ray.next(), ray.next())
                    && jumpable.has(over)
                {
                    next[own] = next[own].toggled([at, to]);
                    next[enemy].toggle(over);
                    next[empty] = next[empty].toggled([at, over, to]);
                    visit(Move::new(from, to), next.clone());
                    at = to;
                }
            }
        }
    }

    /// Finds every jump that could ever be made, as if no stone ever left a square it had been on.
    fn regions<B: Cells>(grid: &Grid<B>, [left, right, empty]: &[B; 3], visit: impl FnMut(B)) {
        let (mut reach, mut vacant, mut involved) =
            ([left.clone(), right.clone()], empty.clone(), B::default());
        loop {
            let before = (reach.clone(), involved.clone());
            for (own, enemy) in [(0, 1), (1, 0)] {
                for direction in Direction::STRAIGHT {
                    let jumped = grid
                        .shifted(&reach[own], direction)
                        .and(&reach[enemy])
                        .and(&grid.shifted(&vacant, direction.back()));
                    let landed = grid.shifted(&jumped, direction);
                    involved = involved
                        .or(&grid.shifted(&jumped, direction.back()))
                        .or(&jumped)
                        .or(&landed);
                    reach[own] = reach[own].or(&landed);
                }
                vacant = vacant.or(&involved);
            }
            if before.0 == reach && before.1 == involved {
                return grid.regions(involved.clone(), &involved, Direction::STRAIGHT, visit);
            }
        }
    }
}
