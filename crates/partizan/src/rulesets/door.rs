//! Beyond the Door: walk any token through doors whose near face has your colour.

use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::BoardGame;
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::Visit;
use crate::grid::{Direction, Grid};
use crate::ruleset::About;

use super::walk;

pub(crate) struct Door;

/// The planes are the doors, those that are blue heading east or south, those that are blue
/// heading west or north, the free rooms and the tokens.
impl BoardGame<5> for Door {
    const ABOUT: About = About {
        name: "door",
        title: "Beyond the Door",
        help: "Walk any token straight through doors whose near face has your colour. Left’s \
               faces are dark and Right’s are light.",
        example: "+L+l+R+|L.L.R.R|+LoR+L+|R.R.l.R|+L+R+R+",
    };
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("L", Look::Door([Left, Left])).in_planes(0b00111),
        Symbol::new("R", Look::Door([Right, Right])).in_planes(0b00001),
        Symbol::new("l", Look::Door([Left, Right])).in_planes(0b00011),
        Symbol::new("r", Look::Door([Right, Left])).in_planes(0b00101),
        Symbol::new("+", Look::Vertex).in_planes(0b01000),
        Symbol::new("o", Look::Token).in_planes(0b10000),
        Symbol::new(".", Look::Gap),
    ];
    const DOUBLED: bool = true;
    const IS_UNIVERSAL: bool = true;
    const SMALL: u32 = 16;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 5],
        player: Player,
        mut visit: impl FnMut(Move, [B; 5]) -> Visit,
    ) -> Visit {
        let [doors, blue_onwards, blue_backwards, free, tokens] = planes;
        let may_cross = |door, direction, _| {
            let blue = if [Direction::EAST, Direction::SOUTH].contains(&direction) {
                blue_onwards
            } else {
                blue_backwards
            };
            doors.has(door) && blue.has(door) == (player == Left)
        };
        walk::walks(grid, [free, tokens], may_cross, |played, free, tokens| {
            visit(
                played,
                [doors.clone(), blue_onwards.clone(), blue_backwards.clone(), free, tokens],
            )
        })
    }

    fn regions<B: Cells>(
        grid: &Grid<B>,
        [doors, _, _, free, tokens]: &[B; 5],
        visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        walk::regions(grid, [free, tokens], doors, visit)
    }
}
