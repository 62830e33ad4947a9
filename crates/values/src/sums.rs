//! The group of games: sums, negatives and multiples.

use hissho_job::Stop;

use crate::{Calculator, Dyadic, Options, Player, Value};

impl Calculator<'_> {
    /// `one + other`.
    #[inline]
    pub fn add(&mut self, one: Value, other: Value) -> Result<Value, Stop> {
        let (first, second) = (one.min(other), one.max(other));
        if first == Value::ZERO {
            return Ok(second);
        }
        match self.sums.get([first.0, second.0]) {
            Some(known) => Ok(known),
            None => self.add_afresh(first, second),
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

    fn add_afresh(&mut self, one: Value, other: Value) -> Result<Value, Stop> {
        let store = self.store;
        let nodes = [store.node(one), store.node(other)];
        let sum = match nodes.map(|node| node.simple()) {
            [Some(one), Some(other)] => store.simple(one.plus(other)?)?,
            _ => self.descend(|this| {
                let mut options = [Options::new(), Options::new()];
                for (node, rest) in nodes.into_iter().zip([other, one]) {
                    for (sums, moves) in options.iter_mut().zip(store.options(node)?) {
                        for &option in moves {
                            sums.push(this.add(option, rest)?);
                        }
                    }
                }
                // Adding a number to every option of a canonical form leaves it canonical.
                let translated = nodes.iter().any(|node| node.number().is_some());
                if translated { this.already_canonical(options, false) } else { this.game(options) }
            })?,
        };
        self.sums.put([one.0, other.0], sum, self.job);
        Ok(sum)
    }

    /// `-value`: the game with the players' roles exchanged.
    #[inline]
    pub fn negate(&mut self, value: Value) -> Result<Value, Stop> {
        match self.negatives.get([value.0]) {
            Some(known) => Ok(known),
            None => self.negate_afresh(value),
        }
    }

    fn negate_afresh(&mut self, value: Value) -> Result<Value, Stop> {
        let negative = match self.store.node(value).simple() {
            Some(simple) => self.store.simple(simple.negated())?,
            None => {
                let [left, right] =
                    self.map_options(value, |this, _, option| this.negate(option))?;
                self.already_canonical([right, left], false)?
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
        let (unit, count) =
            (if times < 0 { self.negate(value)? } else { value }, times.unsigned_abs());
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
        if player == Player::Left { self.add(value, amount) } else { self.subtract(value, amount) }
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
            for (player, options) in Player::BOTH.into_iter().zip(options) {
                for option in options {
                    mapped[player as usize].push(map(this, player, option)?);
                }
            }
            Ok(mapped)
        })
    }
}
