//! One thread's recursion over positions.

use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Options, Player, Store, Value, with_stack};

use super::path::{Caches, Expand, Path, Split};
use super::rules::Sign;
use crate::table::Key;
use crate::threads::MoveOrder;

/// A way to the value of the position whose options are on the path, from this index on.
pub(super) type Method<P> = fn(&mut Worker<'_, P>, usize) -> Result<Value, Stop>;

/// One thread's evaluator. Its methods name a part by its index on the path.
pub(super) struct Worker<'a, P> {
    pub(super) rules: &'a dyn Expand<P>,
    method: Method<P>,
    pub(super) path: Path<'a, P>,
    pub(super) order: MoveOrder,
    pub(super) calculator: Calculator<'a>,
}

impl<'a, P: Key> Worker<'a, P> {
    pub(super) fn new(
        rules: &'a dyn Expand<P>,
        method: Method<P>,
        caches: &'a Caches<P>,
        order: MoveOrder,
        store: &'a Store,
        job: &'a Job,
    ) -> Self {
        let calculator = Calculator::new(store, job);
        Self { rules, method, path: Path::new(caches, job), order, calculator }
    }

    pub(super) fn value(&mut self, position: P) -> Result<Value, Stop> {
        let mark = self.path.mark();
        let split = self.rules.split(position, &mut self.path)?;
        let value = self.sum(split)?;
        self.path.cut_back(mark);
        Ok(value)
    }

    /// The value of a position that has been split.
    #[inline]
    pub(super) fn sum(&mut self, split: Split) -> Result<Value, Stop> {
        let mut sum = Value::ZERO;
        for part in split.parts() {
            let value = self.part_value(part)?;
            let term = match self.path.parts[part].sign {
                Sign::Plus => value,
                Sign::Minus => self.calculator.negate(value)?,
            };
            sum = self.calculator.add(sum, term)?;
        }
        self.calculator.add_integer(sum, split.integer)
    }

    /// The value of a part without its sign.
    #[inline]
    pub(super) fn part_value(&mut self, part: usize) -> Result<Value, Stop> {
        match self.known_value(part) {
            Some(value) => Ok(value),
            None => self.evaluate(part),
        }
    }

    #[inline]
    pub(super) fn known_value(&self, part: usize) -> Option<Value> {
        let part = &self.path.parts[part];
        self.path.caches.values.get(&part.position, part.hash)
    }

    fn evaluate(&mut self, part: usize) -> Result<Value, Stop> {
        let position = self.path.parts[part].position.clone();
        let mark = self.path.mark();
        self.path.count_position()?;
        for player in Player::BOTH {
            self.rules.list_options(&position, player, &mut self.path)?;
        }
        let value = with_stack(|| (self.method)(self, mark.options))?;
        self.path.cut_back(mark);
        self.path.caches.values.put(position, self.path.parts[part].hash, value);
        Ok(value)
    }
}

/// The plain [`Method`].
pub(super) fn value_from_all_options<P: Key>(
    worker: &mut Worker<'_, P>,
    first: usize,
) -> Result<Value, Stop> {
    let end = worker.path.options.len();
    let start = first + worker.order.start_among(end - first);
    let mut values = [Options::new(), Options::new()];
    for index in (start..end).chain(first..start) {
        let option = worker.path.options[index];
        values[option.player].push(worker.sum(option.split)?);
    }
    worker.calculator.game(values)
}
