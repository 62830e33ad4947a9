//! Domineering: Left places vertical dominoes and Right horizontal ones.

use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::BoardGame;
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::ruleset::About;
use crate::symmetry::Symmetry;

pub(crate) struct Domineering;

/// The plane is the free squares.
impl BoardGame<1> for Domineering {
    const ABOUT: About = About {
        name: "domineering",
        title: "Domineering",
        help: "Left places a domino vertically, and Right horizontally.",
        example: "....|....|#...|##..",
    };
    const SYMBOLS: &'static [Symbol] =
        &[Symbol::new(".", Look::Empty).in_planes(1), Symbol::new("#", Look::Filled)];
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Minus);

    fn moves<B: Cells>(
        grid: &Grid<B>,
        [free]: &[B; 1],
        player: Player,
        mut visit: impl FnMut(Move, [B; 1]) -> Visit,
    ) -> Visit {
        let (back, reach) = match player {
            Left => (Direction::NORTH, grid.width),
            Right => (Direction::WEST, 1),
        };
        for from in grid.shifted(free, back).and(free).cells() {
            visit(Move::new(from, from + reach), [free.toggled([from, from + reach])])?;
        }
        Ok(())
    }

    fn regions<B: Cells>(grid: &Grid<B>, [free]: &[B; 1], visit: impl FnMut(B) -> Visit) -> Visit {
        let usable = grid.around(free, Direction::STRAIGHT).and(free);
        grid.regions(usable.clone(), &usable, Direction::STRAIGHT, visit)
    }
}
