//! Moves in USI notation: `3d2c`, `3b3a+`, `G*2c`. Files count from the right, ranks from the top.

use crate::board::Square;
use crate::moves::Move;
use crate::rules::Rules;

impl Rules {
    pub(crate) fn square_name(&self, square: Square) -> String {
        let shape = self.shape;
        format!("{}{}", shape.files - shape.column(square), char::from(b'a' + shape.row(square)))
    }
}

impl Move {
    /// The move in USI notation.
    pub fn usi(self, rules: &Rules) -> String {
        match self {
            Self::Step { from, to, promote } => {
                format!(
                    "{}{}{}",
                    rules.square_name(from),
                    rules.square_name(to),
                    if promote { "+" } else { "" }
                )
            }
            Self::Drop { kind, to } => {
                format!("{}*{}", rules.kind(kind).letter, rules.square_name(to))
            }
        }
    }
}
