//! Values on a terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use hissho::cgt::{Evaluation, Notation, Outcome, WinningMove};
use hissho_text::grouped;

use crate::console::{Console, Ended};

/// A longer value is summarised on a terminal.
const SCREENFUL: u64 = 2000;

pub(super) fn show_evaluation(
    evaluation: &Evaluation,
    full: bool,
    console: &Console,
) -> Result<(), Ended> {
    console.show(evaluation, |out| writeln!(out, "{}", fitted(&evaluation.value, full)))?;
    if !console.json {
        for WinningMove { player, term, name, .. } in &evaluation.winning_moves {
            console.note(&format!("{player} wins by starting with {name} in position {term}"));
        }
    }
    Ok(())
}

/// The value, or a summary where it would flood a terminal.
pub(super) fn fitted(value: &Notation, full: bool) -> Box<dyn Display + '_> {
    if full || value.length() <= SCREENFUL || !io::stdout().is_terminal() {
        return Box::new(value);
    }
    let over = if value.length() == u64::MAX { "over " } else { "" };
    Box::new(format!(
        "{} ({over}{} characters; --full prints them all)",
        value.abridged(300),
        grouped(value.length())
    ))
}

/// Who wins, as a sentence without its stop.
pub(super) fn in_words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "The player who starts wins",
        Outcome::Previous => "The player who starts loses",
    }
}
