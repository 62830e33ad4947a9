//! Bugs that a test can plant in the search, to see the checker refuse its proofs.

use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bug {
    /// A small set that none of its secrets solves is taken to cost one guess more than is known.
    BoundTooHigh,
    /// All colours are taken to be alike in every set.
    FalseSymmetry,
    /// A guess that cannot be the secret is never tried.
    GuessLeftOut,
}

thread_local! {
    static PLANTED: Cell<Option<Bug>> = const { Cell::new(None) };
}

impl Bug {
    /// Affects only this thread.
    pub(crate) fn plant(self) {
        PLANTED.set(Some(self));
    }

    pub(crate) fn is_planted(self) -> bool {
        PLANTED.get() == Some(self)
    }
}
