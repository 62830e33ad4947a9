//! The geometry of a rectangular board.

use std::collections::VecDeque;

use crate::cells::{Cell, Cells};
use crate::evaluator::Visit;

/// The columns and rows of at most this many cells are kept in a table.
const MOST_TABLED_CELLS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction {
    east: i8,
    south: i8,
}

impl Direction {
    pub(crate) const EAST: Self = Self { east: 1, south: 0 };
    pub(crate) const SOUTH: Self = Self { east: 0, south: 1 };
    pub(crate) const WEST: Self = Self::EAST.back();
    pub(crate) const NORTH: Self = Self::SOUTH.back();
    /// The four straight directions, then the four diagonal ones.
    pub(crate) const ALL: [Self; 8] = [
        Self::EAST,
        Self::SOUTH,
        Self::WEST,
        Self::NORTH,
        Self { east: 1, south: 1 },
        Self { east: -1, south: 1 },
        Self { east: -1, south: -1 },
        Self { east: 1, south: -1 },
    ];
    pub(crate) const STRAIGHT: [Self; 4] = [Self::EAST, Self::SOUTH, Self::WEST, Self::NORTH];

    pub(crate) const fn back(self) -> Self {
        Self { east: -self.east, south: -self.south }
    }
}

/// The smallest rectangle around some cells.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) corner: Cell,
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

pub(crate) struct Grid<B> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    all: B,
    top_row: B,
    west_edge: B,
    east_edge: B,
    /// The column and row of each of the first cells, which saves a division.
    places: Vec<[u32; 2]>,
    /// In a word, for each way to fill the first eight cells of the top row, the same down the first
    /// column.
    columns: Vec<B>,
}

impl<B: Cells> Grid<B> {
    /// A word must have a bit for every cell, and more bits than a row and two cells.
    pub(crate) fn fits(width: usize, height: usize) -> bool {
        B::WORD_BITS.is_none_or(|bits| width * height <= bits && width + 1 < bits)
    }

    pub(crate) fn new(width: usize, height: usize) -> Self {
        let cells = width * height;
        let column = |first: Cell| {
            let mut set = B::default();
            for cell in (first..cells).step_by(width) {
                set.toggle(cell);
            }
            set
        };
        let place = |cell: Cell| [(cell % width) as u32, (cell / width) as u32];
        let mut columns = vec![B::default()];
        for cell in (0..B::WORD_BITS.unwrap_or(0)).step_by(width).take(8) {
            for index in 0..columns.len() {
                columns.push(columns[index].toggled([cell]));
            }
        }
        Self {
            columns,
            width,
            height,
            all: B::from_fn(cells, |_| true),
            top_row: B::from_fn(width, |_| true),
            west_edge: column(0),
            east_edge: column(width - 1),
            places: (0..cells.min(MOST_TABLED_CELLS)).map(place).collect(),
        }
    }

    /// The column and row of `cell`.
    #[inline(always)]
    fn place(&self, cell: Cell) -> [usize; 2] {
        if B::WORD_BITS.is_none() && cell >= MOST_TABLED_CELLS {
            return [cell % self.width, cell / self.width];
        }
        let [column, row] = self.places[cell];
        [column as usize, row as usize]
    }

