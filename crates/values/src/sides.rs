//! One player's options as one small handle, so that a position's value takes a few look-ups.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use parking_lot::Mutex;

use crate::memo::Memo;
use crate::{Calculator, Options, Player, Store, Value};

/// Options of which none dominates another. Equal sets have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side(u32);

impl Side {
    /// Handles from here on are of sets; those below are the values' own.
    const FIRST_SET: u32 = 1 << 31;
    /// No option.
    pub const NONE: Self = Self(Self::FIRST_SET);

    /// One option.
    #[inline]
    pub fn only(value: Value) -> Self {
        Self(value.0)
    }
}

/// Left's options and Right's.
pub type Form = [Side; 2];

/// The sets of several options, shared by all threads.
pub struct Sides {
    sets: boxcar::Vec<Box<[Value]>>,
    handles: Mutex<HashMap<Box<[Value]>, Side>>,
    memory: Reservation,
}

impl Sides {
    /// It must always be used with the same [`Store`].
    pub fn new(job: &Job) -> Self {
        Self {
            sets: [Box::default()].into_iter().collect(),
            handles: Mutex::default(),
            memory: job.empty_reservation(),
        }
    }

    fn options(&self, side: Side) -> Options {
        match side.0.checked_sub(Side::FIRST_SET) {
            Some(set) => Options::from_slice(&self.sets[set as usize]),
            None => Options::from_slice(&[Value(side.0)]),
        }
    }

    fn side(&self, options: &mut [Value]) -> Result<Side, Stop> {
        const OVERHEAD_BYTES: usize = 128;
        if let [value] = *options {
            return Ok(Side::only(value));
        }
        options.sort_unstable();
        let mut handles = self.handles.lock();
        if let Some(&side) = handles.get(&*options) {
            return Ok(side);
        }
        self.memory.grow((OVERHEAD_BYTES + 2 * size_of_val(options)) as u64)?;
        let handle = u32::try_from(self.sets.push((*options).into()) + Side::FIRST_SET as usize);
        let side = handle
            .ok()
            .filter(|&handle| handle < u32::MAX)
            .map(Side)
            .ok_or(Stop::Limit("a search is limited to 2^31 sets of options"))?;
        handles.insert((*options).into(), side);
        Ok(side)
    }
}

/// One thread's arithmetic on sides.
pub struct Combiner<'a> {
    sides: &'a Sides,
    calculator: Calculator<'a>,
    unions: [Memo<2, Side>; 2],
    values: Memo<2, Value>,
    reported: Memo<2, ()>,
    job: &'a Job,
}

impl<'a> Combiner<'a> {
    /// A combiner with empty caches that stops when `job` does.
    pub fn new(sides: &'a Sides, store: &'a Store, job: &'a Job) -> Self {
        const MOST_BITS: u32 = 24;
        Self {
            sides,
            calculator: Calculator::new(store, job),
            unions: Player::BOTH.map(|_| Memo::new(Side::NONE, MOST_BITS, job)),
            values: Memo::new(Value::ZERO, MOST_BITS, job),
            reported: Memo::new((), MOST_BITS, job),
            job,
        }
    }

    /// The options of both, without those that `player` has no use for.
    #[inline(always)]
    pub fn union(&mut self, player: Player, one: Side, other: Side) -> Result<Side, Stop> {
        if one == Side::NONE || other == Side::NONE {
            return Ok(Side(one.0 ^ other.0 ^ Side::NONE.0));
        }
        self.unions[player as usize]
            .get([one.0, other.0])
            .map_or_else(|| self.new_union(player, [one, other]), Ok)
    }

    #[cold]
    fn new_union(&mut self, player: Player, pair: [Side; 2]) -> Result<Side, Stop> {
        let mut options = self.sides.options(pair[0]);
        options.extend(self.sides.options(pair[1]));
        self.calculator.drop_dominated(player, &mut options)?;
        let side = self.sides.side(&mut options)?;
        self.unions[player as usize].put(pair.map(|side| side.0), side, self.job);
        Ok(side)
    }

    /// The value of the game with these options.
    #[inline(always)]
    pub fn value(&mut self, form: Form) -> Result<Value, Stop> {
        self.values.get([form[0].0, form[1].0]).map_or_else(|| self.new_value(form), Ok)
    }

    #[cold]
    fn new_value(&mut self, form: Form) -> Result<Value, Stop> {
        let value = self.calculator.game(form.map(|side| self.sides.options(side)))?;
        self.values.put(form.map(|side| side.0), value, self.job);
        Ok(value)
    }

    /// The form's value, or often `None` if it was asked for in this way before.
    #[inline(always)]
    pub fn value_once(&mut self, form: Form) -> Result<Option<Value>, Stop> {
        let key = [form[0].0, form[1].0];
        if self.reported.get(key).is_some() {
            return Ok(None);
        }
        self.reported.put(key, (), self.job);
        self.calculator.game(form.map(|side| self.sides.options(side))).map(Some)
    }
}
