//! What follows from the shape of a canonical form: birthdays, incentives and ordinal sums.

use hashbrown::{HashMap, HashSet};
use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::simple::Simple;
use crate::store::{Options, Value};

impl Simple {
    fn birthday(self) -> i128 {
        let (numerator, exponent) = self.number.parts();
        let number =
            (numerator.abs() >> exponent) + i128::from(exponent) + i128::from(exponent > 0);
        // Each up taken off adds a star, and the last step is a day longer if it ends in up-star.
        let ups = self.ups.unsigned_abs();
        number + i128::from(ups) + i128::from((self.star ^ (ups % 2)).max(ups.min(1)))
    }
}

impl Calculator<'_> {
    /// The height of the canonical form's tree.
    pub fn birthday(&mut self, value: Value) -> Result<i128, Stop> {
        self.height(value, &mut HashMap::new())
    }

    fn height(&mut self, value: Value, done: &mut HashMap<Value, i128>) -> Result<i128, Stop> {
        let node = self.store.node(value);
        if let Some(simple) = node.simple() {
            return Ok(simple.birthday());
        }
        if let Some(&known) = done.get(&value) {
            return Ok(known);
        }
        let mut highest = 0;
        for &option in self.store.options(node)?.into_iter().flatten() {
            highest = highest.max(self.descend(|this| this.height(option, done))?);
        }
        done.insert(value, highest + 1);
        Ok(highest + 1)
    }

    /// Whether, in every position of the game, both players can move or neither can.
    pub(crate) fn is_all_small(&self, value: Value) -> Result<bool, Stop> {
        let mut pending = vec![value];
        let mut seen = HashSet::new();
        while let Some(position) = pending.pop() {
            let node = self.store.node(position);
            if node.stops != [Dyadic::ZERO; 2] {
                return Ok(false);
            }
            if node.simple().is_none() {
                for &option in self.store.options(node)?.into_iter().flatten() {
                    if seen.insert(option) {
                        pending.push(option);
                    }
                }
            }
        }
        Ok(true)
    }

    /// What the moves of these players gain for them, without the gains that others exceed.
    pub(crate) fn incentives(
        &mut self,
        value: Value,
        players: &[Player],
    ) -> Result<Vec<Value>, Stop> {
        let options = self.store.canonical_options(value)?;
        let mut gains = Options::new();
        for &player in players {
            for &option in &options[player] {
                gains.push(match player {
                    Player::Left => self.subtract(option, value)?,
                    Player::Right => self.subtract(value, option)?,
                });
            }
        }
        self.drop_dominated(Player::Left, &mut gains)?;
        Ok(gains.into_vec())
    }

    /// The game in which a move in `base`, given by its options, destroys `branch`.
    pub(crate) fn ordinal_sum(
        &mut self,
        base: &[Vec<Value>; 2],
        branch: Value,
    ) -> Result<Value, Stop> {
        self.graft(base, branch, &mut HashMap::new())
    }

    fn graft(
        &mut self,
        base: &[Vec<Value>; 2],
        branch: Value,
        done: &mut HashMap<Value, Value>,
    ) -> Result<Value, Stop> {
        if let Some(&known) = done.get(&branch) {
            return Ok(known);
        }
        let mut options =
            self.map_options(branch, |this, _, option| this.graft(base, option, done))?;
        for player in Player::BOTH {
            options[player].extend_from_slice(&base[player]);
        }
        let sum = self.game(options)?;
        done.insert(branch, sum);
        Ok(sum)
    }
}
