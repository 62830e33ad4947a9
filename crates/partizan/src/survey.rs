//! All the positions of a ruleset that have one size, and the values among them.

use hashbrown::HashSet;
use hissho_job::{Job, Stop};
use hissho_values::{Store, Value};

use crate::any_position::{AnyPosition, SharedPosition};
use crate::diagram::{Alphabet, CellGrid};
use crate::evaluator::{Sign, Visit};
use crate::position::Position;
use crate::ruleset::Ruleset;
use crate::symmetry::Symmetry;
use crate::tables::Tables;

/// The positions that go to the evaluator at a time.
const BATCH: usize = 4096;
const BYTES_IN_POSITION: u64 = 512;

/// How a ruleset's positions are measured.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// What is counted, in the plural.
    pub unit: &'static str,
    /// A size up to which all positions take seconds.
    pub usual: usize,
}

impl Sizes {
    /// No census gets near this size.
    pub const MOST: usize = 60;

    /// For boards on which a cell has so many symbols.
    pub(crate) const fn of_cells(symbols: usize) -> Self {
        Self { unit: "cells", usual: (1_usize << 23).ilog(symbols) as usize }
    }
}

/// Visits each position of a size from 1 to [`Sizes::MOST`], always in the same order. It may leave
/// out one that has the value of another by a symmetry.
pub(crate) type EachOfSize = fn(usize, &Job, &mut dyn FnMut(SharedPosition) -> Visit) -> Visit;

/// The values of a ruleset's positions, size by size.
pub struct Survey<'a> {
    ruleset: &'static Ruleset,
    seen: HashSet<Value>,
    tables: Tables,
    store: &'a Store,
    job: &'a Job,
}

impl<'a> Survey<'a> {
    /// It has seen no value yet.
    pub fn new(ruleset: &'static Ruleset, store: &'a Store, job: &'a Job) -> Self {
        Self { ruleset, seen: HashSet::new(), tables: Tables::default(), store, job }
    }

    /// The first position of this size for each value that is new. It ends early at `wanted`.
    pub fn of_size(
        &mut self,
        size: usize,
        wanted: Option<Value>,
    ) -> Result<Vec<(Value, Position)>, Stop> {
        let job = self.job;
        let memory = job.reserve(BYTES_IN_POSITION * BATCH as u64)?;
        let mut found = Vec::new();
        let mut batch: Vec<Position> = Vec::new();
        let mut is_done = false;
        let width = |position: &Position| position.as_board().map(|board| board.width());
        let ruleset = self.ruleset;
        let ended = (ruleset.each_of_size)(size, job, &mut |position| {
            let position = Position::new(ruleset, position);
            // The boards of a batch must have one shape.
            if batch.len() == BATCH
                || batch.last().is_some_and(|last| width(last) != width(&position))
            {
                self.evaluate(&mut batch, &mut found)?;
                memory.resize(BYTES_IN_POSITION * (BATCH + found.len()) as u64)?;
                is_done = wanted.is_some_and(|value| self.seen.contains(&value));
            }
            batch.push(position);
            if is_done { Err(Stop::Interrupted) } else { Ok(()) }
        });
        if !is_done {
            ended?;
            self.evaluate(&mut batch, &mut found)?;
        }
        Ok(found)
    }

    /// Empties `batch`, and adds those with new values to `found`.
    fn evaluate(&mut self, batch: &mut Vec<Position>, found: &mut Vec<(Value, Position)>) -> Visit {
        self.job.check()?;
        let positions: Vec<&dyn AnyPosition> = batch.iter().map(Position::inner).collect();
        let Some(first) = positions.first() else { return Ok(()) };
        let values = first.values(&positions, &mut self.tables, self.store, self.job)?;
        for (value, position) in values.into_iter().zip(batch.drain(..)) {
            if self.seen.insert(value) {
                found.push((value, position));
            }
        }
        Ok(())
    }
}

/// Visits every rectangle of so many cells, but for those that `symmetry` makes equal to another.
pub(crate) fn each_rectangle(
    alphabet: Alphabet,
    symmetry: Symmetry,
    cells: usize,
    job: &Job,
    visit: &mut dyn FnMut(CellGrid) -> Visit,
) -> Visit {
    for height in (1..=cells).filter(|&height| cells.is_multiple_of(height)) {
        let width = cells / height;
        let is_repeat = match symmetry {
            Symmetry::Square(Sign::Plus) => height > width,
            // Each row is a game of its own.
            Symmetry::FacingSides => height > 1,
            Symmetry::Square(Sign::Minus) | Symmetry::None => false,
        };
        // Both sides of a doubled grid are odd.
        let is_misshapen = alphabet.is_doubled && cells.is_multiple_of(2);
        if !is_repeat && !is_misshapen {
            let has_mirrors = matches!(symmetry, Symmetry::Square(_));
            each_filling(alphabet, [height, width], has_mirrors, job, visit)?;
        }
    }
    Ok(())
}

/// Visits every way to fill one rectangle, or with `has_mirrors` the least of each set of mirror images.
pub(crate) fn each_filling(
    alphabet: Alphabet,
    [height, width]: [usize; 2],
    has_mirrors: bool,
    job: &Job,
    visit: &mut dyn FnMut(CellGrid) -> Visit,
) -> Visit {
    let allowed = |cell: usize| alphabet.allowed_at(cell / width, cell % width);
    let choices = Vec::from_iter((0..height * width).map(allowed));
    let mut digits = vec![0; choices.len()];
    let mut indices = Vec::from_iter(choices.iter().map(|symbols| symbols[0]));
    for count in 0_u64.. {
        if count.is_multiple_of(1 << 12) {
            job.check()?;
        }
        if !has_mirrors || is_least_mirror_image(&indices, width) {
            visit(CellGrid::new(alphabet, width, indices.clone()))?;
        }
        // The cells count up as the digits of a number.
        let can_rise = |&cell: &usize| digits[cell] + 1 < choices[cell].len();
        let Some(rising) = (0..digits.len()).rfind(can_rise) else { break };
        digits[rising] += 1;
        digits[rising + 1..].fill(0);
        for cell in rising..digits.len() {
            indices[cell] = choices[cell][digits[cell]];
        }
    }
    Ok(())
}

fn is_least_mirror_image(cells: &[u8], width: usize) -> bool {
    let rows = || cells.chunks(width);
    cells.iter().le(cells.iter().rev())
        && cells.iter().le(rows().rev().flatten())
        && cells.iter().le(rows().flat_map(|row| row.iter().rev()))
}
