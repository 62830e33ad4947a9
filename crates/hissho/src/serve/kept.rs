//! Results that later requests build on. A search may find another proof or strategy each time, so
//! keeping one also keeps a game consistent from move to move.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::Result;

const MOST_ENTRIES: usize = 32;

struct Entry {
    key: String,
    value: Arc<dyn Any + Send + Sync>,
    bytes: u64,
}

pub(super) struct Kept {
    memory: u64,
    /// The one that was used last comes last.
    entries: Mutex<VecDeque<Entry>>,
}

fn find<T: Any + Send + Sync>(entries: &mut VecDeque<Entry>, key: &str) -> Option<Arc<T>> {
    let place = entries.iter().position(|entry| entry.key == key && entry.value.is::<T>())?;
    let entry = entries.remove(place)?;
    let value = Arc::clone(&entry.value).downcast().ok();
    entries.push_back(entry);
    value
}

impl Kept {
    pub(super) fn new(memory: u64) -> Self {
        Self { memory, entries: Mutex::default() }
    }

    /// `make` also gives the bytes that its result takes. It runs without the lock, so two requests
    /// may both run it; both then get the first result.
    pub(super) fn get<T: Any + Send + Sync>(
        &self,
        key: String,
        make: impl FnOnce() -> Result<(T, u64)>,
    ) -> Result<Arc<T>> {
        if let Some(value) = find(&mut self.entries.lock(), &key) {
            return Ok(value);
        }
        let (value, bytes) = make()?;
        let mut entries = self.entries.lock();
        if let Some(value) = find(&mut entries, &key) {
            return Ok(value);
        }
        let value = Arc::new(value);
        if bytes <= self.memory {
            entries.push_back(Entry { key, value: value.clone(), bytes });
        }
        while entries.len() > MOST_ENTRIES
            || entries.iter().map(|entry| entry.bytes).sum::<u64>() > self.memory
        {
            entries.pop_front();
        }
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_result_that_was_used_longest_ago_makes_room() {
        let kept = Kept::new(100);
        let get = |key: &str, new: u8, bytes| *kept.get(key.into(), || Ok((new, bytes))).unwrap();
        assert_eq!([get("a", 1, 40), get("b", 2, 40), get("a", 3, 40)], [1, 2, 1]);
        assert_eq!([get("huge", 4, 101), get("huge", 5, 101)], [4, 5]);
        assert_eq!([get("c", 6, 40), get("a", 7, 40), get("b", 8, 40)], [6, 1, 8]);
    }
}
