//! Turning Tiles: slide any token over tiles of your colour or green, which turn black.

use hissho_job::{Job, Stop};
use hissho_values::Player::{self, Left, Right};
use hissho_values::{Store, Value};

use crate::board::{Board, Tables};
use crate::board_game::{BoardGame, Look, Move, Symbol, Symmetry};
use crate::cells::Cells;
use crate::evaluator::Sign;
use crate::grid::{Direction, Grid};
use crate::lone_token::LoneToken;

pub(crate) struct Tiles;

/// The planes are the tiles that Left may enter, those that Right may, and the tokens.
impl BoardGame<3> for Tiles {
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("LB", 0b001, Look::Tile(Some(Left))),
        Symbol::new("R", 0b010, Look::Tile(Some(Right))),
        Symbol::new("G", 0b011, Look::Tile(None)),
        Symbol::new("o", 0b100, Look::Token),
        Symbol::new(".", 0, Look::Filled),
    ];
    const IS_UNIVERSAL: bool = true;
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]),
    ) {
        let [blue, red, tokens] = planes;
        for from in tokens.cells() {
            for direction in Direction::STRAIGHT {
                let mut turned = B::default();
                for to in
                    grid.ray(from, direction).take_while(|&cell| planes[player as usize].has(cell))
                {
                    turned.toggle(to);
                    visit(
                        Move::new(from, to),
                        [blue.without(&turned), red.without(&turned), tokens.toggled([from, to])],
                    );
                }
            }
        }
    }

    fn large_values(
        boards: &[Board],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Option<Result<Vec<Value>, Stop>> {
        LoneToken::values(boards, tables, store, job)
    }

    fn regions<B: Cells>(grid: &Grid<B>, [blue, red, tokens]: &[B; 3], visit: impl FnMut(B)) {
        let tiles = blue.or(red);
        let free_to_move = tokens.and(&grid.around(&tiles, Direction::STRAIGHT));
        grid.regions(free_to_move.clone(), &tiles.or(&free_to_move), Direction::STRAIGHT, visit);
    }
}
