//! How many ups an infinitesimal is worth in the presence of a remote star.

use std::cmp::Ordering;

use hashbrown::HashMap;
use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::simple::Simple;
use crate::store::{BestStop, Value};

impl Calculator<'_> {
    /// Every all-small game has an atomic weight. For another infinitesimal the same calculation
    /// gives a candidate, which is returned only if it meets the definition.
    pub fn atomic_weight(&mut self, value: Value) -> Result<Option<Value>, Stop> {
        if self.store.node(value).stops != [Dyadic::ZERO; 2] {
            return Ok(None);
        }
        let weight = self.weigh(value, &mut HashMap::new())?;
        if self.is_all_small(value)? {
            return Ok(Some(weight));
        }
        let up = self.store.simple(Simple::UP)?;
        let ups =
            self.overheat(weight, up, self.store.simple(Simple { ups: 2, ..Simple::STAR })?)?;
        let error = self.subtract(value, ups)?;
        let margin = self.add(up, self.remote_star(error)?)?;
        let least = self.negate(margin)?;
        Ok((self.at_most(least, error)? && self.at_most(error, margin)?).then_some(weight))
    }

    fn remote_star(&self, value: Value) -> Result<Value, Stop> {
        self.store.simple(Simple::new(Dyadic::ZERO, 0, self.store.node(value).far_star.into())?)
    }

    fn weigh(&mut self, value: Value, done: &mut HashMap<Value, Value>) -> Result<Value, Stop> {
        let store = self.store;
        if let Some(simple) = store.node(value).simple() {
            return store.number(simple.ups.into());
        }
        if let Some(&known) = done.get(&value) {
            return Ok(known);
        }
        let tax = store.number((-2).into())?;
        let options = self.map_options(value, |this, player, option| {
            let weight = this.weigh(option, done)?;
            this.favour(player, weight, tax)
        })?;
        let mut weight = self.game(options.clone())?;
        if store.to_integer(weight).is_some() {
            // Several integers fit. The player who is ahead of a remote star gets their best one.
            weight = match self.compare(value, self.remote_star(value)?)? {
                Some(Ordering::Greater) => {
                    self.best_integer_short_of(Player::Left, &options[Player::Right])?
                }
                Some(Ordering::Less) => {
                    self.best_integer_short_of(Player::Right, &options[Player::Left])?
                }
                _ => Value::ZERO,
            };
        }
        done.insert(value, weight);
        Ok(weight)
    }

    /// The integer that `player` likes best among those at least as good as none of `replies`.
    fn best_integer_short_of(&self, player: Player, replies: &[Value]) -> Result<Value, Stop> {
        let BestStop { stop, is_attained } =
            self.store.best_stop(!player, replies).expect("only numbers lack options");
        let (numerator, exponent) = player.view(stop).parts();
        let best = (numerator - i128::from(is_attained)) >> exponent;
        self.store.number(player.view(Dyadic::new(best, 0)?))
    }
}
