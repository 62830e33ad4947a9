//! Toads and Frogs: Left's toads go east and Right's frogs west, by a step or a jump over one
//! enemy. Each row is a game of its own.

use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::{BoardGame, MOST_ROUNDS};
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::Visit;
use crate::grid::{Direction, Grid};
use crate::ruleset::About;
use crate::symmetry::Symmetry;

pub(crate) struct ToadsAndFrogs;

/// The way that each player's pieces go.
const HEADINGS: [Direction; 2] = [Direction::EAST, Direction::WEST];
/// The plane of the empty squares.
const EMPTY: usize = 2;

/// The pieces of a player that can move.
struct Movers<B> {
    stepping: B,
    jumping: B,
}

/// The pieces of `player` that could move if the squares `vacant` were empty.
#[inline(always)]
fn movers<B: Cells>(grid: &Grid<B>, planes: &[B; 3], player: Player, vacant: &B) -> Movers<B> {
    let back = HEADINGS[player].back();
    let own = &planes[player as usize];
    let enemy = &planes[!player as usize];
    let before_gap = grid.shifted(vacant, back);
    Movers {
        stepping: before_gap.and(own),
        jumping: grid.shifted(&before_gap.and(enemy), back).and(own),
    }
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
    const SMALL: u32 = 14;
    const IS_SEARCHED: bool = true;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]) -> Visit,
    ) -> Visit {
        let own = player as usize;
        let Movers { stepping, jumping } = movers(grid, planes, player, &planes[EMPTY]);
        for (distance, pieces) in [(1, stepping), (2, jumping)] {
            for from in pieces.cells() {
                let to = if player == Left { from + distance } else { from - distance };
                let mut next = planes.clone();
                next[own] = planes[own].toggled([from, to]);
                next[EMPTY] = planes[EMPTY].toggled([from, to]);
                visit(Move::new(from, to), next)?;
            }
        }
        Ok(())
    }

    fn mobility<B: Cells>(grid: &Grid<B>, planes: &[B; 3], player: Player) -> Option<u32> {
        let Movers { stepping, jumping } = movers(grid, planes, player, &planes[EMPTY]);
        Some(stepping.count() + jumping.count())
    }

    /// Erickson's terminal toads theorem: a toad with only empty squares before it is worth that
    /// many moves, and may as well make them now. It then stands at the end, where it is a wall.
    #[inline(always)]
    fn take_free_moves<B: Cells>(grid: &Grid<B>, planes: &mut [B; 3]) -> i64 {
        let mut free_moves = 0;
        for player in Player::BOTH {
            let own = player as usize;
            let back = HEADINGS[player].back();
            let on_board = planes[0].or(&planes[1]).or(&planes[EMPTY]);
            let last_squares = on_board.without(&grid.shifted(&on_board, back));
            // From each last square backwards, as far as the first enemy.
            for last in last_squares.without(&planes[!player as usize]).cells() {
                let mut destination = last;
                let mut gap = 0;
                for cell in std::iter::once(last).chain(grid.ray(last, back)) {
                    if planes[EMPTY].has(cell) {
                        gap += 1;
                    } else if planes[own].has(cell) {
                        planes[own].toggle(cell);
                        planes[EMPTY] = planes[EMPTY].toggled([cell, destination]);
                        destination = grid.step(destination, back).unwrap_or(destination);
                        free_moves += if player == Left { gap } else { -gap };
                    } else {
                        break;
                    }
                }
            }
        }
        free_moves
    }

    /// A piece that can never move is never jumped either, so it is a wall.
    fn regions<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        mut visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        // The squares that could ever be empty.
        let mut vacant = planes[EMPTY].clone();
        for _ in 0..MOST_ROUNDS {
            let mut grown = vacant.clone();
            for player in Player::BOTH {
                let Movers { stepping, jumping } = movers(grid, planes, player, &vacant);
                grown = grown.or(&stepping).or(&jumping);
            }
            if grown == vacant {
                return grid.regions(vacant.without(&planes[EMPTY]), &vacant, HEADINGS, visit);
            }
            vacant = grown;
        }
        visit(planes[0].or(&planes[1]).or(&planes[EMPTY]))
    }
}
