//! Generalized Konane: jump over and remove enemy stones, as many in one straight line as you like.

use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::{BoardGame, Symmetry};
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::Sign;
use crate::grid::{Direction, Grid};
use crate::ruleset::About;

pub(crate) struct Konane;

/// On a compact board this small, looking for dead squares costs more than it saves.
const SELDOM_SPLITS: usize = 36;

/// The enemy stones that have an empty square behind them, and the player's stones before those.
#[inline(always)]
fn first_jumps<B: Cells>(
    grid: &Grid<B>,
    planes: &[B; 3],
    player: Player,
    direction: Direction,
) -> (B, B) {
    let jumpable = grid.shifted(&planes[2], direction.back()).and(&planes[!player as usize]);
    let jumpers = grid.shifted(&jumpable, direction.back()).and(&planes[player as usize]);
    (jumpable, jumpers)
}

/// The planes are Left's stones, Right's stones and the empty squares.
impl BoardGame<3> for Konane {
    const ABOUT: About = About {
        name: "konane",
        title: "Konane",
        help: "Jump over an enemy stone and remove it, and go on in that direction if you like.",
        example: ".ox..|.xoxo|x..ox|oxo..",
    };
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("xL", Look::Stone(Left)).in_planes(0b001),
        Symbol::new("oR", Look::Stone(Right)).in_planes(0b010),
        Symbol::new(".", Look::Empty).in_planes(0b100),
    ];
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);
    const IS_SEARCHED: bool = true;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]),
    ) {
        let (own, enemy, empty) = (player as usize, !player as usize, 2);
        for direction in Direction::STRAIGHT {
            let (jumpable, jumpers) = first_jumps(grid, planes, player, direction);
            for from in jumpers.cells() {
                let (mut ray, mut next, mut at) = (grid.ray(from, direction), planes.clone(), from);
                while let (Some(over), Some(to)) = (ray.next(), ray.next())
                    && jumpable.has(over)
                {
                    next[own] = next[own].toggled([at, to]);
                    next[enemy].toggle(over);
                    next[empty] = next[empty].toggled([at, over, to]);
                    visit(Move::new(from, to), next.clone());
                    at = to;
                }
            }
        }
    }

    fn mobility<B: Cells>(grid: &Grid<B>, planes: &[B; 3], player: Player) -> u32 {
        let jumps = |direction| first_jumps(grid, planes, player, direction).1.count();
        Direction::STRAIGHT.into_iter().map(jumps).sum()
    }

    /// Finds every jump that could ever be made, as if no stone ever left a square it had been on.
    fn regions<B: Cells>(grid: &Grid<B>, [left, right, empty]: &[B; 3], mut visit: impl FnMut(B)) {
        if grid.width * grid.height <= SELDOM_SPLITS && grid.width.min(grid.height) > 2 {
            return visit(left.or(right).or(empty));
        }
        let (mut reach, mut involved) = ([left.clone(), right.clone()], B::default());
        let (mut vacant, all) = (empty.clone(), left.or(right).or(empty));
        loop {
            let before = (reach.clone(), involved.clone());
            for direction in Direction::STRAIGHT {
                let before_gap = grid.shifted(&vacant, direction.back());
                let mut jumped = B::default();
                for own in 0..2 {
                    let over =
                        grid.shifted(&reach[own], direction).and(&reach[1 - own]).and(&before_gap);
                    reach[own] = reach[own].or(&grid.shifted(&over, direction));
                    jumped = jumped.or(&over);
                }
                involved =
                    involved.or(&jumped).or(&grid.around(&jumped, [direction, direction.back()]));
                vacant = vacant.or(&involved);
            }
            if involved == all || (before.0 == reach && before.1 == involved) {
                return grid.regions(involved.clone(), &involved, Direction::STRAIGHT, visit);
            }
        }
    }
}
