//! A user's Python classes as implementations of the traits in `hissho::own`.

mod game;
mod guessing;
mod item;
mod rules;
mod ruleset;

pub(crate) use self::game::Solution;
pub(crate) use self::guessing::strategy;
pub(crate) use self::ruleset::Evaluator;
