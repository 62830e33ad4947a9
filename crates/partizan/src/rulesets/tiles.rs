//! Turning Tiles: slide any token over tiles of your colour or green, which turn black.

use hissho_job::{Job, Stop};
use hissho_values::Player::{self, Left, Right};
use hissho_values::{Store, Value};

use crate::board::{Board, Move};
use crate::board_game::BoardGame;
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::lone_token;
use crate::ruleset::About;
use crate::symmetry::Symmetry;
use crate::tables::Tables;

pub(crate) struct Tiles;

/// The planes are the tiles that Left may enter, those that Right may, and the tokens.
impl BoardGame<3> for Tiles {
    const ABOUT: About = About {
        name: "tiles",
        title: "Turning Tiles",
        help: "Slide any token straight over tiles of your colour or green. Each tile that it \
               enters turns black. Left is blue (L) and Right is red (R).",
        example: ".RGRL|LoRL.|L.GoG|LLLRL",
    };
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("LB", Look::Tile(Some(Left))).in_planes(0b001),
        Symbol::new("R", Look::Tile(Some(Right))).in_planes(0b010),
        Symbol::new("G", Look::Tile(None)).in_planes(0b011),
        Symbol::new("o", Look::Token).in_planes(0b100),
        Symbol::new(".", Look::Filled),
    ];
    const IS_UNIVERSAL: bool = true;
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);
    const SMALL: u32 = 10;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 3],
        player: Player,
        mut visit: impl FnMut(Move, [B; 3]) -> Visit,
    ) -> Visit {
        let [blue, red, tokens] = planes;
        let open = &planes[player as usize];
        for from in tokens.cells() {
            for direction in Direction::STRAIGHT {
                let mut turned = B::default();
                for to in grid.ray(from, direction).take_while(|&cell| open.has(cell)) {
                    turned.toggle(to);
                    let next =
                        [blue.without(&turned), red.without(&turned), tokens.toggled([from, to])];
                    visit(Move::new(from, to), next)?;
                }
            }
        }
        Ok(())
    }

    fn own_values(
        boards: &[&Board],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Option<Result<Vec<Value>, Stop>> {
        // No move changes the number of tokens.
        if boards[0].fits_machine_word() || !lone_token::has_one_token(boards[0]) {
            return None;
        }
        Some(lone_token::values(boards, tables, store, job))
    }

    fn regions<B: Cells>(
        grid: &Grid<B>,
        [blue, red, tokens]: &[B; 3],
        visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        let tiles = blue.or(red);
        let free_to_move = tokens.and(&grid.around(&tiles, Direction::STRAIGHT));
        grid.regions(free_to_move.clone(), &tiles.or(&free_to_move), Direction::STRAIGHT, visit)
    }
}
