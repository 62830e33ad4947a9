//! Mastermind and Wordle. Colours are `1` to `9` and then letters; with exactly ten, `0` to `9`.
//!
//! ```
//! use hissho::{Job, mastermind};
//!
//! let mut options = mastermind::Options::default();
//! options.objective = mastermind::Objective::Worst;
//! let strategy = mastermind::solve(&mastermind::Game::new(4, 6)?, &options, &Job::default())?;
//! assert_eq!(strategy.worst(), 5);
//! # Ok::<(), hissho::Error>(())
//! ```

pub(crate) mod game;
mod listing;
pub(crate) mod openers;
pub(crate) mod proof;
mod score;
pub(crate) mod solve;
pub(crate) mod strategy;

pub use hissho_mastermind::{Advice, Heuristic, Objective, Opener, Options, Ranking, Turn};

pub use self::game::Game;
pub use self::listing::verify_listing;
pub use self::openers::openers;
pub use self::proof::prove;
pub use self::score::{Score, pattern, score};
pub use self::solve::{assist, classes, follow, review, solve};
pub use self::strategy::{Branch, Strategy};
pub use crate::pictures::guesses::draw_guesses;
pub use crate::released::{Attempt, attempt, attempt_resumably};
