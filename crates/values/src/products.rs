//! Games that are built from others by a recursion of their own: two products, and the companion.

use hashbrown::HashMap;
use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::simple::Simple;
use crate::store::{Options, Value};

/// What an entry takes in a table that grows by doubling.
const BYTES_IN_ENTRY: u64 = 48;

impl Calculator<'_> {
    /// Conway's product of two canonical forms, which on numbers is the usual one.
    pub(crate) fn conway_product(&mut self, one: Value, other: Value) -> Result<Value, Stop> {
        let memory = self.job.empty_reservation();
        self.conway(one, other, &mut HashMap::new(), &memory)
    }

    fn conway(
        &mut self,
        one: Value,
        other: Value,
        done: &mut HashMap<[Value; 2], Value>,
        memory: &hissho_job::Reservation,
    ) -> Result<Value, Stop> {
        if let Some(times) = self.store.to_integer(one) {
            return self.multiply(times, other);
        }
        if let Some(times) = self.store.to_integer(other) {
            return self.multiply(times, one);
        }
        if let Some(&known) = done.get(&[one, other]) {
            return Ok(known);
        }
        let firsts = self.store.canonical_options(one)?;
        let seconds = self.store.canonical_options(other)?;
        let mut options = [Options::new(), Options::new()];
        for first_mover in Player::BOTH {
            for second_mover in Player::BOTH {
                // As with signs, two moves of one player make a move of Left's.
                let owner = if first_mover == second_mover { Player::Left } else { Player::Right };
                for &first in &firsts[first_mover] {
                    for &second in &seconds[second_mover] {
                        let option = self.descend(|this| {
                            let in_one = this.conway(first, other, done, memory)?;
                            let in_other = this.conway(one, second, done, memory)?;
                            let in_both = this.conway(first, second, done, memory)?;
                            let sum = this.add(in_one, in_other)?;
                            this.subtract(sum, in_both)
                        })?;
                        if !options[owner].contains(&option) {
                            options[owner].push(option);
                        }
                    }
                }
            }
        }
        let product = self.game(options)?;
        memory.grow(BYTES_IN_ENTRY)?;
        done.insert([one, other], product);
        Ok(product)
    }

    /// Norton's product: `value` copies of `unit`, even where `value` is no integer.
    pub(crate) fn norton_product(&mut self, value: Value, unit: Value) -> Result<Value, Stop> {
        let mut rewards = Vec::new();
        for incentive in self.incentives(unit, &Player::BOTH)? {
            rewards.push(self.add(unit, incentive)?);
        }
        self.norton(value, unit, &rewards, &mut HashMap::new())
    }

    fn norton(
        &mut self,
        value: Value,
        unit: Value,
        rewards: &[Value],
        done: &mut HashMap<Value, Value>,
    ) -> Result<Value, Stop> {
        if let Some(times) = self.store.to_integer(value) {
            return self.multiply(times, unit);
        }
        if let Some(&known) = done.get(&value) {
            return Ok(known);
        }
        let products =
            self.map_options(value, |this, _, option| this.norton(option, unit, rewards, done))?;
        let mut options = [Options::new(), Options::new()];
        for player in Player::BOTH {
            for &product in &products[player] {
                for &reward in rewards {
                    options[player].push(self.favour(player, product, reward)?);
                }
            }
        }
        let product = self.game(options)?;
        done.insert(value, product);
        Ok(product)
    }

    /// The image of `value` under the automorphism that exchanges 0 and star. It is made of the
    /// companions of the options, with a move to 0 for each player who wins moving second.
    pub(crate) fn companion(&mut self, value: Value) -> Result<Value, Stop> {
        self.find_companion(value, &mut HashMap::new())
    }

    fn find_companion(
        &mut self,
        value: Value,
        done: &mut HashMap<Value, Value>,
    ) -> Result<Value, Stop> {
        if let Some(simple) = self.store.node(value).simple() {
            let changes = simple.number == Dyadic::ZERO && simple.star <= 1;
            return self.store.simple(Simple { star: simple.star ^ u32::from(changes), ..simple });
        }
        if let Some(&known) = done.get(&value) {
            return Ok(known);
        }
        let mut options =
            self.map_options(value, |this, _, option| this.find_companion(option, done))?;
        for player in Player::BOTH {
            if self.store.wins_second(value, player) {
                options[player].push(Value::ZERO);
            }
        }
        let companion = self.game(options)?;
        done.insert(value, companion);
        Ok(companion)
    }
}
