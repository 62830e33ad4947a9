//! Toads and Frogs: Left's toads go east and Right's frogs west, by a step or a jump over one
//! enemy. Each row is a game of its own.

use hissho_values::Player::{self, Left, Right};

use crate::board_game::{BoardGame, Look, Move, Symbol, Symmetry};
use crate::cells::Cells;
use crate::grid::{Direction, Grid};

pub(crate) struct ToadsAndFrogs;

const HEADINGS: [Direction; 2] = [Direction::EAST, Direction::WEST];

/// The pieces of `own` that can step, and that can jump, when the squares `vacant` are empty.
#[inline]
fn movers<B: Cells>(grid: &Grid<B>, planes: &[B; 3], own: usize, vacant: &B) -> [B; 2] {
    let back = HEADINGS[own].back();
    let before_gap = grid.shifted(vacant, back);
    [
        before_gap.and(&planes[own]),
        grid.shifted(&before_gap.and(&planes[1 - own]), back).and(&planes[own]),
    ]
}

/// The planes are the toads, the frogs and the empty squares.
impl BoardGame<3> for ToadsAndFrogs {
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("t", 0b001, Look::Stone(Left)),
        Symbol::new("f", 0b010, Look::Stone(Right)),
        Symbol::new(".", 0b100, Look::Empty),
    ];
    const SYMMETRY: Symmetry = Symmetry::FacingSides;
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]),
    ) {
        let own = player as usize;
        for (distance, pieces) in (1..).zip(movers(grid, planes, own, &planes[2])) {
            for from in pieces.cells() {
                let (mut next, to) = (
                    planes.clone(),
                    if player == Left { from + distance } else { from - distance },
                );
                next[own] = planes[own].toggled([from, to]);
                next[2] = planes[2].toggled([from, to]);
                visit(Move::new(from, to), next);
            }
        }
    }

    /// A piece that can never move is never jumped either, so it is a wall.
    fn regions<B: Cells>(grid: &Grid<B>, planes: &[B; 3], visit: impl FnMut(B)) {
        let mut vacant = planes[2].clone();
        loop {
            let freed = [0, 1].map(|own| movers(grid, planes, own, &vacant));
            let grown = freed.iter().flatten().fold(vacant.clone(), |all, pieces| all.or(pieces));
            if std::mem::replace(&mut vacant, grown) == vacant {
                return grid.regions(vacant.without(&planes[2]), &vacant, HEADINGS, visit);
            }
        }
    }
}
