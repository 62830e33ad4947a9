//! Toads and Frogs: Left's toads go east and Right's frogs west, by a step or a jump over one
//! enemy. Each row is a game of its own.

use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::{BoardGame, Symmetry};
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::grid::{Direction, Grid};
use crate::ruleset::About;

pub(crate) struct ToadsAndFrogs;

const HEADINGS: [Direction; 2] = [Direction::EAST, Direction::WEST];

/// The pieces of `own` that can step, and that can jump, when the squares `vacant` are empty.
#[inline(always)]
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
    const ABOUT: About = About {
        name: "toads-and-frogs",
        title: "Toads and Frogs",
        help: "Left’s toads go east and Right’s frogs go west, by a step or a jump over one \
               enemy.",
        example: "tt..ff|t.tff.|.t.f..",
    };
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("t", Look::Stone(Left)).in_planes(0b001),
        Symbol::new("f", Look::Stone(Right)).in_planes(0b010),
        Symbol::new(".", Look::Empty).in_planes(0b100),
    ];
    const SYMMETRY: Symmetry = Symmetry::FacingSides;
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);
    const IS_SEARCHED: bool = true;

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

    fn mobility<B: Cells>(grid: &Grid<B>, planes: &[B; 3], player: Player) -> u32 {
        movers(grid, planes, player as usize, &planes[2]).iter().map(Cells::count).sum()
    }

    /// Erickson's terminal toads theorem: a toad with only empty squares before it is worth that
    /// many moves, and may as well make them now. It then stands at the end, where it is a wall.
    #[inline(always)]
    fn take_free_moves<B: Cells>(grid: &Grid<B>, planes: &mut [B; 3]) -> i64 {
        let mut free_moves = 0;
        for (own, heading) in HEADINGS.into_iter().enumerate() {
            let on_board = planes[0].or(&planes[1]).or(&planes[2]);
            let ends = on_board
                .without(&grid.shifted(&on_board, heading.back()))
                .without(&planes[1 - own]);
            for mut end in ends.cells() {
                let mut gap = 0;
                for cell in [end].into_iter().chain(grid.ray(end, heading.back())) {
                    if planes[2].has(cell) {
                        gap += 1;
                    } else if planes[own].has(cell) {
                        planes[own].toggle(cell);
                        planes[2] = planes[2].toggled([cell, end]);
                        end = grid.step(end, heading.back()).unwrap_or(end);
                        free_moves += if own == 0 { gap } else { -gap };
                    } else {
                        break;
                    }
                }
            }
        }
        free_moves
    }

    /// A piece that can never move is never jumped either, so it is a wall.
    fn regions<B: Cells>(grid: &Grid<B>, planes: &[B; 3], visit: impl FnMut(B)) {
        let mut vacant = planes[2].clone();
        loop {
            let freed = [movers(grid, planes, 0, &vacant), movers(grid, planes, 1, &vacant)];
            let grown = freed.iter().flatten().fold(vacant.clone(), |all, pieces| all.or(pieces));
            if std::mem::replace(&mut vacant, grown) == vacant {
                return grid.regions(vacant.without(&planes[2]), &vacant, HEADINGS, visit);
            }
        }
    }
}
