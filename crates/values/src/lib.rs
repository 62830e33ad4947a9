//! The values of short partizan games under normal play.
//!
//! A [`Value`] is a small handle on a canonical form in a [`Store`], so equal games have equal
//! handles. Threads share the store, and each has its own [`Calculator`].
//!
//! This crate is internal to `hissho` and makes no promise of stability.

mod atomic_weight;
mod calculator;
mod canonical;
mod days;
mod dyadic;
mod expression;
mod heating;
mod memo;
mod notation;
mod order;
mod player;
mod portable;
mod sides;
mod simple;
mod store;
mod structure;
mod sums;
mod thermograph;
mod uptimal;

pub use calculator::Calculator;
pub use dyadic::Dyadic;
pub use expression::{Answer, Interpreter, Object, Rulesets, function_help};
pub use notation::Text;
pub use order::Outcome;
pub use player::Player;
pub use portable::Portable;
pub use sides::{Combiner, Form, Side, Sides};
pub use store::{Store, Value};
pub use thermograph::Thermograph;

/// A short list of options, usually on the stack.
pub type Options = smallvec::SmallVec<[Value; 16]>;

/// Runs one level of a recursion whose depth the input decides, on a new stack if need be.
#[inline]
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 8 << 20, level)
}
