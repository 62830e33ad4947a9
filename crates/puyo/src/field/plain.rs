//! A field of any size, simulated cell by cell. The plain twin of the bit-parallel ones.

use std::fmt;

use hissho_text::{BoardText, InputError};

use super::score::Cleared;
use crate::game::{Color, MAX_COLORS, letter};

const SMALLEST_GROUP: usize = 4;

/// The colour of a nuisance puyo. It joins no group, and vanishes beside one that does.
pub(crate) const NUISANCE: Color = MAX_COLORS as Color;

pub(crate) const REAL_WIDTH: usize = 6;
/// The top row is hidden: it holds puyos, but they neither join a group nor vanish.
pub(crate) const REAL_HEIGHT: usize = 13;

/// A column and a row, from the left and from the floor.
type Place = (usize, usize);

/// Columns of puyos, each from the floor up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub(crate) columns: Vec<Vec<Color>>,
    /// Whether it is the real game's field, with nuisance puyos and a hidden top row.
    pub(super) is_real: bool,
}

pub(crate) fn color_of(symbol: char, is_real: bool) -> Result<Option<Color>, &'static str> {
    match (symbol.to_ascii_uppercase(), is_real) {
        ('.', _) => Ok(None),
        (color @ 'A'..='Z', false) | (color @ ('A'..='E' | 'R' | 'G' | 'Y' | 'P'), true) => {
            Ok(Some(color as u8 - b'A'))
        }
        ('#' | '@' | 'O' | 'N' | 'X', true) => Ok(Some(NUISANCE)),
        ('#' | '@', false) => Err("use `A` to `Z`, or `.`; only the real field has nuisance"),
        (_, false) => Err("use `A` to `Z`, or `.`"),
        (_, true) => Err("use `RGBYP` or `ABCDE`, `#` for nuisance, or `.`"),
    }
}

fn symbol_of(color: Color) -> char {
    if color == NUISANCE { '#' } else { letter(color) }
}

impl Field {
    pub(crate) fn new(columns: Vec<Vec<Color>>) -> Self {
        Self { columns, is_real: false }
    }

    pub(crate) fn empty(width: usize) -> Self {
        Self::new(vec![Vec::new(); width])
    }

    /// Reads rows from the top: a letter for each colour, `.` for an empty cell.
    /// Floating puyos fall. The real game's field has nuisance puyos and a hidden 13th row.
    pub fn parse(typed: &str, is_real: bool) -> Result<Self, InputError> {
        let board = BoardText::parse(typed)?;
        let mut field = Self { is_real, ..Self::empty(board.width()) };
        for (column, cell) in board.rows().rev().flat_map(Iterator::enumerate) {
            let fault = |hint| board.fault(cell, format!("`{}` is no puyo: {hint}", cell.symbol));
            field.columns[column].extend(color_of(cell.symbol, is_real).map_err(fault)?);
        }
        if is_real && (board.width() != REAL_WIDTH || field.height() > REAL_HEIGHT) {
            return Err(InputError::new(format!(
                "the real field is {REAL_WIDTH} wide and at most {REAL_HEIGHT} high, but this is {} wide and {} high",
                board.width(),
                field.height()
            )));
        }
        Ok(field)
    }

    pub(crate) fn height(&self) -> usize {
        self.columns.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub(super) fn visible_rows(&self) -> usize {
        if self.is_real { REAL_HEIGHT - 1 } else { usize::MAX }
    }

    pub(crate) fn color(&self, (x, y): Place) -> Option<Color> {
        self.columns.get(x)?.get(y).copied()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (Place, Color)> {
        let columns = self.columns.iter().enumerate();
        columns.flat_map(|(x, column)| {
            column.iter().enumerate().map(move |(y, &color)| ((x, y), color))
        })
    }

    /// Drops each puyo on its column, and lets nothing vanish yet. What would land above the real
    /// field is lost.
    pub(crate) fn land(&mut self, puyos: impl IntoIterator<Item = (usize, Color)>) {
        for (x, color) in puyos {
            let fits = !self.is_real || self.columns[x].len() < REAL_HEIGHT;
            if fits {
                self.columns[x].push(color);
            }
        }
    }

    /// What vanishes next, if anything does.
    pub(crate) fn vanishing(&self) -> Option<(Cleared, Vec<Place>)> {
        let neighbours = |(x, y): Place| {
            [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]
        };
        let visible = |column: &Vec<Color>| {
            column.iter().take(self.visible_rows()).copied().map(Some).collect()
        };
        let mut unseen: Vec<Vec<Option<Color>>> = self.columns.iter().map(visible).collect();
        // Marks a cell as seen, if it has this colour and was not seen before.
        let mut take = |(x, y): Place, color: Color| {
            let cell = unseen.get_mut(x).and_then(|column| column.get_mut(y));
            cell.and_then(|cell| cell.take_if(|other| *other == color)).is_some()
        };
        let mut cleared = Cleared::default();
        let mut gone = Vec::new();
        let mut pending = Vec::new();
        for (start, color) in self.cells().filter(|&(_, color)| color != NUISANCE) {
            let before = gone.len();
            pending.push(start);
            while let Some(place) = pending.pop() {
                if take(place, color) {
                    gone.push(place);
                    pending.extend(neighbours(place));
                }
            }
            match gone.len() - before {
                ..SMALLEST_GROUP => gone.truncate(before),
                size => cleared = cleared.with_group(color, size as u64),
            }
        }
        let beside = gone.iter().copied().flat_map(neighbours);
        let nuisance: Vec<Place> = beside.filter(|&place| take(place, NUISANCE)).collect();
        gone.extend(nuisance);
        (!gone.is_empty()).then_some((cleared, gone))
    }

    pub(crate) fn remove(&mut self, places: &[Place]) {
        const GONE: Color = Color::MAX;
        for &(x, y) in places {
            self.columns[x][y] = GONE;
        }
        for column in &mut self.columns {
            column.retain(|&color| color != GONE);
        }
    }

    /// Rows from the top, without empty ones above the puyos.
    pub(super) fn rows(&self) -> Vec<Vec<char>> {
        let row = |y: usize| {
            (0..self.columns.len()).map(|x| self.color((x, y)).map_or('.', symbol_of)).collect()
        };
        (0..self.height().max(1)).rev().map(row).collect()
    }
}

pub(super) fn joined(rows: &[Vec<char>]) -> String {
    rows.join(&'|').into_iter().collect()
}

/// Its rows, joined by `|`.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.rows()))
    }
}
