//! Generalized Konane: jump over and remove enemy stones, as many in one straight line as you like.

use hissho_job::{Job, Stop};
use hissho_values::Player::{self, Left, Right};
use hissho_values::{Store, Value};

use super::konane_jumps;
use crate::board::{Board, Move};
use crate::board_game::{BoardGame, MOST_ROUNDS};
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::ruleset::About;
use crate::symmetry::Symmetry;
use crate::tables::Tables;

pub(crate) struct Konane;

/// On a compact board this small, looking for dead squares costs more than it saves.
const SELDOM_SPLITS: usize = 36;

/// The plane of the empty squares.
const EMPTY: usize = 2;

/// The single jumps that a player has in one direction.
struct Jumps<B> {
    /// The enemy stones that have an empty square behind them.
    jumpable: B,
    /// The player's stones just before those.
    jumpers: B,
}

#[inline(always)]
fn jumps<B: Cells>(
    grid: &Grid<B>,
    planes: &[B; 3],
    player: Player,
    direction: Direction,
) -> Jumps<B> {
    let jumpable = grid.shifted(&planes[EMPTY], direction.back()).and(&planes[!player as usize]);
    let jumpers = grid.shifted(&jumpable, direction.back()).and(&planes[player as usize]);
    Jumps { jumpable, jumpers }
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
    const IS_UNIVERSAL: bool = true;
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);
    const SMALL: u32 = 12;
    const IS_SEARCHED: bool = true;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]) -> Visit,
    ) -> Visit {
        let own = player as usize;
        let enemy = !player as usize;
        for direction in Direction::STRAIGHT {
            let Jumps { jumpable, jumpers } = jumps(grid, planes, player, direction);
            for from in jumpers.cells() {
                let mut ray = grid.ray(from, direction);
                let mut next = planes.clone();
                let mut at = from;
                while let Some(over) = ray.next()
                    && let Some(to) = ray.next()
                    && jumpable.has(over)
                {
                    next[own] = next[own].toggled([at, to]);
                    next[enemy].toggle(over);
                    next[EMPTY] = next[EMPTY].toggled([at, over, to]);
                    visit(Move::new(from, to), next.clone())?;
                    at = to;
                }
            }
        }
        Ok(())
    }

    fn mobility<B: Cells>(grid: &Grid<B>, planes: &[B; 3], player: Player) -> Option<u32> {
        let count = |direction| jumps(grid, planes, player, direction).jumpers.count();
        Some(Direction::STRAIGHT.into_iter().map(count).sum())
    }

    /// Finds every jump that could ever be made, as if no stone ever left a square it had been on.
    fn regions<B: Cells>(
        grid: &Grid<B>,
        [left, right, empty]: &[B; 3],
        mut visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        let all = left.or(right).or(empty);
        if grid.width * grid.height <= SELDOM_SPLITS && grid.width.min(grid.height) > 2 {
            return visit(all);
        }
        // The squares that each player's stones could get to, those that could be empty, and
        // those that a jump could touch.
        let mut reach = [left.clone(), right.clone()];
        let mut vacant = empty.clone();
        let mut involved = B::default();
        for _ in 0..MOST_ROUNDS {
            let earlier_reach = reach.clone();
            let earlier_involved = involved.clone();
            for direction in Direction::STRAIGHT {
                let before_gap = grid.shifted(&vacant, direction.back());
                let mut jumped = B::default();
                for player in Player::BOTH {
                    let over = grid
                        .shifted(&reach[player], direction)
                        .and(&reach[!player])
                        .and(&before_gap);
                    reach[player] = reach[player].or(&grid.shifted(&over, direction));
                    jumped = jumped.or(&over);
                }
                involved =
                    involved.or(&jumped).or(&grid.around(&jumped, [direction, direction.back()]));
                vacant = vacant.or(&involved);
            }
            if involved == all || (reach == earlier_reach && involved == earlier_involved) {
                return grid.regions(involved.clone(), &involved, Direction::STRAIGHT, visit);
            }
        }
        visit(all)
    }

    fn own_values(
        boards: &[&Board],
        _: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Option<Result<Vec<Value>, Stop>> {
        if boards[0].fits_machine_word() {
            return None;
        }
        let values = boards.iter().map(|board| konane_jumps::value(board, store, job));
        let values: Result<Option<Vec<Value>>, Stop> = values.collect();
        if values == Ok(None) && boards[0].indices().len() > 1 << 16 {
            return Some(Err(Stop::Limit("a crowded board of Konane is limited to 65,536 cells")));
        }
        values.transpose()
    }
}
