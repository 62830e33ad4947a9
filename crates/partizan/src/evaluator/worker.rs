//! One thread's recursion over positions.

use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Options, Player, Store, Value, with_stack};

use super::{Evaluator, Rules, Sign};
use crate::table::hash;

/// Where a position's parts are, and the integer to add to them.
pub(super) type Split = (std::ops::Range<usize>, i64);

pub(super) struct Worker<'a, R: Rules> {
    pub(super) evaluator: &'a Evaluator<R>,
    pub(super) calculator: Calculator<'a>,
    job: &'a Job,
    /// The parts of the options of every position on the current path, each with its hash.
    pub(super) parts: Vec<(R::Position, Sign, u64)>,
    /// For each of those options: its player, and how it splits.
    pub(super) options: Vec<(Player, Split)>,
    /// The state of a generator that picks where to start among the moves; 0 keeps their order.
    shuffle: u64,
    evaluated: u64,
    stack_memory: hissho_job::Reservation,
}

impl<'a, R: Rules> Worker<'a, R> {
    pub(super) fn new(
        evaluator: &'a Evaluator<R>,
        thread: usize,
        store: &'a Store,
        job: &'a Job,
    ) -> Self {
        Self {
            evaluator,
            calculator: Calculator::new(store, job),
            job,
            parts: Vec::new(),
            options: Vec::new(),
            shuffle: thread as u64,
            evaluated: 0,
            stack_memory: job.empty_reservation(),
        }
    }

    pub(super) fn value(&mut self, position: R::Position) -> Result<Value, Stop> {
        let parts = self.split(position);
        let sum = self.sum(parts);
        self.parts.clear();
        sum
    }

    #[inline]
    fn split(&mut self, position: R::Position) -> Split {
        let start = self.parts.len();
        let integer = self.evaluator.rules.parts(position, |part, sign| {
            let hash = hash(&part);
            self.evaluator.table.expect(hash);
            if R::IS_SEARCHED {
                self.evaluator.facts.expect(hash);
            }
            self.parts.push((part, sign, hash));
        });
        (start..self.parts.len(), integer)
    }

    #[inline]
    pub(super) fn sum(&mut self, (parts, integer): Split) -> Result<Value, Stop> {
        let mut sum = Value::ZERO;
        for place in parts {
            let (sign, value) = (self.parts[place].1, self.part_value(place)?);
            let value = if sign == Sign::Plus { value } else { self.calculator.negate(value)? };
            sum = self.calculator.add(sum, value)?;
        }
        self.calculator.add_integer(sum, integer)
    }

    /// Without its sign.
    #[inline]
    pub(super) fn part_value(&mut self, place: usize) -> Result<Value, Stop> {
        match self.known_value(place) {
            Some(value) => Ok(value),
            None => {
                let (part, _, hash) = self.parts[place].clone();
                with_stack(|| self.evaluate(part, hash))
            }
        }
    }

    #[inline]
    pub(super) fn known_value(&self, place: usize) -> Option<Value> {
        let (ref part, _, hash) = self.parts[place];
        self.evaluator.table.get(part, hash)
    }

    fn evaluate(&mut self, part: R::Position, hash: u64) -> Result<Value, Stop> {
        self.keep_to_limits(&part, 1)?;
        let (first_part, first_option) = (self.parts.len(), self.options.len());
        for player in Player::BOTH {
            self.list_options(&part, player)?;
        }
        let value = if R::IS_SEARCHED {
            self.value_by_search(first_option)?
        } else {
            self.value_from_all_options(first_option)?
        };
        self.parts.truncate(first_part);
        self.options.truncate(first_option);
        self.evaluator.table.put(part, hash, value, R::heap_bytes);
        Ok(value)
    }

    #[inline]
    pub(super) fn list_options(&mut self, part: &R::Position, player: Player) -> Result<(), Stop> {
        let (is_large, mut stopped) = (R::heap_bytes(part) > 0, Ok(()));
        self.evaluator.rules.moves(part, player, |option| {
            if is_large {
                stopped = stopped.and_then(|()| self.keep_to_limits(part, 0));
            }
            if stopped.is_ok() {
                let parts = self.split(option);
                self.options.push((player, parts));
            }
        });
        stopped
    }

    #[inline]
    fn value_from_all_options(&mut self, first: usize) -> Result<Value, Stop> {
        let count = self.options.len() - first;
        let (start, mut options) = (self.pick(count), [Options::new(), Options::new()]);
        for index in (start..count).chain(0..start) {
            let (player, parts) = self.options[first + index].clone();
            options[player as usize].push(self.sum(parts)?);
        }
        self.calculator.game(options)
    }

    /// Where this thread starts among so many moves.
    #[inline]
    pub(super) fn pick(&mut self, count: usize) -> usize {
        self.shuffle = self.shuffle.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (((self.shuffle >> 32) * count as u64) >> 32) as usize
    }

    pub(super) fn keep_to_limits(
        &mut self,
        part: &R::Position,
        evaluated: u64,
    ) -> Result<(), Stop> {
        const CHECK_EVERY: u64 = 256;
        const BYTES_IN_OPTION: usize = 256;
        self.evaluated += evaluated;
        // A large position is slow and heavy enough to be worth a check each time.
        if self.evaluated >= CHECK_EVERY || R::heap_bytes(part) > 0 {
            let each = size_of::<R::Position>() + R::heap_bytes(part) + BYTES_IN_OPTION;
            self.stack_memory.resize((self.parts.len() * each) as u64)?;
            self.job.advance(std::mem::take(&mut self.evaluated))?;
        }
        Ok(())
    }
}
