//! A parallel loop that is compiled once.
//!
//! Rayon's iterators are compiled anew for each closure and each of its type arguments, at over ten
//! kilobytes of code a time. Where the items are large pieces of work, that buys no speed.

use parking_lot::Mutex;
use rayon::prelude::*;

use crate::{Job, Stop};

impl Job {
    /// What `work` makes of each of `items`, in their order, on this job's threads. After an error,
    /// no more items are begun.
    pub fn map<T: Send, R: Send, E: From<Stop> + Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let mut slots = Vec::new();
        for item in items {
            slots.push(Mutex::new((Some(item), None)));
        }
        let error = Mutex::new(None);
        self.while_true(slots.len(), &|place| {
            let (item, result) = &mut *slots[place].lock();
            match work(item.take().expect("each place comes once")) {
                Ok(made) => *result = Some(made),
                Err(failure) => _ = error.lock().get_or_insert(failure),
            }
            result.is_some()
        })?;
        match error.into_inner() {
            Some(error) => Err(error),
            None => Ok(slots.into_iter().filter_map(|slot| slot.into_inner().1).collect()),
        }
    }

    fn while_true(&self, count: usize, work: &(dyn Fn(usize) -> bool + Sync)) -> Result<(), Stop> {
        self.run(|| {
            (0..count).into_par_iter().with_max_len(1).all(work);
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn results_keep_the_order_of_their_items() {
        let squares = Job::with_threads(3).map(0..1000, |number| Ok::<_, Stop>(number * number));
        assert_eq!(squares, Ok(Vec::from_iter((0..1000).map(|number| number * number))));
    }

    #[test]
    fn an_error_ends_the_loop() {
        let begun = AtomicUsize::new(0);
        let result = Job::with_threads(1).map(0..1000, |number| {
            begun.fetch_add(1, Relaxed);
            if number == 5 { Err(Stop::Interrupted) } else { Ok(()) }
        });
        assert_eq!((result, begun.into_inner()), (Err(Stop::Interrupted), 6));
    }
}
