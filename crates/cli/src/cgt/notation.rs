//! Values on a terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use hissho::cgt::{Evaluation, Notation};
use hissho_text::grouped;

use crate::console::{Console, Ended};

/// A longer value is summarised on a terminal.
const SCREENFUL: u64 = 2000;

pub(super) fn show_evaluation(
    evaluation: &Evaluation,
    full: bool,
    console: &Console,
) -> Result<(), Ended> {
    console.show(evaluation, |out| writeln!(out, "{}", fitted(&evaluation.value, full)))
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
