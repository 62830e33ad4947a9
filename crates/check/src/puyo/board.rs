//! A real board, cell by cell.

use arrayvec::ArrayVec;
use hissho_job::{Job, Stop};

use super::rules::{Color, Placement, Puyo, Rules};

/// The fewest connected puyos of one colour that vanish.
pub(super) const GROUP_SIZE: usize = 4;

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
    /// Neighbours beyond the left edge or the floor wrap round to cells that no board has.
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

    /// Reads a field's rows from the top down, as in `A.|AB`. No puyo may float.
    pub(super) fn read(field: &str, rules: &Rules) -> Option<Self> {
        let mut board = Self::empty(rules.width);
        for (row, cells) in field.split('|').rev().enumerate() {
            if cells.len() != rules.width {
                return None;
            }
            for (column, cell) in board.columns.iter_mut().zip(cells.bytes()) {
                if cell == b'.' {
                    continue;
                }
                if column.len() != row || !rules.all_colors().contains(&cell) {
                    return None;
                }
                column.push(cell);
            }
        }
        Some(board)
    }

    pub(super) fn is_within(&self, height: usize) -> bool {
        self.columns.iter().all(|column| column.len() <= height)
    }

    /// Lands a pair, and lets its chain run. Play reaches only settled boards, on which a first
    /// group has one of the pair in it.
    pub(super) fn place(&mut self, placement: Placement, job: &Job) -> Result<(), Stop> {
        let landed = placement.map(|Puyo { column, color }| {
            self.columns[column].push(color);
            Cell { column, row: self.columns[column].len() - 1 }
        });
        if !landed.iter().any(|&cell| self.vanishes(cell)) {
            return Ok(());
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

    fn vanishes(&self, cell: Cell) -> bool {
        self.group(cell).is_full()
    }

    /// The cells of one colour that are connected to `start`, or as many as it takes to vanish.
    fn group(&self, start: Cell) -> ArrayVec<Cell, GROUP_SIZE> {
        let color = self.color(start);
        let mut group = ArrayVec::from_iter([start]);
        let mut visited = 0;
        while let Some(cell) = group.get(visited) {
            for neighbour in cell.neighbours() {
                if !group.is_full() && self.color(neighbour) == color && !group.contains(&neighbour)
                {
                    group.push(neighbour);
                }
            }
            visited += 1;
        }
        group
    }

    /// The colour of each puyo whose group touches an empty cell. The board must be settled.
    pub(super) fn exposed_puyos(&self) -> impl Iterator<Item = Color> {
        let is_empty = |cell: &Cell| {
            cell.column < self.columns.len()
                && cell.row != usize::MAX
                && self.color(*cell).is_none()
        };
        let touches_empty = move |cell: &Cell| cell.neighbours().iter().any(is_empty);
        let exposed = self.cells().filter(move |&cell| self.group(cell).iter().any(touches_empty));
        exposed.filter_map(|cell| self.color(cell))
    }

    /// The cells that have a puyo.
    fn cells(&self) -> impl Iterator<Item = Cell> {
        let columns = self.columns.iter().enumerate();
        columns.flat_map(|(column, colors)| (0..colors.len()).map(move |row| Cell { column, row }))
    }
}
