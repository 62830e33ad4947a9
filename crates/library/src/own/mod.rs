//! Hissho's engines for a game of your own.
//!
//! | implement | call | to get |
//! | --- | --- | --- |
//! | [`Ruleset`] | [`Evaluator`] | values, best moves and censuses, in a partizan or impartial game without loops |
//! | [`Game`] | [`solve`] | win, loss or draw with distances, in a finite game with repetition |
//! | [`Game`] and [`Indexed`] | [`solve_indexed`] | the same on all threads, as a table file |
//! | [`packed::Game`] | [`packed::solve`] | the same with no index, with scores, and larger than memory |
//! | [`GuessingGame`] | [`strategy()`], [`prove_strategy`] | an optimal strategy, and a proof of it |
//!
//! Rules that may fail with an error of their own implement [`TryRuleset`], [`TryGame`] or
//! [`TryGuessingGame`] instead.
//!
//! Except for an [`Indexed`] or a [`packed`] game, your code runs only on the calling thread. A panic in it reaches
//! the caller unchanged. A game that is infinite ends at the job's limit on memory or time; the size
//! of a position is taken to be its own and that of what it hashes.

mod census;
mod fallible;
mod game;
mod guessing;
mod indexed;
mod listing;
mod numbering;
pub mod packed;
mod rules;
mod ruleset;
mod shown;
mod strategy;

pub use hissho_retrograde::numbered::Ending;
pub use hissho_values::Player;

pub use self::fallible::{TryGame, TryGuessingGame, TryRuleset};
pub use self::game::{Solution, solve};
pub use self::guessing::{prove_strategy, strategy};
pub use self::indexed::{Indexed, Table, solve_indexed};
pub use self::rules::{Game, GuessingGame, Ruleset};
pub use self::ruleset::{Analysis, Evaluator, Move};
pub use self::strategy::{GuessingOptions, Strategy};
pub use crate::mastermind::Objective;
pub use crate::shogi::{Outcome, Summary};
