//! The thermograph of a value, from those of its options.

use std::sync::Arc;

use hissho_job::Stop;

use crate::calculator::Calculator;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::store::Value;
use crate::thermograph::Thermograph;

impl Calculator<'_> {
    /// The thermograph of `value`.
    pub fn thermograph(&mut self, value: Value) -> Result<Arc<Thermograph>, Stop> {
        let node = self.store.node(value);
        if let Some(number) = node.number() {
            return Ok(Arc::new(Thermograph::of_mast(number, -number.unit())));
        }
        let [left_stop, right_stop] = node.stops;
        if left_stop == right_stop {
            return Ok(Arc::new(Thermograph::of_mast(left_stop, Dyadic::ZERO)));
        }
        if let Some(known) = self.thermographs.get(&value) {
            return Ok(Arc::clone(known));
        }
        let options = self.store.options(node)?;
        let left = self.thermographs_of(options[Player::Left])?;
        let right = self.thermographs_of(options[Player::Right])?;
        let thermograph = Arc::new(Thermograph::from_options([&left, &right])?);
        self.cache_memory.grow((2 * size_of::<Thermograph>() + thermograph.heap_bytes()) as u64)?;
        self.thermographs.insert(value, Arc::clone(&thermograph));
        Ok(thermograph)
    }

    fn thermographs_of(&mut self, options: &[Value]) -> Result<Vec<Arc<Thermograph>>, Stop> {
        self.descend(|this| options.iter().map(|&option| this.thermograph(option)).collect())
    }
}
