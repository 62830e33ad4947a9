//! Polyominoes.

use hashbrown::HashSet;
use hissho_job::{Job, Stop};
use hissho_text::{BoardText, InputError};
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::letters::{self, Letters, Neighbors, Place, neighbors};

/// A colouring has two bits for each cell in one word.
pub const MOST_TILES: usize = 32;

/// The bits of a symmetry of the square.
const FLIPS_ROWS: u8 = 1;
const FLIPS_COLUMNS: u8 = 2;
const TRANSPOSES: u8 = 4;

/// Connected cells as `[row, column]`, in rising order, touching row 0 and column 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(SmallVec<[[u8; 2]; 16]>);

/// A bit for each cell that can be reached from `start`. `step` is given a cell and a direction.
pub(super) fn reach(start: u8, mut step: impl FnMut(u8, usize) -> Option<u8>) -> u32 {
    let mut reached = 1_u32 << start;
    let mut pending = reached;
    while pending != 0 {
        let cell = pending.trailing_zeros() as u8;
        pending &= !(1 << cell);
        for direction in 0..4 {
            if let Some(next) = step(cell, direction) {
                pending |= 1 << next & !reached;
                reached |= 1 << next;
            }
        }
    }
    reached
}

fn wrong_size(tiles: usize) -> InputError {
    InputError::new(format!("a shape has 1 to {MOST_TILES} tiles, not {tiles}"))
}

impl Shape {
    /// The shape of these cells, moved to the corner.
    fn new(places: impl Iterator<Item = Place> + Clone) -> Self {
        let top = places.clone().map(|[row, _]| row).min().unwrap_or(0);
        let left = places.clone().map(|[_, column]| column).min().unwrap_or(0);
        let mut shape =
            Self(places.map(|[row, column]| [(row - top) as u8, (column - left) as u8]).collect());
        shape.0.sort_unstable();
        shape
    }

    /// Reads `#` for a tile and `.` for none, and gives the cells where the token may stand: those
    /// marked `o`, or else all.
    pub fn parse(typed: &str) -> Result<(Self, Vec<u8>), InputError> {
        let text = BoardText::parse(typed)?;
        let count = text.rows().flatten().filter(|cell| "#oO".contains(cell.symbol)).count();
        if count > MOST_TILES {
            return Err(wrong_size(count));
        }
        let mut places: Vec<Place> = Vec::new();
        let mut tokens = Vec::new();
        for (row, cells) in text.rows().enumerate() {
            for (column, cell) in cells.enumerate() {
                match cell.symbol {
                    '.' => {}
                    '#' => places.push([row, column]),
                    'o' | 'O' => {
                        tokens.push(places.len() as u8);
                        places.push([row, column]);
                    }
                    other => {
                        let message = format!(
                            "`{other}` cannot stand in a shape, which has `#` for a tile, `.` for none and `o` for the token"
                        );
                        return Err(text.fault(cell, message));
                    }
                }
            }
        }
        if places.is_empty() {
            return Err(wrong_size(0));
        }
        let neighbors = neighbors(&places);
        let joined = reach(0, |cell, direction| neighbors[usize::from(cell)][direction]);
        if let Some(&apart) = places.get(joined.trailing_ones() as usize) {
            let [first, apart] = [places[0], apart].map(letters::name);
            return Err(InputError::new(format!(
                "a shape must be connected, but {apart} is cut off from {first}"
            )));
        }
        if tokens.is_empty() {
            tokens.extend(0..places.len() as u8);
        }
        Ok((Self::new(places.into_iter()), tokens))
    }

    pub(super) fn single() -> Self {
        Self::new([[0, 0]].into_iter())
    }

    /// The number of its cells.
    pub fn tiles(&self) -> usize {
        self.0.len()
    }

    fn places(&self) -> impl Iterator<Item = Place> + Clone {
        self.0.iter().map(|cell| cell.map(usize::from))
    }

    pub(super) fn neighbors(&self) -> Neighbors {
        neighbors(&self.places().collect::<Vec<_>>())
    }

    pub(super) fn with_letters(&self, letters: &[u8]) -> Letters {
        Letters::around(&self.places().zip(letters.iter().copied()).collect::<Vec<_>>())
    }

    /// `[height, width]`.
    fn size(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.places().map(|place| place[axis] + 1).max().unwrap_or(0))
    }

    /// The least of its images under the square's symmetries that are no taller than wide.
    fn standard(&self) -> Self {
        let [height, width] = self.size();
        let image = |symmetry: u8| {
            Self::new(self.places().map(move |[row, column]| {
                let row = if symmetry & FLIPS_ROWS == 0 { row } else { height - 1 - row };
                let column =
                    if symmetry & FLIPS_COLUMNS == 0 { column } else { width - 1 - column };
                if symmetry & TRANSPOSES == 0 { [row, column] } else { [column, row] }
            }))
        };
        let is_wide = |symmetry: &u8| {
            if symmetry & TRANSPOSES == 0 { height <= width } else { width <= height }
        };
        (0..8).filter(is_wide).map(image).min().expect("one way round, a shape is wide")
    }

    /// The standard form of each shape that has one cell more.
    fn grown(&self) -> impl Iterator<Item = Self> {
        // Moved off the edges, so that there is room on all sides.
        let places: Vec<Place> = self.places().map(|[row, column]| [row + 1, column + 1]).collect();
        let mut added = HashSet::new();
        for &place in &places {
            for direction in 0..4 {
                let next = letters::step(place, direction);
                if !places.contains(&next) {
                    added.insert(next);
                }
            }
        }
        added
            .into_iter()
            .map(move |next| Self::new(places.iter().copied().chain([next])).standard())
    }
}

/// From all shapes of one size to all of the next, up to symmetry, the most compact first.
pub(super) fn one_larger(shapes: &[Shape], job: &Job) -> Result<Vec<Shape>, Stop> {
    // A shape has about four times as many of the next size, and a set needs room to grow.
    const GROWTH: u64 = 16;
    let _memory = job.reserve(GROWTH * size_of_val(shapes) as u64)?;
    let mut larger = HashSet::new();
    for batch in shapes.chunks(1 << 12) {
        job.check()?;
        larger.extend(batch.par_iter().flat_map_iter(Shape::grown).collect::<Vec<_>>());
    }
    let mut larger: Vec<Shape> = larger.into_iter().collect();
    larger.par_sort_by_cached_key(|shape| {
        (shape.size().iter().product::<usize>(), shape.size(), shape.clone())
    });
    Ok(larger)
}

#[test]
fn polyominoes_are_as_many_as_is_well_known() {
    let job = Job::default();
    let mut shapes = vec![Shape::single()];
    for count in [1, 2, 5, 12, 35, 108, 369, 1285] {
        shapes = one_larger(&shapes, &job).unwrap();
        assert_eq!(shapes.len(), count);
    }
}
