//! Domineering: Left places vertical dominoes and Right horizontal ones.

use hissho_values::Player::{self, Left, Right};

use crate::board_game::{BoardGame, Look, Move, Symbol, Symmetry};
use crate::cells::Cells;
use crate::evaluator::Sign;
use crate::grid::{Direction, Grid};

pub(crate) struct Domineering;

/// The plane is the free squares.
impl BoardGame<1> for Domineering {
    const SYMBOLS: &'static [Symbol] =
        &[Symbol::new(".", 1, Look::Empty), Symbol::new("#", 0, Look::Filled)];
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Minus);

    fn moves<B: Cells>(
        grid: &Grid<B>,
        [free]: &[B; 1],
        player: Player,
        mut visit: impl FnMut(Move, [B; 1]),
    ) {
        let (back, reach) = match player {
            Left => (Direction::NORTH, grid.width),
            Right => (Direction::WEST, 1),
        };
        for from in grid.shifted(free, back).and(free).cells() {
            visit(Move::new(from, from + reach), [free.toggled([from, from + reach])]);
        }
    }

    fn regions<B: Cells>(grid: &Grid<B>, [free]: &[B; 1], visit: impl FnMut(B)) {
        let usable = grid.around(free, Direction::STRAIGHT).and(free);
        grid.regions(usable.clone(), &usable, Direction::STRAIGHT, visit);
    }
}
