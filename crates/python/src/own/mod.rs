//! A user's Python classes as implementations of the traits in `hissho::own`.

mod explorer;
mod game;
mod guessing;
mod item;
mod packed;
mod packed_rules;
mod rules;
mod ruleset;

pub(crate) use self::explorer::explore;
pub(crate) use self::game::Solution;
pub(crate) use self::guessing::strategy;
pub(crate) use self::packed::{PackedTable, packed_search, packed_verify, prepare_file};
pub(crate) use self::packed_rules::PackedRules;
pub(crate) use self::ruleset::Evaluator;
