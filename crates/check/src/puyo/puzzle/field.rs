//! The real game's field, cell by cell: 6 columns, 12 visible rows and a hidden one.

use crate::puyo::board::GROUP_SIZE;

pub(super) const WIDTH: usize = 6;
const VISIBLE: usize = 12;
const HEIGHT: usize = VISIBLE + 1;
/// A pair appears in this column.
const ENTRY: usize = 2;
pub(super) const NUISANCE: u8 = b'#';

pub(super) fn is_color(symbol: u8) -> bool {
    symbol.is_ascii_uppercase()
}

/// A column, and a row from the floor.
type Cell = (usize, usize);

/// The puyos of each column, from the floor up.
#[derive(Clone)]
pub(super) struct Field([Vec<u8>; WIDTH]);

#[derive(Clone, Copy)]
pub(super) struct Placement {
    axis_column: usize,
    child_column: usize,
    is_child_below: bool,
}

/// What vanishes at once.
pub(super) struct Round {
    /// The colour and the size of each group.
    pub(super) groups: Vec<(u8, usize)>,
    pub(super) nuisance: usize,
}

impl Placement {
    /// Reads the axis's column from 1, and then `N`, `S` or the child's column.
    pub(super) fn read(word: &str) -> Option<Self> {
        let column = |digit: u8| Some(usize::from(digit.checked_sub(b'1')?)).filter(|&x| x < WIDTH);
        let [axis, child] = *word.as_bytes() else { return None };
        let axis_column = column(axis)?;
        let child_column = match child {
            b'N' | b'S' => axis_column,
            digit => column(digit).filter(|x| x.abs_diff(axis_column) == 1)?,
        };
        Some(Self { axis_column, child_column, is_child_below: child == b'S' })
    }
}

impl Field {
    /// Reads rows from the top, joined by `|`. No puyo may float.
    pub(super) fn read(text: &str) -> Option<Self> {
        let mut field = Self(Default::default());
        for (y, row) in text.split('|').rev().enumerate() {
            if row.len() != WIDTH || y >= HEIGHT {
                return None;
            }
            for (column, symbol) in field.0.iter_mut().zip(row.bytes()) {
                match symbol {
                    b'.' => {}
                    _ if column.len() == y && (symbol == NUISANCE || is_color(symbol)) => {
                        column.push(symbol);
                    }
                    _ => return None,
                }
            }
        }
        Some(field)
    }

    pub(super) fn puyos(&self) -> impl Iterator<Item = u8> {
        self.0.iter().flatten().copied()
    }

    fn height(&self, column: usize) -> usize {
        self.0[column].len()
    }

    pub(super) fn is_lost(&self) -> bool {
        self.height(ENTRY) >= VISIBLE
    }

    /// Whether every column from the entry to `column` is lower than `wall`.
    fn is_open_to(&self, column: usize, wall: usize) -> bool {
        (column.min(ENTRY)..=column.max(ENTRY)).all(|between| self.height(between) < wall)
    }

    pub(super) fn can_reach(&self, placement: Placement) -> bool {
        let is_step =
            |column| self.is_open_to(column, VISIBLE) && self.height(column) == VISIBLE - 1;
        let is_walled_in = self.height(ENTRY - 1) >= VISIBLE && self.height(ENTRY + 1) >= VISIBLE;
        let wall = if is_walled_in || (0..WIDTH).any(is_step) { HEIGHT } else { VISIBLE };
        self.is_open_to(placement.axis_column, wall)
            && self.is_open_to(placement.child_column, wall)
            && !(placement.is_child_below && self.height(placement.axis_column) >= VISIBLE)
    }

    /// A puyo that would rest above the hidden row is lost.
    fn land(&mut self, column: usize, puyo: u8) {
        if self.height(column) < HEIGHT {
            self.0[column].push(puyo);
        }
    }

    pub(super) fn drop_nuisance(&mut self, counts: [u8; WIDTH]) {
        for (column, count) in counts.into_iter().enumerate() {
            for _ in 0..count {
                self.land(column, NUISANCE);
            }
        }
    }

    /// Lands a pair, and gives the rounds of its chain.
    pub(super) fn place(&mut self, [axis, child]: [u8; 2], placement: Placement) -> Vec<Round> {
        let mut puyos = [(placement.axis_column, axis), (placement.child_column, child)];
        if placement.is_child_below {
            puyos.reverse();
        }
        for (column, puyo) in puyos {
            self.land(column, puyo);
        }
        std::iter::from_fn(|| self.round()).collect()
    }

    fn visible_puyo(&self, (x, y): Cell) -> Option<u8> {
        self.0.get(x)?.get(y).copied().filter(|_| y < VISIBLE)
    }

    /// The visible cells beside `cell` that hold `puyo`.
    fn neighbours(&self, (x, y): Cell, puyo: u8) -> impl Iterator<Item = Cell> {
        let cells = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        cells.into_iter().filter(move |&cell| self.visible_puyo(cell) == Some(puyo))
    }

    fn group(&self, start: Cell, color: u8) -> Vec<Cell> {
        let mut group = vec![start];
        let mut visited = 0;
        while let Some(&cell) = group.get(visited) {
            for neighbour in self.neighbours(cell, color) {
                if !group.contains(&neighbour) {
                    group.push(neighbour);
                }
            }
            visited += 1;
        }
        group
    }

    /// Removes all groups and the nuisance beside them, if there are any.
    fn round(&mut self) -> Option<Round> {
        let mut groups = Vec::new();
        let mut gone: Vec<Cell> = Vec::new();
        for cell in (0..WIDTH).flat_map(|x| (0..VISIBLE).map(move |y| (x, y))) {
            let Some(color) = self.visible_puyo(cell).filter(|&puyo| is_color(puyo)) else {
                continue;
            };
            let group = self.group(cell, color);
            if group.len() >= GROUP_SIZE && !gone.contains(&cell) {
                groups.push((color, group.len()));
                gone.extend(group);
            }
        }
        let mut nuisance: Vec<Cell> =
            gone.iter().flat_map(|&cell| self.neighbours(cell, NUISANCE)).collect();
        nuisance.sort_unstable();
        nuisance.dedup();
        gone.extend(&nuisance);
        // From the top of each column down, so that the rows still to remove stay in place.
        gone.sort_unstable();
        for &(x, y) in gone.iter().rev() {
            self.0[x].remove(y);
        }
        (!groups.is_empty()).then_some(Round { groups, nuisance: nuisance.len() })
    }
}
