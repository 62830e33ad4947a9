//! Cram: Domineering in which either player places a domino either way.

use hissho_job::{Job, Stop};
use hissho_values::{Player, Store, Value};

use super::domineering::Domineering;
use crate::board::{Board, Move};
use crate::board_game::BoardGame;
use crate::cells::Cells;
use crate::cram_search;
use crate::diagram::Symbol;
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::ruleset::About;
use crate::symmetry::Symmetry;
use crate::tables::Tables;

pub(crate) struct Cram;

/// The plane is the free squares.
impl BoardGame<1> for Cram {
    const ABOUT: About = About {
        name: "cram",
        title: "Cram",
        help: "Either player places a domino, vertically or horizontally.",
        example: "....|....|#...",
    };
    const SYMBOLS: &'static [Symbol] = Domineering::SYMBOLS;
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const IS_IMPARTIAL: bool = true;
    const SMALL: u32 = 12;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 1],
        _player: Player,
        mut visit: impl FnMut(Move, [B; 1]) -> Visit,
    ) -> Visit {
        for way in Player::BOTH {
            Domineering::moves(grid, planes, way, &mut visit)?;
        }
        Ok(())
    }

    fn regions<B: Cells>(grid: &Grid<B>, planes: &[B; 1], visit: impl FnMut(B) -> Visit) -> Visit {
        Domineering::regions(grid, planes, visit)
    }

    fn mobility<B: Cells>(grid: &Grid<B>, [free]: &[B; 1], _player: Player) -> Option<u32> {
        let count = |direction| grid.shifted(free, direction).and(free).count();
        Some(count(Direction::NORTH) + count(Direction::WEST))
    }

    fn own_values(
        boards: &[&Board],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Option<Result<Vec<Value>, Stop>> {
        cram_search::values(boards, tables, store, job)
    }
}
