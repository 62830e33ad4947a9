//! Beyond the Door: walk any token through doors whose near face has your colour.

use hissho_values::Player::{self, Left, Right};

use crate::board_game::{BoardGame, Look, Move, Symbol};
use crate::cells::Cells;
use crate::grid::{Direction, Grid};

use super::walk;

pub(crate) struct Door;

/// The planes are the doors, those that are blue heading east or south, those that are blue
/// heading west or north, the free rooms and the tokens.
impl BoardGame<5> for Door {
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("L", 0b00111, Look::Door([Left, Left])),
        Symbol::new("R", 0b00001, Look::Door([Right, Right])),
        Symbol::new("l", 0b00011, Look::Door([Left, Right])),
        Symbol::new("r", 0b00101, Look::Door([Right, Left])),
        Symbol::new("+", 0b01000, Look::Vertex),
        Symbol::new("o", 0b10000, Look::Token),
        Symbol::new(".", 0, Look::Gap),
    ];
    const DOUBLED: bool = true;
    const IS_UNIVERSAL: bool = true;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 5],
        player: Player,
        mut visit: impl FnMut(Move, [B; 5]),
    ) {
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
            );
        });
    }

    fn regions<B: Cells>(
        grid: &Grid<B>,
        [doors, _, _, free, tokens]: &[B; 5],
        visit: impl FnMut(B),
    ) {
        walk::regions(grid, [free, tokens], doors, visit);
    }
}
