//! The group of games: sums, negatives and multiples.
//!
//! A move in `G + H` is a move in one of the two, so `G + H = {G^L + H, G + H^L | G^R + H, G + H^R}`.
//! Two shortcuts avoid most of that recursion:
//!
//! - Simple values add figure by figure: `1^*2 + 1/2v*3 = 3/2*`.
//! - Nobody moves in a number while there is anything else to do (the number translation theorem):
//!   `{2|0} + 1/2 = {2 + 1/2 | 0 + 1/2}`.

use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::simple::Simple;
use crate::store::{Options, Value};

/// A simple value with more ups than this, or a larger nimber, is costly to add to another game.
const FEW_UPS_OR_STARS: u32 = 16;

/// A sum of many terms, in which the simple ones are added to the others only at the end.
///
/// Adding `n` ups to a game that is not simple takes `n` steps, since each player may move in the
/// ups. Done at every term of `^ + +-1 + ^ + +-1 + ...`, that would be quadratic.
#[derive(Clone, Copy)]
pub(crate) struct RunningSum {
    simple: Simple,
    /// Zero, or a value that is not simple.
    rest: Value,
}

impl RunningSum {
    pub(crate) const ZERO: Self = Self { simple: Simple::ZERO, rest: Value::ZERO };
}

impl Calculator<'_> {
    /// `one + other`.
    ///
    /// ```
    /// use hissho_values::{Calculator, Store};
    ///
    /// let job = hissho_job::Job::default();
    /// let store = Store::new(&job)?;
    /// let sum = Calculator::new(&store, &job).add(store.nimber(5)?, store.nimber(6)?)?;
    /// assert_eq!(sum, store.nimber(3)?);
    /// # Ok::<(), hissho_job::Stop>(())
    /// ```
    #[inline]
    pub fn add(&mut self, one: Value, other: Value) -> Result<Value, Stop> {
        // Addition commutes, so the cache needs only one order of the two.
        let first = one.min(other);
        let second = one.max(other);
        if first == Value::ZERO {
            return Ok(second);
        }
        match self.sums.get([first.0, second.0]) {
            Some(known) => Ok(known),
            None => self.add_uncached(first, second),
        }
    }

    /// `value + integer`.
    #[inline]
    pub fn add_integer(&mut self, value: Value, integer: i64) -> Result<Value, Stop> {
        if integer == 0 {
            return Ok(value);
        }
        self.add(value, self.store.number(Dyadic::new(integer.into(), 0)?)?)
    }

    fn add_uncached(&mut self, one: Value, other: Value) -> Result<Value, Stop> {
        let is_costly = |simple: Simple| {
            simple.number != Dyadic::ZERO
                && simple.ups.unsigned_abs().max(simple.star) > FEW_UPS_OR_STARS
        };
        let sum = match (self.store.node(one).simple(), self.store.node(other).simple()) {
            (Some(one), Some(other)) => self.store.simple(one.plus(other)?)?,
            (Some(simple), None) if is_costly(simple) => self.add_number_last(other, simple)?,
            (None, Some(simple)) if is_costly(simple) => self.add_number_last(one, simple)?,
            _ => self.descend(|this| this.add_by_options(one, other))?,
        };
        self.sums.put([one.0, other.0], sum, self.job);
        Ok(sum)
    }

    /// Adds the ups and the nimber of `simple` first, so that the cache has that work for whatever
    /// number comes with them the next time.
    #[cold]
    fn add_number_last(&mut self, value: Value, simple: Simple) -> Result<Value, Stop> {
        let infinitesimal = self.store.simple(Simple { number: Dyadic::ZERO, ..simple })?;
        let sum = self.add(value, infinitesimal)?;
        self.add(sum, self.store.number(simple.number)?)
    }

    #[inline]
    fn add_by_options(&mut self, one: Value, other: Value) -> Result<Value, Stop> {
        let store = self.store;
        let mut options = [Options::new(), Options::new()];
        let mut is_translation = false;
        for (moved_in, untouched) in [(one, other), (other, one)] {
            let node = store.node(moved_in);
            is_translation |= node.number().is_some();
            let moves = store.options(node)?;
            for player in Player::BOTH {
                for &option in moves[player] {
                    options[player].push(self.add(option, untouched)?);
                }
            }
        }
        // Adding a number to every option of a canonical form leaves it canonical.
        if is_translation { self.already_canonical(options) } else { self.game(options) }
    }

    /// `sum + term`.
    pub(crate) fn accumulate(&mut self, sum: RunningSum, term: Value) -> Result<RunningSum, Stop> {
        let with_simple_part = |value: Value, this: &Self| {
            this.store.node(value).simple().and_then(|simple| sum.simple.plus(simple).ok())
        };
        if let Some(simple) = with_simple_part(term, self) {
            return Ok(RunningSum { simple, ..sum });
        }
        if self.store.node(term).simple().is_some() {
            // The simple part alone has left the range, which the whole sum need not.
            let total = self.total(sum)?;
            return Ok(RunningSum { simple: Simple::ZERO, rest: self.add(total, term)? });
        }
        let rest = self.add(sum.rest, term)?;
        Ok(match with_simple_part(rest, self) {
            Some(simple) => RunningSum { simple, rest: Value::ZERO },
            None => RunningSum { rest, ..sum },
        })
    }

    /// The value of a running sum.
    pub(crate) fn total(&mut self, sum: RunningSum) -> Result<Value, Stop> {
        self.add(sum.rest, self.store.simple(sum.simple)?)
    }

    /// `-value`: the game with the players' roles exchanged.
    #[inline]
    pub fn negate(&mut self, value: Value) -> Result<Value, Stop> {
        match self.negatives.get([value.0]) {
            Some(known) => Ok(known),
            None => self.negate_uncached(value),
        }
    }

    fn negate_uncached(&mut self, value: Value) -> Result<Value, Stop> {
        let negative = match self.store.node(value).simple() {
            Some(simple) => self.store.simple(simple.negated())?,
            None => {
                let [left, right] =
                    self.map_options(value, |this, _, option| this.negate(option))?;
                self.already_canonical([right, left])?
            }
        };
        self.negatives.put([value.0], negative, self.job);
        Ok(negative)
    }

    /// `one - other`.
    pub fn subtract(&mut self, one: Value, other: Value) -> Result<Value, Stop> {
        let negative = self.negate(other)?;
        self.add(one, negative)
    }

    /// The sum of `times` copies of `value`, or of its negative.
    pub fn multiply(&mut self, times: i64, value: Value) -> Result<Value, Stop> {
        let unit = if times < 0 { self.negate(value)? } else { value };
        let count = times.unsigned_abs();
        // Double and add, from the highest bit of the count down.
        let mut product = Value::ZERO;
        for bit in (0..u64::BITS - count.leading_zeros()).rev() {
            product = self.add(product, product)?;
            if count >> bit & 1 == 1 {
                product = self.add(product, unit)?;
            }
        }
        Ok(product)
    }

    /// `value` with `amount` added if `player` is Left, and taken off if Right.
    pub(crate) fn favour(
        &mut self,
        player: Player,
        value: Value,
        amount: Value,
    ) -> Result<Value, Stop> {
        match player {
            Player::Left => self.add(value, amount),
            Player::Right => self.subtract(value, amount),
        }
    }

    /// Applies `map` to each canonical option of `value`, one level deeper in a recursion.
    pub(crate) fn map_options(
        &mut self,
        value: Value,
        mut map: impl FnMut(&mut Self, Player, Value) -> Result<Value, Stop>,
    ) -> Result<[Options; 2], Stop> {
        let options = self.store.canonical_options(value)?;
        self.descend(|this| {
            let mut mapped = [Options::new(), Options::new()];
            for player in Player::BOTH {
                for &option in &options[player] {
                    mapped[player].push(map(this, player, option)?);
                }
            }
            Ok(mapped)
        })
    }
}
