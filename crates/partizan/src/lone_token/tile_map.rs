//! The tiles of a board as a graph.

use hissho_job::{Job, Reservation, Stop};

use super::position::{Position, Tile};
use crate::board::Board;
use crate::diagram::Look;

/// The number that stands for all that is black, or off the board.
const BLACK: Tile = 0;

/// Steps down and across, clockwise from the east, so that the even ones are straight.
const AROUND: [[isize; 2]; 8] =
    [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

pub(super) struct TileMap {
    width: usize,
    /// The tile on each cell.
    tiles: Vec<Tile>,
    /// For each tile, its eight neighbours, clockwise from the east.
    pub(super) around: Vec<[Tile; 8]>,
    /// What each tile was at the start.
    pub(super) looks: Vec<Look>,
    _memory: Reservation,
}

/// Each cell that is not black, with its look.
fn occupied(board: &Board) -> impl Iterator<Item = (usize, Look)> {
    let looks = board.rows().flatten().map(|(_, look)| look);
    looks.enumerate().filter(|&(_, look)| look != Look::Filled)
}

/// The eight cells around `cell`, where they are on the board.
fn cells_around(cell: usize, board: &Board) -> [Option<usize>; 8] {
    let width = board.width();
    let height = board.height();
    AROUND.map(|[down, across]| {
        let row = (cell / width).checked_add_signed(down).filter(|&row| row < height)?;
        let column = (cell % width).checked_add_signed(across).filter(|&column| column < width)?;
        Some(row * width + column)
    })
}

impl TileMap {
    /// Numbers go depth first from the token, so that tiles that lie together are in a few words.
    pub(super) fn new(board: &Board, job: &Job) -> Result<Self, Stop> {
        const UNNUMBERED: Tile = Tile::MAX;
        const CHECK_EVERY: usize = 1 << 14;
        // A tile's cell is on the stack up to four times, and once in the list of numbered cells.
        const PASSING_BYTES_IN_TILE: usize = 32;
        let cell_count = board.width() * board.height();
        let tile_count = 1 + occupied(board).count();
        let bytes_in_tile = size_of::<[Tile; 8]>() + size_of::<Look>();
        let memory =
            job.reserve((cell_count * size_of::<Tile>() + tile_count * bytes_in_tile) as u64)?;
        let _passing_memory = job.reserve((tile_count * PASSING_BYTES_IN_TILE) as u64)?;

        // The token is on top of the stack. Below it are the tiles, for those that it cannot reach.
        let mut tiles = vec![BLACK; cell_count];
        let mut pending = Vec::with_capacity(tile_count);
        let mut token_cell = 0;
        for (cell, look) in occupied(board) {
            tiles[cell] = UNNUMBERED;
            pending.push(cell as u32);
            if look == Look::Token {
                token_cell = cell;
            }
        }
        pending.push(token_cell as u32);

        let mut numbered_cells = Vec::with_capacity(tile_count);
        while let Some(cell) = pending.pop() {
            if tiles[cell as usize] != UNNUMBERED {
                continue;
            }
            numbered_cells.push(cell);
            tiles[cell as usize] = numbered_cells.len() as Tile;
            for next in cells_around(cell as usize, board).into_iter().step_by(2).flatten() {
                if tiles[next] == UNNUMBERED {
                    pending.push(next as u32);
                }
            }
            if numbered_cells.len().is_multiple_of(CHECK_EVERY) {
                job.check()?;
            }
        }

        let mut around = Vec::with_capacity(tile_count);
        around.push([BLACK; 8]);
        for batch in numbered_cells.chunks(CHECK_EVERY) {
            job.check()?;
            for &cell in batch {
                let cells = cells_around(cell as usize, board);
                around.push(cells.map(|next| next.map_or(BLACK, |next| tiles[next])));
            }
        }
        let mut looks = vec![Look::Filled; tile_count];
        for (cell, look) in occupied(board) {
            looks[tiles[cell] as usize] = look;
        }
        Ok(Self { width: board.width(), tiles, around, looks, _memory: memory })
    }

    /// `None` if the board has a tile that is not among these.
    pub(super) fn position(&self, board: &Board) -> Option<Position> {
        if board.width() != self.width {
            return None;
        }
        let mut position = Position::empty(self.looks.len());
        for (cell, look) in occupied(board) {
            let tile = *self.tiles.get(cell).filter(|&&tile| tile != BLACK)?;
            if look == Look::Token {
                position.token = tile;
            } else if look == self.looks[tile as usize] {
                position.toggle(tile);
            } else {
                return None;
            }
        }
        Some(position.trimmed())
    }
}
