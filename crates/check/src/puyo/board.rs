//! A real board, cell by cell.

use hissho_job::{Job, Stop};

use super::rules::{Color, Placement};

/// So many connected puyos of one colour vanish.
const GROUP_SIZE: usize = 4;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Board {
    /// The puyos of each column, from the floor up.
    pub(super) columns: Vec<Vec<Color>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell {
    column: usize,
    row: usize,
}

impl Cell {
    /// Those beyond the left edge or the floor wrap round to cells that no board has.
    fn neighbours(self) -> [Self; 4] {
        let Self { column, row } = self;
        [
            Self { column: column + 1, row },
            Self { column: column.wrapping_sub(1), row },
            Self { column, row: row + 1 },
            Self { column, row: row.wrapping_sub(1) },
        ]
    }
}

impl Board {
    pub(super) fn empty(width: usize) -> Self {
        Self { columns: vec![Vec::new(); width] }
    }

    pub(super) fn is_within(&self, height: usize) -> bool {
        self.columns.iter().all(|column| column.len() <= height)
    }

    /// Lands a pair, and lets its chain run.
    pub(super) fn place(&mut self, placement: Placement, job: &Job) -> Result<(), Stop> {
        for puyo in placement {
            self.columns[puyo.column].push(puyo.color);
        }
        loop {
            let next = self.after_one_round();
            if next == *self {
                return Ok(());
            }
            *self = next;
            job.check()?;
        }
    }

    /// The board once all groups have vanished together, and the puyos above them have fallen.
    fn after_one_round(&self) -> Self {
        let mut next = Self::empty(self.columns.len());
        for (column, colors) in self.columns.iter().enumerate() {
            for (row, &color) in colors.iter().enumerate() {
                if !self.vanishes(Cell { column, row }) {
                    next.columns[column].push(color);
                }
            }
        }
        next
    }

    fn color(&self, cell: Cell) -> Option<Color> {
        self.columns.get(cell.column)?.get(cell.row).copied()
    }

    /// Whether the puyo in `start` belongs to a group. The flood fill stops once it has found enough.
    fn vanishes(&self, start: Cell) -> bool {
        let mut group = vec![start];
        let mut visited = 0;
        while visited < group.len() && group.len() < GROUP_SIZE {
            for neighbour in group[visited].neighbours() {
                if self.color(neighbour) == self.color(start) && !group.contains(&neighbour) {
                    group.push(neighbour);
                }
            }
            visited += 1;
        }
        group.len() >= GROUP_SIZE
    }
}
