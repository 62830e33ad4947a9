//! The adversary's game: to deal so that a [`Policy`] is kept for ever, and so nothing vanishes.
//!
//! It is played on [summaries](summary) of the board. The adversary's answer is the pair to deal; the
//! player then picks the placement and every *reveal*: what a part of the board holds that the
//! summary had forgotten.
//!
//! Pairs of one colour are never dealt, so a proof holds whether or not they are allowed.

mod arena;
mod board;
mod definition;
mod forced_loss;
mod key;
mod moves;
mod policy;
mod run;
mod seam;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use self::arena::AdversaryArena;
pub(crate) use self::definition::summarise;
pub(crate) use self::key::LONGEST_KEY;
pub(crate) use self::policy::{MAX_WINDOW, Policy, digits};
