//! What one evaluation leaves for the next.

use std::any::Any;

/// The table of positions from the last evaluation, which the next one reuses if it is of the same
/// game and size. It must always be used with the same [`Store`](hissho_values::Store).
#[derive(Default)]
pub struct Tables(Option<Box<dyn Any + Send + Sync>>);

impl Tables {
    /// The last table, if it is a `T` that `fits`, and otherwise a `new` one in its place.
    pub(crate) fn reused<T: Any + Send + Sync>(
        &mut self,
        fits: impl Fn(&T) -> bool,
        new: impl FnOnce() -> T,
    ) -> &T {
        // The old table goes first, so that its memory is free for the new one.
        self.0.take_if(|earlier| !earlier.downcast_ref().is_some_and(fits));
        self.0
            .get_or_insert_with(|| Box::new(new()))
            .downcast_ref()
            .expect("the table was just checked or made")
    }
}
