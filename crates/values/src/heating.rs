//! Operators that tax or reward every move.

use hashbrown::HashMap;
use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::simple::Simple;
use crate::store::Value;

impl Calculator<'_> {
    /// `value` with every move taxed by `tax`, which is above -1. Past its temperature a position
    /// freezes to its mean.
    pub fn cool(&mut self, value: Value, tax: Dyadic) -> Result<Value, Stop> {
        if tax == Dyadic::ZERO {
            return Ok(value);
        }
        let frozen = |this: &mut Self, position: Value| {
            let thermograph = this.thermograph(position)?;
            (tax > thermograph.temperature).then(|| this.store.number(thermograph.mean)).transpose()
        };
        self.rebuild(value, self.store.number(-tax)?, &frozen, &mut HashMap::new())
    }

    /// `value` with every move outside a number rewarded by `reward`.
    pub fn heat(&mut self, value: Value, reward: Value) -> Result<Value, Stop> {
        let number =
            |this: &mut Self, position: Value| Ok(this.store.to_number(position).map(|_| position));
        self.rebuild(value, reward, &number, &mut HashMap::new())
    }

    /// `value` with each integer replaced by that many `unit`s, and every other move rewarded.
    pub(crate) fn overheat(
        &mut self,
        value: Value,
        unit: Value,
        reward: Value,
    ) -> Result<Value, Stop> {
        let multiple = |this: &mut Self, position: Value| {
            let integer = this.store.to_integer(position);
            integer.map(|times| this.multiply(times, unit)).transpose()
        };
        self.rebuild(value, reward, &multiple, &mut HashMap::new())
    }

    /// The simplest game that differs from `value` by an infinitesimal, by Calistrate's method:
    /// heating by star leaves no infinitesimal but star, which is then dropped.
    pub fn reduced(&mut self, value: Value) -> Result<Value, Stop> {
        let nearest_number = |this: &mut Self, position: Value| {
            let [left, right] = this.store.node(position).stops;
            (left == right).then(|| this.store.number(left)).transpose()
        };
        let heated = self.rebuild(
            value,
            self.store.simple(Simple::STAR)?,
            &nearest_number,
            &mut HashMap::new(),
        )?;
        self.rebuild(heated, Value::ZERO, &nearest_number, &mut HashMap::new())
    }

    /// Rebuilds a game from the bottom up. `leaf` may give a position's result at once; otherwise
    /// its options' results, each changed by `shift` in its owner's favour, become the new options.
    fn rebuild(
        &mut self,
        value: Value,
        shift: Value,
        leaf: &impl Fn(&mut Self, Value) -> Result<Option<Value>, Stop>,
        done: &mut HashMap<Value, Value>,
    ) -> Result<Value, Stop> {
        if let Some(&known) = done.get(&value) {
            return Ok(known);
        }
        let result = match leaf(self, value)? {
            Some(result) => result,
            None => {
                let options = self.map_options(value, |this, player, option| {
                    let rebuilt = this.rebuild(option, shift, leaf, done)?;
                    this.favour(player, rebuilt, shift)
                })?;
                self.game(options)?
            }
        };
        done.insert(value, result);
        Ok(result)
    }
}
