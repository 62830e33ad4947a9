//! Polyominoes.

use hashbrown::HashSet;
use hissho_job::{Job, Stop};
use hissho_text::{BoardText, InputError};
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::letters::{self, Letters, Neighbors, Place, neighbors};

/// A colouring has two bits for each cell in one word.
pub const MOST_TILES: usize = 32;

/// Connected cells as `[row, column]`, in rising order, touching row 0 and column 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(SmallVec<[[u8; 2]; 16]>);

/// The cells that can be reached from `start` by such steps.
pub(super) fn reach(start: u8, mut step: impl FnMut(u8, usize) -> Option<u8>) -> u32 {
    let (mut reached, mut pending) = (1_u32 << start, 1_u32 << start);
    while pending != 0 {
        let cell = pending.trailing_zeros() as u8;
        let around = (0..4)
            .filter_map(|direction| step(cell, direction))
            .fold(0, |set, next| set | 1 << next);
        pending = (pending | around & !reached) & !(1 << cell);
        reached |= around;
    }
    reached
}

fn wrong_size(tiles: usize) -> InputError {
    InputError::new(format!("a shape has 1 to {MOST_TILES} tiles, not {tiles}"))
}

impl Shape {
    fn new(places: impl Iterator<Item = Place> + Clone) -> Self {
        let least = [0, 1].map(|axis| places.clone().map(|place| place[axis]).min().unwrap_or(0));
        let mut shape = Self(
            places.map(|place| [0, 1].map(|axis| (place[axis] - least[axis]) as u8)).collect(),
        );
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
        let mut tiles = Vec::new();
        for (row, cells) in text.rows().enumerate() {
            for (column, cell) in cells.enumerate() {
                match cell.symbol {
                    '.' => {}
                    '#' | 'o' | 'O' => tiles.push(([row, column], cell.symbol != '#')),
                    other => {
                        let message = format!(
                            "`{other}` cannot stand in a shape, which has `#` for a tile, `.` for none and `o` for the token"
                        );
                        return Err(text.fault(cell, message));
                    }
                }
            }
        }
        if tiles.is_empty() {
            return Err(wrong_size(0));
        }
        let places: Vec<Place> = tiles.iter().map(|&(place, _)| place).collect();
        let neighbors = neighbors(&places);
        let joined = reach(0, |cell, direction| neighbors[usize::from(cell)][direction]);
        if let Some(&apart) = places.get(joined.trailing_ones() as usize) {
            let [first, apart] = [places[0], apart].map(letters::name);
            return Err(InputError::new(format!(
                "a shape must be connected, but {apart} is cut off from {first}"
            )));
        }
        let is_marked = tiles.iter().any(|&(_, marked)| marked);
        let tokens =
            (0..).zip(&tiles).filter(|(_, tile)| tile.1 == is_marked).map(|(cell, _)| cell);
        Ok((Self::new(places.into_iter()), tokens.collect()))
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

    fn size(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.places().map(|place| place[axis] + 1).max().unwrap_or(0))
    }

    /// The least of its images that are no taller than wide.
    fn standard(&self) -> Self {
        let size = self.size();
        let image = |symmetry: usize| {
            let mirrored = move |place: Place, axis: usize| {
                if symmetry >> axis & 1 == 1 { size[axis] - 1 - place[axis] } else { place[axis] }
            };
            Self::new(
                self.places()
                    .map(move |place| [0, 1].map(|axis| mirrored(place, axis ^ symmetry >> 2))),
            )
        };
        let is_wide = |symmetry: &usize| size[symmetry >> 2] <= size[1 ^ symmetry >> 2];
        (0..8).filter(is_wide).map(image).min().expect("one way round, a shape is wide")
    }

    fn grown(&self) -> impl Iterator<Item = Self> {
        let places: Vec<Place> =
            self.places().map(|place| place.map(|offset| offset + 1)).collect();
        let around = places
            .iter()
            .flat_map(|&place| (0..4).map(move |direction| letters::step(place, direction)));
        let added: HashSet<Place> = around.filter(|place| !places.contains(place)).collect();
        added
            .into_iter()
            .map(move |place| Self::new(places.iter().copied().chain([place])).standard())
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
    let (job, mut shapes) = (Job::default(), vec![Shape::single()]);
    for count in [1, 2, 5, 12, 35, 108, 369, 1285] {
        shapes = one_larger(&shapes, &job).unwrap();
        assert_eq!(shapes.len(), count);
    }
}
