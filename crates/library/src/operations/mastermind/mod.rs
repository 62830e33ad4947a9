//! The operations on Mastermind and Wordle.

mod assist;
mod classes;
mod export;
mod figures;
mod openers;
mod score;
mod setup;
mod solve;

pub use self::assist::{Assistance, MastermindAssist};
pub use self::classes::{Classes, MastermindClasses};
pub use self::export::{Exported, MastermindExport};
pub use self::figures::StrategyFigures;
pub use self::openers::MastermindOpeners;
pub use self::score::{MastermindScore, Scored};
pub use self::setup::{GuessingRules, GuessingSetup, WordSource};
pub use self::solve::{FoundStrategy, MastermindSolve};
