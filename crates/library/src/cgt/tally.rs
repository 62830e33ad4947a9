//! Puts a [`Census`] together from the values that each size adds, in any ruleset.

use std::cmp::Reverse;
use std::collections::HashSet;

use hissho_job::Reservation;
use hissho_values::{Calculator, Dyadic, Store, Value};

use super::census::{Census, Count, Hot, Witness};
use crate::bounds::{Bounds, Quantity};
use crate::error::{Error, Result};
use crate::job::Job;

const HOTTEST: usize = 5;
/// A calculator keeps every thermograph that it makes, so a new one takes over after so many.
const VALUES_FOR_A_CALCULATOR: usize = 1 << 12;

pub(crate) struct Tally<'a> {
    census: Census,
    /// The values of day 2 that have not been seen.
    missing: Vec<Value>,
    day_3: HashSet<Value>,
    /// Hottest first.
    hottest: Vec<(Reverse<Dyadic>, Witness)>,
    counts_only: bool,
    store: &'a Store,
    job: &'a Job,
    memory: Reservation,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(store: &'a Store, counts_only: bool, job: &'a Job) -> Result<Self> {
        let mut calculator = Calculator::new(store, &job.engine);
        Ok(Self {
            census: Census::default(),
            missing: calculator.born_by(2)?,
            day_3: calculator.born_by(3)?.into_iter().collect(),
            hottest: Vec::new(),
            counts_only,
            store,
            job,
            memory: job.engine.empty_reservation(),
        })
    }

    /// Takes the values that first occur at this size, each with a position. Sizes must rise.
    pub(crate) fn add(&mut self, size: usize, found: Vec<(Value, String)>) -> Result<()> {
        let early =
            found.iter().map(|&(value, _)| value).filter(|value| self.day_3.contains(value));
        let early: HashSet<Value> = early.collect();
        self.missing.retain(|value| !early.contains(value));
        self.census.values += found.len();
        let by_day_3 = self.census.sizes.last().map_or(0, |count| count.by_day_3) + early.len();
        self.census.sizes.push(Count { tiles: size, values: self.census.values, by_day_3 });
        if self.counts_only {
            return Ok(());
        }
        let first = self.census.witnesses.len();
        let job = &self.job.engine;
        job.stage("writing values", Some(found.len() as u64));
        let mut writer = Calculator::new(self.store, job);
        for (number, (value, position)) in (1_usize..).zip(found) {
            self.memory.grow(position.len() as u64)?;
            let text = written(value, &mut writer, &self.memory)?;
            let witness = Witness { value: text, position, tiles: size };
            self.note_temperature(writer.thermograph(value)?.temperature, &witness);
            self.census.witnesses.push(witness);
            job.advance(1)?;
            if number.is_multiple_of(VALUES_FOR_A_CALCULATOR) {
                writer = Calculator::new(self.store, job);
            }
        }
        self.census.witnesses[first..].sort_by(|one, other| order(one).cmp(&order(other)));
        Ok(())
    }

    fn note_temperature(&mut self, temperature: Dyadic, witness: &Witness) {
        let rank = (Reverse(temperature), order(witness));
        let place = self.hottest.partition_point(|(other, kept)| (*other, order(kept)) < rank);
        if temperature > Dyadic::ZERO && place < HOTTEST {
            self.hottest.insert(place, (Reverse(temperature), witness.clone()));
            self.hottest.truncate(HOTTEST);
        }
    }

    /// `error`, with the count for the sizes that were finished.
    pub(crate) fn stopped(&self, error: Error) -> Error {
        match self.census.sizes.last() {
            Some(finished) => error
                .with_bounds(Bounds::at_least(Quantity::Values, finished.values as u64))
                .with_bounds(Bounds::at_least(Quantity::Finished, finished.tiles as u64)),
            None => error,
        }
    }

    pub(crate) fn finish(mut self) -> Result<Census> {
        let mut calculator = Calculator::new(self.store, &self.job.engine);
        for value in self.missing {
            self.census.missing.push(calculator.text(value)?.to_string());
        }
        for (Reverse(temperature), witness) in self.hottest {
            self.census.hottest.push(Hot { witness, temperature: temperature.to_string() });
        }
        Ok(self.census)
    }
}

/// Small positions come first, and then short values.
fn order(witness: &Witness) -> (usize, usize, &str) {
    (witness.tiles, witness.value.len(), &witness.value)
}

/// The text of a value, whose memory is claimed with that of its witness.
pub(super) fn written(
    value: Value,
    calculator: &mut Calculator<'_>,
    memory: &Reservation,
) -> Result<String> {
    let text = calculator.text(value)?;
    memory.grow(text.length().saturating_add(2 * size_of::<Witness>() as u64))?;
    Ok(text.to_string())
}
