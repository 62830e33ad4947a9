//! NoGo: place a stone as in Go, so that every group of both colours keeps a liberty.

use hissho_job::with_simd;
use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::{BoardGame, MOST_ROUNDS};
use crate::cells::{Cell, Cells};
use crate::diagram::{Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::ruleset::About;
use crate::symmetry::Symmetry;

pub(crate) struct NoGo;

/// The plane of the empty points.
const EMPTY: usize = 2;

/// Visits each group of `stones`.
#[inline(always)]
fn for_each_group<B: Cells>(grid: &Grid<B>, stones: &B, mut visit: impl FnMut(B)) {
    let _never_stopped = grid.regions(stones.clone(), stones, Direction::STRAIGHT, |group| {
        visit(group);
        Ok(())
    });
}

/// The points on which each player may place a stone.
#[inline(always)]
fn legal_points<B: Cells>(grid: &Grid<B>, planes: &[B; 3]) -> [B; 2] {
    let empty = &planes[EMPTY];
    let beside_empty = grid.around(empty, Direction::STRAIGHT).and(empty);
    // Where a player's new stone would have a liberty, and where one of their groups has its last.
    let mut breathing = [beside_empty.clone(), beside_empty];
    let mut last_liberties = [B::default(), B::default()];
    for player in Player::BOTH {
        for_each_group(grid, &planes[player as usize], |group| {
            let liberties = grid.around(&group, Direction::STRAIGHT).and(empty);
            let points = if liberties.first() == liberties.last() {
                &mut last_liberties[player]
            } else {
                &mut breathing[player]
            };
            *points = points.or(&liberties);
        });
    }
    Player::BOTH.map(|player| breathing[player].without(&last_liberties[!player]))
}

/// The planes are Left's stones, Right's stones and the empty points.
impl BoardGame<3> for NoGo {
    const ABOUT: About = About {
        name: "nogo",
        title: "NoGo",
        help: "Place a stone, so that every group of both colours keeps a liberty.",
        example: "x..|.o.|...",
    };
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("xL", Look::Stone(Left)).in_planes(0b001),
        Symbol::new("oR", Look::Stone(Right)).in_planes(0b010),
        Symbol::new(".", Look::Empty).in_planes(0b100),
    ];
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);
    const HAS_FLAWS: bool = true;
    const SMALL: u32 = 2;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]) -> Visit,
    ) -> Visit {
        for point in legal_points(grid, planes)[player].cells() {
            let mut next = planes.clone();
            next[player as usize].toggle(point);
            next[EMPTY].toggle(point);
            visit(Move::at(point), next)?;
        }
        Ok(())
    }

    /// Stones of different colours that touch do nothing to each other, so a region ends there.
    fn regions<B: Cells>(
        grid: &Grid<B>,
        [left, right, empty]: &[B; 3],
        mut visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        let sides = [left.or(empty), right.or(empty)];
        let mut remaining = sides[Left].or(right);
        'regions: while let Some(seed) = remaining.first() {
            let mut region = B::default().toggled([seed]);
            for _ in 0..MOST_ROUNDS {
                let mut grown = region.clone();
                for side in &sides {
                    grown = grown.or(&grid.around(&grown.and(side), Direction::STRAIGHT).and(side));
                }
                if grown == region || grown == remaining {
                    remaining = remaining.without(&grown);
                    visit(grown)?;
                    continue 'regions;
                }
                region = grown;
            }
            return visit(remaining);
        }
        Ok(())
    }

    fn prospects<B: Cells>(
        grid: &Grid<B>,
        boards: &[[B; 3]],
        mover: Player,
        scores: &mut [i32],
    ) -> bool {
        with_simd(
            #[inline(always)]
            || {
                for (planes, score) in boards.iter().zip(scores) {
                    let legal = legal_points(grid, planes);
                    let empty = &planes[EMPTY];
                    // A stone that breaks up the empty points makes the game shorter.
                    let links =
                        |direction| grid.shifted(empty, direction).and(empty).count() as i32;
                    *score = 80 * legal[mover].count() as i32
                        - 160 * legal[!mover].count() as i32
                        - 60 * (links(Direction::NORTH) + links(Direction::WEST));
                }
            },
        );
        true
    }

    fn size<B: Cells>(planes: &[B; 3]) -> u32 {
        planes[EMPTY].count()
    }

    fn flaw<B: Cells>(grid: &Grid<B>, planes: &[B; 3]) -> Option<(Cell, &'static str)> {
        let beside_empty = grid.around(&planes[EMPTY], Direction::STRAIGHT);
        let mut smothered = None;
        for stones in &planes[..EMPTY] {
            for_each_group(grid, stones, |group| {
                if group.and(&beside_empty).is_empty() {
                    smothered = smothered.or(group.first());
                }
            });
        }
        smothered.map(|cell| (cell, "a group has no liberty, which cannot happen in NoGo"))
    }
}
