//! All values born by an early day.

use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::store::{Options, Value};

impl Calculator<'_> {
    /// Every value born by `day`, the earlier ones first.
    pub fn born_by(&mut self, day: u32) -> Result<Vec<Value>, Stop> {
        if day > 3 {
            return Err(Stop::Limit("values can be listed up to day 3; day 4 has trillions"));
        }
        let mut values = vec![Value::ZERO];
        for _ in 0..day {
            let sides = self.antichains(&values)?;
            let mut seen: hashbrown::HashSet<Value> = values.iter().copied().collect();
            for left in &sides {
                for right in &sides {
                    let value = self.game([left.clone(), right.clone()])?;
                    if seen.insert(value) {
                        values.push(value);
                    }
                }
            }
        }
        Ok(values)
    }

    /// The sets in which any two values are confused with each other.
    fn antichains(&mut self, values: &[Value]) -> Result<Vec<Options>, Stop> {
        let mut sets = vec![Options::new()];
        for &value in values {
            'sets: for set in sets.clone() {
                for &member in &set {
                    if self.compare(member, value)?.is_some() {
                        continue 'sets;
                    }
                }
                sets.push(set.into_iter().chain([value]).collect());
            }
        }
        Ok(sets)
    }
}
