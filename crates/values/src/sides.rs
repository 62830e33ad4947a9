//! One player's options as one small handle, so that a position's value takes a few look-ups.
//!
//! The census of Turning Tiles evaluates billions of positions, but meets few different sets of
//! options. So a set gets a handle, a [`Side`], and both steps towards a value are cached by
//! handles. For a position in which Left can move to 0 or to 1, and Right to `*`:
//!
//! ```
//! use hissho_values::{Combiner, Dyadic, Player, Side, Sides, Store, Value};
//!
//! let job = hissho_job::Job::default();
//! let store = Store::new(&job)?;
//! let sides = Sides::new(&job);
//! let mut combiner = Combiner::new(&sides, &store, &job);
//!
//! let one = Side::only(store.number(Dyadic::ONE)?);
//! let left = combiner.union(Player::Left, Side::only(Value::ZERO), one)?;
//! assert_eq!(left, one, "0 is dominated");
//! let value = combiner.value([left, Side::only(store.nimber(1)?)])?;
//! assert_eq!(store.stop(value, Player::Left), Dyadic::ONE);
//! # Ok::<(), hissho_job::Stop>(())
//! ```

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use parking_lot::Mutex;

use crate::calculator::Calculator;
use crate::memo::Memo;
use crate::player::Player;
use crate::store::{Options, Store, Value};

/// Options of which none dominates another. Equal sets have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side(u32);

impl Side {
    /// A handle below this is that of the side's only option. From here on, handles count the sets
    /// in a [`Sides`], of which the first is empty.
    const FIRST_SET: u32 = 1 << 31;
    /// No option.
    pub const NONE: Self = Self(Self::FIRST_SET);

    /// One option.
    #[inline]
    pub fn only(value: Value) -> Self {
        debug_assert!(value.0 < Self::FIRST_SET);
        Self(value.0)
    }
}

/// Left's options and Right's.
pub type Form = [Side; 2];

#[inline(always)]
fn cache_key([one, other]: [Side; 2]) -> [u32; 2] {
    [one.0, other.0]
}

/// The sets of several options, shared by all threads.
pub struct Sides {
    /// Each set, sorted by handle.
    sets: boxcar::Vec<Box<[Value]>>,
    handles: Mutex<HashMap<Box<[Value]>, Side>>,
    memory: Reservation,
}

impl Sides {
    /// It must always be used with the same [`Store`].
    pub fn new(job: &Job) -> Self {
        let sets = boxcar::Vec::new();
        sets.push(Box::default());
        Self { sets, handles: Mutex::default(), memory: job.empty_reservation() }
    }

    fn options(&self, side: Side) -> Options {
        match side.0.checked_sub(Side::FIRST_SET) {
            Some(set) => Options::from_slice(&self.sets[set as usize]),
            None => Options::from_slice(&[Value(side.0)]),
        }
    }

    /// The handle of a set of options, of which there is at least one.
    fn intern(&self, options: &mut [Value]) -> Result<Side, Stop> {
        const OVERHEAD_BYTES: usize = 128;
        debug_assert!(!options.is_empty());
        if let [value] = *options {
            return Ok(Side::only(value));
        }
        options.sort_unstable();
        let mut handles = self.handles.lock();
        if let Some(&side) = handles.get(&*options) {
            return Ok(side);
        }
        self.memory.grow((OVERHEAD_BYTES + 2 * size_of_val(options)) as u64)?;
        let index = self.sets.push((*options).into());
        // A cache's key must not be `u32::MAX`.
        let side = match u32::try_from(Side::FIRST_SET as usize + index) {
            Ok(handle) if handle < u32::MAX => Side(handle),
            _ => return Err(Stop::Limit("a search is limited to 2^31 sets of options")),
        };
        handles.insert((*options).into(), side);
        Ok(side)
    }
}

/// One thread's arithmetic on sides.
pub struct Combiner<'a> {
    sides: &'a Sides,
    calculator: Calculator<'a>,
    /// For each player, the results of [`union`](Self::union).
    unions: [Memo<2, Side>; 2],
    /// The results of [`value`](Self::value).
    values: Memo<2, Value>,
    /// The forms that [`value_once`](Self::value_once) has answered.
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

    /// The options of both sides, without those that are dominated for `player`.
    #[inline(always)]
    pub fn union(&mut self, player: Player, one: Side, other: Side) -> Result<Side, Stop> {
        if one == Side::NONE || other == Side::NONE {
            // This cancels the empty side and leaves the other, without a second branch.
            return Ok(Side(one.0 ^ other.0 ^ Side::NONE.0));
        }
        match self.unions[player].get(cache_key([one, other])) {
            Some(known) => Ok(known),
            None => self.union_uncached(player, one, other),
        }
    }

    #[cold]
    fn union_uncached(&mut self, player: Player, one: Side, other: Side) -> Result<Side, Stop> {
        let mut options = self.sides.options(one);
        options.extend(self.sides.options(other));
        self.calculator.drop_dominated(player, &mut options)?;
        let union = self.sides.intern(&mut options)?;
        self.unions[player].put(cache_key([one, other]), union, self.job);
        Ok(union)
    }

    /// The value of the game with these options.
    #[inline(always)]
    pub fn value(&mut self, form: Form) -> Result<Value, Stop> {
        match self.values.get(cache_key(form)) {
            Some(known) => Ok(known),
            None => self.value_uncached(form),
        }
    }

    #[cold]
    fn value_uncached(&mut self, form: Form) -> Result<Value, Stop> {
        let value = self.canonical(form)?;
        self.values.put(cache_key(form), value, self.job);
        Ok(value)
    }

    /// The form's value, for a caller that collects values and has no use for a repeat. It is
    /// `None` if this method has answered the same form before, and still remembers that.
    #[inline(always)]
    pub fn value_once(&mut self, form: Form) -> Result<Option<Value>, Stop> {
        if self.reported.get(cache_key(form)).is_some() {
            return Ok(None);
        }
        self.reported.put(cache_key(form), (), self.job);
        self.canonical(form).map(Some)
    }

    fn canonical(&mut self, [left, right]: Form) -> Result<Value, Stop> {
        self.calculator.game([self.sides.options(left), self.sides.options(right)])
    }
}
