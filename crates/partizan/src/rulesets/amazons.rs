//! Amazons: move a piece as a chess queen, then burn a square that it could move to from there.

use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::BoardGame;
use crate::cells::{Cell, Cells};
use crate::diagram::{Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::ruleset::About;
use crate::symmetry::Symmetry;

pub(crate) struct Amazons;

/// The plane of the free squares.
const FREE: usize = 2;

/// The squares to which a queen on `from` can move.
#[inline(always)]
fn in_sight<B: Cells>(grid: &Grid<B>, from: Cell, free: &B) -> B {
    let mut seen = B::default();
    for direction in Direction::ALL {
        for cell in grid.ray(from, direction).take_while(|&cell| free.has(cell)) {
            seen.toggle(cell);
        }
    }
    seen
}

/// The planes are Left's amazons, Right's amazons and the free squares.
impl BoardGame<3> for Amazons {
    const ABOUT: About = About {
        name: "amazons",
        title: "Amazons",
        help: "Move as a queen, then burn a square in the same way.",
        example: "x..#|.#.o|#..#",
    };
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("xL", Look::Stone(Left)).in_planes(0b001),
        Symbol::new("oR", Look::Stone(Right)).in_planes(0b010),
        Symbol::new(".", Look::Empty).in_planes(0b100),
        Symbol::new("#", Look::Filled),
    ];
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);
    const SMALL: u32 = 6;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]) -> Visit,
    ) -> Visit {
        let own = player as usize;
        for from in planes[own].cells() {
            for to in in_sight(grid, from, &planes[FREE]).cells() {
                let mut moved = planes.clone();
                moved[own] = planes[own].toggled([from, to]);
                moved[FREE] = planes[FREE].toggled([from, to]);
                for shot in in_sight(grid, to, &moved[FREE]).cells() {
                    let mut next = moved.clone();
                    next[FREE].toggle(shot);
                    visit(Move { from, to, shot: Some(shot) }, next)?;
                }
            }
        }
        Ok(())
    }

    fn regions<B: Cells>(
        grid: &Grid<B>,
        [left, right, free]: &[B; 3],
        visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        let amazons = left.or(right);
        let able_to_move = amazons.and(&grid.around(free, Direction::ALL));
        grid.regions(able_to_move, &amazons.or(free), Direction::ALL, visit)
    }
}
