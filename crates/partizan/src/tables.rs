//! What one evaluation leaves for the next.

use std::any::Any;

use hissho_job::Stop;

/// The table of positions from the last evaluation, which the next one reuses if it is of the same
/// game and size. It must always be used with the same [`Store`](hissho_values::Store).
#[derive(Default)]
pub struct Tables(Option<Box<dyn Any + Send + Sync>>);

impl Tables {
    /// The last table, if it is a `T` that `fits`, and otherwise a `new` one in its place.
    pub(crate) fn reused<T: Any + Send + Sync>(
        &mut self,
        fits: impl Fn(&T) -> bool,
        new: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<&T, Stop> {
        // The old table goes first, so that its memory is free for the new one.
        let table = match self.0.take().filter(|earlier| earlier.downcast_ref().is_some_and(fits)) {
            Some(earlier) => earlier,
            None => Box::new(new()?),
        };
        Ok(self.0.insert(table).downcast_ref().expect("the table was just checked or made"))
    }
}
