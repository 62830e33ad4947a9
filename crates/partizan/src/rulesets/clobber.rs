//! Clobber: move a stone onto an enemy stone beside it, which is removed.

use hissho_job::with_simd;
use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::BoardGame;
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::ruleset::About;
use crate::symmetry::Symmetry;

pub(crate) struct Clobber;

/// The planes are Left's stones and Right's stones.
impl BoardGame<2> for Clobber {
    const ABOUT: About = About {
        name: "clobber",
        title: "Clobber",
        help: "Move onto an enemy stone beside you, which is removed.",
        example: "xox|oxo|.o.",
    };
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("xL", Look::Stone(Left)).in_planes(0b01),
        Symbol::new("oR", Look::Stone(Right)).in_planes(0b10),
        Symbol::new(".", Look::Empty),
    ];
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);
    const SMALL: u32 = 6;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 2],
        player: Player,
        mut visit: impl FnMut(Move, [B; 2]) -> Visit,
    ) -> Visit {
        for from in planes[player].cells() {
            for direction in Direction::STRAIGHT {
                if let Some(to) = grid.step(from, direction)
                    && planes[!player].has(to)
                {
                    let mut next = planes.clone();
                    next[player] = planes[player].toggled([from, to]);
                    next[!player].toggle(to);
                    visit(Move::new(from, to), next)?;
                }
            }
        }
        Ok(())
    }

    fn regions<B: Cells>(
        grid: &Grid<B>,
        [left, right]: &[B; 2],
        visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        let in_contact = grid.around(left, Direction::STRAIGHT).and(right);
        grid.regions(in_contact, &left.or(right), Direction::STRAIGHT, visit)
    }

    fn prospects<B: Cells>(
        grid: &Grid<B>,
        boards: &[[B; 2]],
        mover: Player,
        scores: &mut [i32],
    ) -> bool {
        with_simd(
            #[inline(always)]
            || {
                for (planes, score) in boards.iter().zip(scores) {
                    *score = prospects(grid, &planes[mover], &planes[!mover]);
                }
            },
        );
        true
    }
}

/// Both players always have as many moves, so what counts is how many stones can make them, and how
/// well the enemy's hold together.
#[inline(always)]
fn prospects<B: Cells>(grid: &Grid<B>, own: &B, enemy: &B) -> i32 {
    let count = |near: &B, stones: &B| near.and(stones).count() as i32;
    let mut moves = 0;
    for direction in Direction::STRAIGHT {
        moves += count(&grid.shifted(own, direction), enemy);
    }
    let near_own = grid.around(own, Direction::STRAIGHT);
    let near_enemy = grid.around(enemy, Direction::STRAIGHT);
    15 * count(&near_enemy, own)
        - 48 * count(&near_own, enemy)
        - 38 * count(&near_enemy, enemy)
        - 35 * moves
}
