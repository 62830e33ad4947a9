//! A rectangle of letters, and its connected regions.

use std::fmt::{self, Write};
use std::ops::{Add, Sub};

/// The letter of a cell that is no part of the board. Every cell outside a grid has it too.
pub(super) const NO_SQUARE: u8 = b'_';

/// A place in a grid or outside it, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) row: i32,
    pub(super) column: i32,
}

/// The way from a cell to one of its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    down: i32,
    right: i32,
}

pub(super) const NORTH: Step = Step { down: -1, right: 0 };
pub(super) const EAST: Step = Step { down: 0, right: 1 };
pub(super) const SOUTH: Step = Step { down: 1, right: 0 };
pub(super) const WEST: Step = Step { down: 0, right: -1 };
pub(super) const STRAIGHT: [Step; 4] = [NORTH, EAST, SOUTH, WEST];
pub(super) const STRAIGHT_OR_DIAGONAL: [Step; 8] = [
    NORTH,
    EAST,
    SOUTH,
    WEST,
    Step { down: -1, right: -1 },
    Step { down: -1, right: 1 },
    Step { down: 1, right: -1 },
    Step { down: 1, right: 1 },
];

impl Add<Step> for Cell {
    type Output = Self;

    fn add(self, step: Step) -> Self {
        Self { row: self.row + step.down, column: self.column + step.right }
    }
}

impl Sub<Step> for Cell {
    type Output = Self;

    fn sub(self, step: Step) -> Self {
        Self { row: self.row - step.down, column: self.column - step.right }
    }
}

/// Some cells of a grid; at least one.
pub(super) type Region = Vec<Cell>;

/// A position as it is printed or, with another `T`, a note on each of its cells. A graph or a heap
/// is one row, which holds its text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Grid<T = u8> {
    pub(super) width: i32,
    pub(super) height: i32,
    /// Row by row from the top.
    entries: Box<[T]>,
}

impl<T: Copy> Grid<T> {
    pub(super) fn filled(width: i32, height: i32, entry: T) -> Self {
        Self { width, height, entries: vec![entry; (width * height) as usize].into() }
    }

    pub(super) fn area(&self) -> usize {
        self.entries.len()
    }

    /// Every cell, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Cell { row, column }))
    }

    fn index(&self, Cell { row, column }: Cell) -> Option<usize> {
        let is_inside = (0..self.height).contains(&row) && (0..self.width).contains(&column);
        if is_inside { Some((row * self.width + column) as usize) } else { None }
    }

    pub(super) fn get(&self, cell: Cell) -> Option<T> {
        Some(self.entries[self.index(cell)?])
    }

    pub(super) fn set(&mut self, cell: Cell, entry: T) {
        self.entries[self.index(cell).expect("only cells of the grid are set")] = entry;
    }

    pub(super) fn map<U>(&self, change: impl Fn(T) -> U) -> Grid<U> {
        let entries = self.entries.iter().map(|&entry| change(entry)).collect();
        Grid { width: self.width, height: self.height, entries }
    }
}

/// A set of cells.
impl Grid<bool> {
    pub(super) fn has(&self, cell: Cell) -> bool {
        self.get(cell) == Some(true)
    }

    /// Adds a cell, and says whether it is new.
    pub(super) fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.has(cell);
        self.set(cell, true);
        is_new
    }

    /// The pieces of this set that are connected by `steps`.
    pub(super) fn regions(self, steps: &[Step]) -> Vec<Region> {
        self.regions_joined(steps, |_, _| true)
    }

    /// The connected pieces of this set, where two neighbours count only if they `are_joined`.
    pub(super) fn regions_joined(
        mut self,
        steps: &[Step],
        are_joined: impl Fn(Cell, Cell) -> bool,
    ) -> Vec<Region> {
        let mut regions = Vec::new();
        let mut region = Vec::with_capacity(self.area());
        for seed in self.cells() {
            if !self.has(seed) {
                continue;
            }
            // A cell leaves the set as it enters a region.
            self.set(seed, false);
            region.push(seed);
            let mut visited = 0;
            while let Some(&cell) = region.get(visited) {
                visited += 1;
                for &step in steps {
                    if self.has(cell + step) && are_joined(cell, cell + step) {
                        self.set(cell + step, false);
                        region.push(cell + step);
                    }
                }
            }
            regions.push(region.clone());
            region.clear();
        }
        regions
    }
}

impl Grid {
    /// Reads rows of one length that are joined by `|`, and have only `letters` and [`NO_SQUARE`].
    pub(super) fn read(text: &str, letters: &[u8]) -> Option<Self> {
        let width = text.find('|').unwrap_or(text.len());
        let mut entries = Vec::with_capacity(text.len());
        for row in text.split('|') {
            let is_known = |letter| letter == NO_SQUARE || letters.contains(&letter);
            if row.is_empty() || row.len() != width || !row.bytes().all(is_known) {
                return None;
            }
            entries.extend(row.bytes());
        }
        let area = i32::try_from(entries.len()).ok()?;
        let width = width as i32;
        Some(Self { width, height: area / width, entries: entries.into() })
    }

    /// The row that holds this text, which is in ASCII.
    pub(super) fn of_text(text: &str) -> Self {
        Self { width: text.len() as i32, height: 1, entries: text.as_bytes().into() }
    }

    /// All its letters, with no sign between the rows.
    pub(super) fn text(&self) -> &str {
        str::from_utf8(&self.entries).expect("letters are in ASCII")
    }

    pub(super) fn at(&self, cell: Cell) -> u8 {
        self.get(cell).unwrap_or(NO_SQUARE)
    }

    /// The set of the cells that have one of these letters.
    pub(super) fn cells_with(&self, letters: &[u8]) -> Grid<bool> {
        self.map(|letter| letters.contains(&letter))
    }

    /// A copy with some letters changed, one after another.
    pub(super) fn with(&self, changes: &[(Cell, u8)]) -> Self {
        let mut changed = self.clone();
        for &(cell, letter) in changes {
            changed.set(cell, letter);
        }
        changed
    }

    /// A copy with each of two letters in place of the other.
    pub(super) fn exchanging(&self, one: u8, other: u8) -> Self {
        self.map(|letter| match letter {
            _ if letter == one => other,
            _ if letter == other => one,
            _ => letter,
        })
    }

    /// The least rectangle round `region`, with no square outside the region.
    pub(super) fn cut_out(&self, region: &[Cell]) -> Self {
        let mut first = region[0];
        let mut last = region[0];
        for cell in region {
            first = Cell { row: first.row.min(cell.row), column: first.column.min(cell.column) };
            last = Cell { row: last.row.max(cell.row), column: last.column.max(cell.column) };
        }
        let width = last.column - first.column + 1;
        let height = last.row - first.row + 1;
        let mut part = Self::filled(width, height, NO_SQUARE);
        for &cell in region {
            let place = Cell { row: cell.row - first.row, column: cell.column - first.column };
            part.set(place, self.at(cell));
        }
        part
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.cells() {
            if cell.column == 0 && cell.row > 0 {
                f.write_char('|')?;
            }
            f.write_char(char::from(self.at(cell)))?;
        }
        Ok(())
    }
}
