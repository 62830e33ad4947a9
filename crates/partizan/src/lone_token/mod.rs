//! Turning Tiles with one token on a large board, which is mostly black.
//!
//! The boards that are built for a value are like that, and bit planes of all their cells would be
//! nearly all zeros. So only the tiles are numbered (`tile_map`), and a position keeps only those
//! that are still connected to the token (`position`).
//!
//! A long slide is a step and then a slide from there. In `oLLL`, Left's options to the east are the
//! position after one step, and Left's options to the east from that position. So each position
//! remembers its options for each direction, and needs only the four positions one step away
//! (`walker`).

mod position;
mod tile_map;
mod walker;

use hissho_job::{Job, Stop};
use hissho_values::{Sides, Store, Value};

use self::position::Position;
use self::tile_map::TileMap;
use self::walker::{Solved, Walker};
use crate::board::Board;
use crate::diagram::Look;
use crate::table::Table;
use crate::tables::Tables;
use crate::threads::on_every_thread;

/// The tiles of one board, and the positions met on them.
struct LoneToken {
    map: TileMap,
    sides: Sides,
    table: Table<Position, Solved>,
}

impl LoneToken {
    fn new(board: &Board, job: &Job) -> Result<Self, Stop> {
        let map = TileMap::new(board, job)?;
        Ok(Self { map, sides: Sides::new(job), table: Table::new(job.free_memory() / 2, job) })
    }
}

pub(crate) fn has_one_token(board: &Board) -> bool {
    board.rows().flatten().filter(|&(_, look)| look == Look::Token).count() == 1
}

/// The value of each board. Each has exactly one token.
pub(crate) fn values(
    boards: &[&Board],
    tables: &mut Tables,
    store: &Store,
    job: &Job,
) -> Result<Vec<Value>, Stop> {
    let mut values = Vec::with_capacity(boards.len());
    for board in boards {
        debug_assert!(has_one_token(board));
        job.check()?;
        let fits = |earlier: &LoneToken| earlier.map.position(board).is_some();
        let LoneToken { map, sides, table } = tables.reused(fits, || LoneToken::new(board, job))?;
        let position = map.position(board).expect("the tiles are this board's");
        values.extend(on_every_thread(job, &|order| {
            let mut walker = Walker::new(map, sides, table, order, store, job)?;
            Ok(vec![walker.solve(position.clone(), 0)?.value])
        })?);
    }
    Ok(values)
}