    #[inline(always)]
    pub(crate) fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let [column, row] = self.place(cell);
        let column = column.wrapping_add_signed(direction.east.into());
        let row = row.wrapping_add_signed(direction.south.into());
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    /// The cells beyond `cell` in a straight line, nearest first.
    #[inline(always)]
    pub(crate) fn ray(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.step(cell, direction), move |&cell| self.step(cell, direction))
    }

    /// Moves every cell one step; those that would leave the board are lost.
    #[inline(always)]
    pub(crate) fn shifted(&self, set: &B, direction: Direction) -> B {
        let sideways = match direction.east {
            1 => &set.without(&self.east_edge).raised(1),
            -1 => &set.without(&self.west_edge).lowered(1),
            _ => set,
        };
        match direction.south {
            1 => sideways.raised(self.width).and(&self.all),
            -1 => sideways.lowered(self.width),
            _ => sideways.clone(),
        }
    }

    /// The cells one step from `set` in any of `directions`.
    #[inline(always)]
    pub(crate) fn around<const WAYS: usize>(&self, set: &B, directions: [Direction; WAYS]) -> B {
        directions
            .into_iter()
            .fold(B::default(), |all, direction| all.or(&self.shifted(set, direction)))
    }

    /// `seeds`, and every second cell after one of them in `direction`, for as long as `set` lasts.
    /// Each of the `rounds` doubles the distance covered, which starts at two cells. There is no
    /// branch, so the compiler can work on several boards at once.
    #[inline(always)]
    pub(crate) fn every_second(&self, seeds: &B, set: &B, direction: Direction, rounds: u32) -> B {
        let stride = if direction.south == 0 { 2 } else { 2 * self.width };
        let is_forwards = direction.east + direction.south > 0;
        let moved = |set: &B, round: u32| {
            // Nothing is left to move by the time that the distance passes the word.
            let distance = (stride << round).min(B::WORD_BITS.map_or(usize::MAX, |bits| bits - 1));
            if is_forwards { set.raised(distance) } else { set.lowered(distance) }
        };
        let mut chosen = seeds.clone();
        // The cells with an unbroken stretch of this round's distance before them.
        let mut reachable =
            self.shifted(&self.shifted(set, direction).and(set), direction).and(set);
        for round in 0..rounds {
            chosen = chosen.or(&moved(&chosen, round).and(&reachable));
            reachable = reachable.and(&moved(&reachable, round));
        }
        chosen
    }

    /// Visits each connected part of `within` that holds one of `seeds`.
    #[inline(always)]
    pub(crate) fn regions<const WAYS: usize>(
        &self,
        mut seeds: B,
        within: &B,
        directions: [Direction; WAYS],
        mut visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        while let Some(seed) = seeds.first() {
            let region = if B::WORD_BITS.is_some() {
                self.flood_by_shifts(seed, within, directions)
            } else {
                self.flood_by_steps(seed, within, directions)
            };
            seeds = seeds.without(&region);
            visit(region)?;
        }
        Ok(())
    }

    /// The cells of `within` that are connected to `seed`, grown a whole ring at a time.
    #[inline(always)]
    fn flood_by_shifts<const WAYS: usize>(
        &self,
        seed: Cell,
        within: &B,
        directions: [Direction; WAYS],
    ) -> B {
        let mut region = B::default().toggled([seed]);
        loop {
            let grown = self.around(&region, directions).and(within).or(&region);
            if grown == region || grown == *within {
                return grown;
            }
            region = grown;
        }
    }

    /// The flood fill for a large board, where shifting the whole set for each step of a winding path
    /// would be too slow. Breadth first, the queue stays as short as the region's rim.
    #[inline]
    fn flood_by_steps<const WAYS: usize>(
        &self,
        seed: Cell,
        within: &B,
        directions: [Direction; WAYS],
    ) -> B {
        let mut region = B::default().toggled([seed]);
        let mut pending = VecDeque::from([seed]);
        while let Some(cell) = pending.pop_front() {
            for direction in directions {
                if let Some(next) = self.step(cell, direction)
                    && within.has(next)
                    && !region.has(next)
                {
                    region.toggle(next);
                    pending.push_back(next);
                }
            }
        }
        region
    }

    /// `set` must not be empty.
    #[inline(always)]
    pub(crate) fn bounds(&self, set: &B) -> Bounds {
        debug_assert!(!set.is_empty());
        if *set == self.all {
            return Bounds { corner: 0, columns: self.width, rows: self.height };
        }
        let [_, top] = self.place(set.first().unwrap_or(0));
        let mut rest = set.lowered(top * self.width);
        // All rows laid over one another.
        let mut used_columns = B::default();
        let mut rows = 0;
        if B::WORD_BITS.is_some() {
            while !rest.is_empty() {
                used_columns = used_columns.or(&rest);
                rest = rest.lowered(self.width);
                rows += 1;
            }
            used_columns = used_columns.and(&self.top_row);
        } else {
            for cell in rest.cells() {
                let [column, row] = self.place(cell);
                rows = row + 1;
                if !used_columns.has(column) {
                    used_columns.toggle(column);
                }
            }
        }
        let west = used_columns.first().unwrap_or(0);
        let east = used_columns.last().unwrap_or(0);
        Bounds { corner: top * self.width + west, columns: east + 1 - west, rows }
    }

    /// Turns over, top to bottom, a set that lies in the first `rows` rows.
    #[inline(always)]
    pub(crate) fn flipped(&self, set: &B, rows: usize) -> B {
        (0..rows).fold(B::default(), |image, row| {
            image.raised(self.width).or(&set.lowered(row * self.width).and(&self.top_row))
        })
    }

    /// Turns half round a set whose bounds start at the board's corner.
    #[inline(always)]
    pub(crate) fn turned(&self, set: &B, bounds: Bounds) -> B {
        set.reversed((bounds.rows - 1) * self.width + bounds.columns - 1)
    }

    /// Exchanges the rows and columns of a word whose bounds start at the board's corner. The result
    /// must fit the board.
    #[inline(always)]
    pub(crate) fn transposed(&self, set: &B, bounds: Bounds) -> B {
        let mut image = B::default();
        let mut first = 0;
        while first < bounds.columns {
            let in_row = (1 << (bounds.columns - first).min(8)) - 1;
            let mut columns = B::default();
            for row in 0..bounds.rows {
                let cells = set.lowered(row * self.width + first).words().next().unwrap_or(0);
                columns = columns.or(&self.columns[cells as usize & in_row].raised(row));
            }
            image = image.or(&columns.raised(first * self.width));
            first += 8;
        }
        image
    }
}
