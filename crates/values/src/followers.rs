//! What is counted over all the *followers* of a canonical form: the games that can be reached from
//! it by any moves, itself included.

use hashbrown::{HashMap, HashSet};
use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::dyadic::{Dyadic, OUT_OF_RANGE};
use crate::player::Player;
use crate::store::Value;

/// What an entry takes in a growing table, and in a list beside it.
const BYTES_IN_ENTRY: u64 = 64;
const MOST_LISTED: i128 = 1 << 20;

/// The followers of a game. The integers among them run from `least` through 0 to `greatest`.
struct Followers {
    others: HashSet<Value>,
    least: i64,
    greatest: i64,
}

impl Followers {
    fn count(&self) -> i128 {
        self.others.len() as i128 + i128::from(self.greatest) - i128::from(self.least) + 1
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parity {
    Even,
    Odd,
}

/// Where the count of moves ends, for a parity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Zero,
    /// At any number, which gives the *temper*.
    Number,
}

impl Calculator<'_> {
    pub(crate) fn follower_count(&mut self, value: Value) -> Result<i128, Stop> {
        Ok(self.find_followers(value)?.count())
    }

    pub(crate) fn followers(&mut self, value: Value) -> Result<Vec<Value>, Stop> {
        let followers = self.find_followers(value)?;
        if followers.count() > MOST_LISTED {
            return Err(Stop::Limit("a list of followers is limited to 1,048,576 games"));
        }
        let mut listed = Vec::from_iter(followers.others);
        for integer in followers.least..=followers.greatest {
            self.count_steps(1)?;
            listed.push(self.store.number(Dyadic::new(integer.into(), 0)?)?);
        }
        Ok(listed)
    }

    fn find_followers(&mut self, value: Value) -> Result<Followers, Stop> {
        let memory = self.job.empty_reservation();
        let mut found = Followers { others: HashSet::new(), least: 0, greatest: 0 };
        let mut pending = vec![value];
        while let Some(game) = pending.pop() {
            self.count_steps(1)?;
            if let Some(integer) = self.store.to_integer(game) {
                found.least = found.least.min(integer);
                found.greatest = found.greatest.max(integer);
            } else if found.others.insert(game) {
                for player in Player::BOTH {
                    pending.extend(self.store.options_of(game, player)?);
                }
                let pending_bytes = 2 * size_of_val(&pending[..]) as u64;
                memory.resize(BYTES_IN_ENTRY * found.others.len() as u64 + pending_bytes)?;
            }
        }
        Ok(found)
    }

    /// The number of ways to play from `value` until a number is reached.
    pub(crate) fn stop_count(&mut self, value: Value) -> Result<i64, Stop> {
        self.count_stops(value, &mut HashMap::new())
    }

    fn count_stops(&mut self, value: Value, done: &mut HashMap<Value, i64>) -> Result<i64, Stop> {
        let node = self.store.node(value);
        if node.number().is_some() {
            return Ok(1);
        }
        if let Some(&known) = done.get(&value) {
            return Ok(known);
        }
        let mut count = 0_i64;
        for &option in self.store.options(node)?.into_iter().flatten() {
            let below = self.descend(|this| this.count_stops(option, done))?;
            count = count.checked_add(below).ok_or(OUT_OF_RANGE)?;
        }
        done.insert(value, count);
        Ok(count)
    }

    /// The parity of the number of moves to the `end`, if all ways to play agree on it.
    pub(crate) fn parity(&mut self, value: Value, end: End) -> Result<Option<Parity>, Stop> {
        self.find_parity(value, end, &mut HashMap::new())
    }

    fn find_parity(
        &mut self,
        value: Value,
        end: End,
        done: &mut HashMap<Value, Parity>,
    ) -> Result<Option<Parity>, Stop> {
        if let Some(number) = self.store.to_number(value) {
            // Any other number has options of both parities, as 1/2 = {0|1} does.
            return Ok(match (end, number.to_integer()) {
                (End::Number, _) => Some(Parity::Even),
                (End::Zero, Some(integer)) if integer % 2 == 0 => Some(Parity::Even),
                (End::Zero, Some(_)) => Some(Parity::Odd),
                (End::Zero, None) => None,
            });
        }
        if let Some(&known) = done.get(&value) {
            return Ok(Some(known));
        }
        let mut of_options = None;
        for &option in self.store.options(self.store.node(value))?.into_iter().flatten() {
            let found = self.descend(|this| this.find_parity(option, end, done))?;
            if found.is_none() || (of_options.is_some() && found != of_options) {
                return Ok(None);
            }
            of_options = found;
        }
        let parity = if of_options == Some(Parity::Even) { Parity::Odd } else { Parity::Even };
        done.insert(value, parity);
        Ok(Some(parity))
    }
}
