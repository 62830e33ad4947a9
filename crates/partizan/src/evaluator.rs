use std::hash::Hash;

use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Options, Player, Store, Value, with_stack};

use crate::table::{Table, hash};

/// Whether a part counts as it is or negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// As it is.
    Plus,
    /// With the players' roles exchanged.
    Minus,
}

/// A game under normal play in which no position can recur.
pub trait Ruleset: Sync {
    /// A position, without whose turn it is.
    type Position: Clone + Eq + Hash + Send + Sync;

    /// Visits each position to which `player` can move.
    fn moves(&self, position: &Self::Position, player: Player, visit: impl FnMut(Self::Position));

    /// Visits positions whose signed values, with the returned integer, add up to that of
    /// `position`. Splitting, dropping what is dead and choosing one of several symmetric forms all
    /// make evaluation faster.
    fn parts(&self, position: Self::Position, mut visit: impl FnMut(Self::Position, Sign)) -> i64 {
        visit(position, Sign::Plus);
        0
    }

    /// The memory that a position holds beyond its own size.
    fn heap_bytes(_position: &Self::Position) -> usize {
        0
    }
}

/// A ruleset with the values of the positions that it has met. They belong to one [`Store`].
pub struct Evaluator<R: Ruleset> {
    ruleset: R,
    table: Table<R::Position>,
}

impl<R: Ruleset> Evaluator<R> {
    /// An evaluator that knows no position yet.
    pub fn new(ruleset: R, job: &Job) -> Self {
        Self { ruleset, table: Table::new(job) }
    }

    /// The rules.
    pub fn ruleset(&self) -> &R {
        &self.ruleset
    }

    /// The value of each position, on all of the job's threads.
    ///
    /// Every thread sets out to do all of the work, but each takes the moves in its own order, so
    /// they mostly fill in different parts of the table for one another.
    pub fn values(
        &self,
        positions: &[R::Position],
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        job.stage("evaluating positions", None);
        let work = |thread: rayon::BroadcastContext<'_>| -> Result<Vec<Value>, Stop> {
            let mut worker = Worker {
                evaluator: self,
                calculator: Calculator::new(store, job),
                job,
                parts: Vec::new(),
                ends: Vec::new(),
                shuffle: thread.index() as u64,
                evaluated: 0,
                stack_memory: job.empty_reservation(),
            };
            positions.iter().map(|position| worker.value(position.clone())).collect()
        };
        job.run(|| {
            rayon::broadcast(work).into_iter().reduce(Result::or).expect("a job has a thread")
        })
    }
}

/// Where a position's parts are, and the integer to add to them.
type Split = (std::ops::Range<usize>, i64);

struct Worker<'a, R: Ruleset> {
    evaluator: &'a Evaluator<R>,
    calculator: Calculator<'a>,
    job: &'a Job,
    /// The parts of the options of every position on the current path, each with its hash.
    parts: Vec<(R::Position, Sign, u64)>,
    /// For each of those options: its player, and how it splits.
    ends: Vec<(Player, Split)>,
    /// The state of a generator that picks where to start among the moves; 0 keeps their order.
    shuffle: u64,
    evaluated: u64,
    stack_memory: hissho_job::Reservation,
}

impl<R: Ruleset> Worker<'_, R> {
    fn value(&mut self, position: R::Position) -> Result<Value, Stop> {
        let parts = self.split(position);
        let sum = self.sum(parts);
        self.parts.clear();
        sum
    }

    #[inline]
    fn split(&mut self, position: R::Position) -> Split {
        let start = self.parts.len();
        let integer = self.evaluator.ruleset.parts(position, |part, sign| {
            let hash = hash(&part);
            self.evaluator.table.expect(hash);
            self.parts.push((part, sign, hash));
        });
        (start..self.parts.len(), integer)
    }

    #[inline]
    fn sum(&mut self, (parts, integer): Split) -> Result<Value, Stop> {
        let mut sum = Value::ZERO;
        for place in parts {
            let (ref part, sign, hash) = self.parts[place];
            let value = match self.evaluator.table.get(part, hash) {
                Some(value) => value,
                None => with_stack(|| self.evaluate(self.parts[place].0.clone(), hash))?,
            };
            let value = if sign == Sign::Plus { value } else { self.calculator.negate(value)? };
            sum = self.calculator.add(sum, value)?;
        }
        self.calculator.add_integer(sum, integer)
    }

    fn evaluate(&mut self, part: R::Position, hash: u64) -> Result<Value, Stop> {
        self.keep_to_limits(&part, 1)?;
        let (first_part, first_option) = (self.parts.len(), self.ends.len());
        let (is_large, mut stopped) = (R::heap_bytes(&part) > 0, Ok(()));
        for player in Player::BOTH {
            self.evaluator.ruleset.moves(&part, player, |option| {
                if is_large {
                    stopped = stopped.and_then(|()| self.keep_to_limits(&part, 0));
                }
                if stopped.is_ok() {
                    let parts = self.split(option);
                    self.ends.push((player, parts));
                }
            });
        }
        stopped?;
        let count = self.ends.len() - first_option;
        self.shuffle = self.shuffle.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let start = (((self.shuffle >> 32) * count as u64) >> 32) as usize;
        let mut options = [Options::new(), Options::new()];
        for index in (start..count).chain(0..start) {
            let (player, parts) = self.ends[first_option + index].clone();
            options[player as usize].push(self.sum(parts)?);
        }
        self.parts.truncate(first_part);
        self.ends.truncate(first_option);
        let value = self.calculator.game(options)?;
        self.evaluator.table.put(part, hash, value, R::heap_bytes);
        Ok(value)
    }

    fn keep_to_limits(&mut self, part: &R::Position, evaluated: u64) -> Result<(), Stop> {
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
