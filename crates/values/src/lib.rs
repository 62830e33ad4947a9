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
mod followers;
mod heating;
mod memo;
mod notation;
mod order;
mod player;
mod portable;
mod powers;
mod products;
mod sides;
mod simple;
mod stack;
mod store;
mod structure;
mod sums;
mod temperature;
mod thermograph;
mod uptimal;

pub use calculator::Calculator;
pub use dyadic::Dyadic;
pub use expression::{Answer, Interpreter, Object, Rulesets, function_help};
pub use notation::Text;
pub use order::{Outcome, outcome_of_starts};
pub use player::Player;
pub use portable::Portable;
pub use sides::{Combiner, Form, Side, Sides};
pub use stack::with_stack;
pub use store::{Options, Store, Value};
pub use thermograph::Thermograph;
