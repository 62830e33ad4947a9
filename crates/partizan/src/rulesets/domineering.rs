//! Domineering: Left places vertical dominoes and Right horizontal ones.

use hissho_job::with_simd;
use hissho_values::Player::{self, Left, Right};

use super::domineering_counts::Axes;
use crate::board::Move;
use crate::board_game::BoardGame;
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::margins::Margins;
use crate::ruleset::About;
use crate::symmetry::Symmetry;

pub(crate) struct Domineering;

/// The plane is the free squares.
impl BoardGame<1> for Domineering {
    const ABOUT: About = About {
        name: "domineering",
        title: "Domineering",
        help: "Left places a domino vertically, and Right horizontally.",
        example: "....|....|#...|##..",
    };
    const SYMBOLS: &'static [Symbol] =
        &[Symbol::new(".", Look::Empty).in_planes(1), Symbol::new("#", Look::Filled)];
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Minus);
    const HAS_DOMINATED_MOVES: bool = true;
    const HAS_MARGINS: bool = true;
    const SMALL: u32 = 14;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        [free]: &[B; 1],
        player: Player,
        mut visit: impl FnMut(Move, [B; 1]) -> Visit,
    ) -> Visit {
        let (back, reach) = match player {
            Left => (Direction::NORTH, grid.width),
            Right => (Direction::WEST, 1),
        };
        for from in grid.shifted(free, back).and(free).cells() {
            visit(Move::new(from, from + reach), [free.toggled([from, from + reach])])?;
        }
        Ok(())
    }

    /// A domino at the end of a line of free squares costs its player one move at most, as only one
    /// domino of theirs could have used its squares. A domino that the opponent could never have
    /// touched costs a whole move. So where there is one of the first kind, none of the second matters.
    #[inline]
    fn undominated_moves<B: Cells>(
        grid: &Grid<B>,
        [free]: &[B; 1],
        player: Player,
        mut visit: impl FnMut(Move, [B; 1]) -> Visit,
    ) -> Visit {
        let pairs = |back: Direction, side: Direction| {
            let sheltered = free.without(&grid.around(free, [side, side.back()]));
            let all = grid.shifted(free, back).and(free);
            let inner = grid.shifted(&all, back).and(&grid.shifted(&all, back.back()));
            let contested = all.without(&grid.shifted(&sheltered, back).and(&sheltered));
            if contested.without(&inner).is_empty() { all } else { contested }
        };
        let (firsts, reach) = match player {
            Left => (pairs(Direction::NORTH, Direction::EAST), grid.width),
            Right => (pairs(Direction::WEST, Direction::SOUTH), 1),
        };
        for from in firsts.cells() {
            visit(Move::new(from, from + reach), [free.toggled([from, from + reach])])?;
        }
        Ok(())
    }

    fn regions<B: Cells>(grid: &Grid<B>, [free]: &[B; 1], visit: impl FnMut(B) -> Visit) -> Visit {
        let usable = grid.around(free, Direction::STRAIGHT).and(free);
        grid.regions(usable.clone(), &usable, Direction::STRAIGHT, visit)
    }

    fn prospects<B: Cells>(
        grid: &Grid<B>,
        boards: &[[B; 1]],
        mover: Player,
        scores: &mut [i32],
    ) -> bool {
        const MOVER: [i32; 7] = [102, -26, -74, 25, 19, 16, -25];
        const OPPONENT: [i32; 7] = [-165, 78, 27, -40, -56, -6, -10];
        let [left, right] = if mover == Left { [&MOVER, &OPPONENT] } else { [&OPPONENT, &MOVER] };
        for_each_board(
            grid,
            boards,
            scores,
            #[inline(always)]
            |free, rounds| {
                Axes::<B, true> { grid, rounds }.prospects(free, left)
                    + Axes::<B, false> { grid, rounds }.prospects(free, right)
            },
        );
        true
    }

    fn margins<B: Cells>(
        grid: &Grid<B>,
        boards: &[[B; 1]],
        player: Player,
        margins: &mut [Margins],
    ) {
        match player {
            Left => margins_of::<B, true>(grid, boards, margins),
            Right => margins_of::<B, false>(grid, boards, margins),
        }
    }
}

fn margins_of<B: Cells, const IS_LEFT: bool>(
    grid: &Grid<B>,
    boards: &[[B; 1]],
    margins: &mut [Margins],
) {
    for_each_board(
        grid,
        boards,
        margins,
        #[inline(always)]
        |free, rounds| Axes::<B, IS_LEFT> { grid, rounds }.margins(free),
    );
}

/// Counts something on each board, given its free squares and the rounds that cross it. Boards of
/// one word and of a usual shape are counted four at a time.
#[inline(always)]
fn for_each_board<B: Cells, T: Copy + Default>(
    grid: &Grid<B>,
    mut boards: &[[B; 1]],
    mut results: &mut [T],
    count: impl Fn(&B, u32) -> T,
) {
    const LANES: usize = 4;
    // Enough for a board of up to 16 squares a side.
    const USUAL_ROUNDS: u32 = 3;
    let rounds = grid.width.max(grid.height).saturating_sub(1).max(1).ilog2();
    if B::WORD_BITS.is_none() {
        for ([free], result) in boards.iter().zip(results) {
            *result = count(free, rounds);
        }
        return;
    }
    with_simd(
        #[inline(always)]
        || {
            while B::WORD_BITS == Some(64) && rounds <= USUAL_ROUNDS && boards.len() > 1 {
                let done = LANES.min(boards.len());
                let lanes: [B; LANES] =
                    std::array::from_fn(|lane| boards[lane.min(done - 1)][0].clone());
                let mut counted = [T::default(); LANES];
                for lane in 0..LANES {
                    counted[lane] = count(&lanes[lane], USUAL_ROUNDS);
                }
                for (result, counted) in results.iter_mut().zip(counted) {
                    *result = counted;
                }
                boards = &boards[done..];
                results = &mut results[done..];
            }
            for ([free], result) in boards.iter().zip(results) {
                *result = count(free, rounds);
            }
        },
    );
}
