//! Fission: split a stone into the two empty squares beside it. Left splits vertically, and Right
//! horizontally.

use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::{BoardGame, MOST_ROUNDS};
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::ruleset::About;
use crate::symmetry::Symmetry;

pub(crate) struct Fission;

/// The two ways in which a player's stones fly apart.
fn axis(player: Player) -> [Direction; 2] {
    match player {
        Left => [Direction::NORTH, Direction::SOUTH],
        Right => [Direction::WEST, Direction::EAST],
    }
}

/// The `stones` that `player` can split.
#[inline(always)]
fn splittable<B: Cells>(grid: &Grid<B>, stones: &B, empty: &B, player: Player) -> B {
    let [back, forth] = axis(player);
    stones.and(&grid.shifted(empty, back)).and(&grid.shifted(empty, forth))
}

/// The planes are the stones and the empty squares.
impl BoardGame<2> for Fission {
    const ABOUT: About = About {
        name: "fission",
        title: "Fission",
        help: "Split a stone into the two empty squares beside it: Left vertically, and Right \
               horizontally.",
        example: "....#|.x...|...x.|.....",
    };
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("x", Look::Token).in_planes(0b01),
        Symbol::new(".", Look::Empty).in_planes(0b10),
        Symbol::new("#", Look::Filled),
    ];
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Minus);
    const SMALL: u32 = 14;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        [stones, empty]: &[B; 2],
        player: Player,
        mut visit: impl FnMut(Move, [B; 2]) -> Visit,
    ) -> Visit {
        let reach = if player == Left { grid.width } else { 1 };
        for stone in splittable(grid, stones, empty, player).cells() {
            let changed = [stone - reach, stone, stone + reach];
            visit(Move::at(stone), [stones.toggled(changed), empty.toggled(changed)])?;
        }
        Ok(())
    }

    /// Finds every split that could ever be made, as if a square that has changed could hold a stone
    /// and be empty at once.
    fn regions<B: Cells>(
        grid: &Grid<B>,
        [stones, empty]: &[B; 2],
        mut visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        let mut involved = B::default();
        for _ in 0..MOST_ROUNDS {
            let earlier = involved.clone();
            for player in Player::BOTH {
                let split = splittable(grid, &stones.or(&involved), &empty.or(&involved), player);
                involved = involved.or(&split).or(&grid.around(&split, axis(player)));
            }
            if involved == earlier {
                return grid.regions(earlier, &involved, Direction::STRAIGHT, visit);
            }
        }
        visit(stones.or(empty))
    }
}
