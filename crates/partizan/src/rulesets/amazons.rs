//! Amazons: move a piece as a chess queen, then burn a square that it could move to from there.

use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::{BoardGame, Symmetry};
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::Sign;
use crate::grid::{Direction, Grid};
use crate::ruleset::About;

pub(crate) struct Amazons;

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

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]),
    ) {
        let in_sight = |from, free: &B| {
            let mut seen = B::default();
            for direction in Direction::ALL {
                grid.ray(from, direction)
                    .take_while(|&cell| free.has(cell))
                    .for_each(|cell| seen.toggle(cell));
            }
            seen
        };
        for from in planes[player as usize].cells() {
            for to in in_sight(from, &planes[2]).cells() {
                let mut moved = planes.clone();
                moved[player as usize] = planes[player as usize].toggled([from, to]);
                moved[2] = planes[2].toggled([from, to]);
                for shot in in_sight(to, &moved[2]).cells() {
                    let mut next = moved.clone();
                    next[2].toggle(shot);
                    visit(Move { from, to, shot: Some(shot) }, next);
                }
            }
        }
    }

    fn regions<B: Cells>(grid: &Grid<B>, [left, right, free]: &[B; 3], visit: impl FnMut(B)) {
        let amazons = left.or(right);
        grid.regions(
            amazons.and(&grid.around(free, Direction::ALL)),
            &amazons.or(free),
            Direction::ALL,
            visit,
        );
    }
}
