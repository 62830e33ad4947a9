//! Moves in USI notation: `3d2c`, `3b3a+`, `G*2c`. Files count from the right, ranks from the top.
//! As in Fairy-Stockfish, `3b3a-` turns a promoted piece back, and `+P*2c` drops one promoted.

use crate::board::Square;
use crate::moves::{Move, Promotion};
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
            Self::Step { from, to, promotion } => {
                let sign = match promotion {
                    Promotion::Unchanged => "",
                    Promotion::Promotes => "+",
                    Promotion::Demotes => "-",
                };
                format!("{}{}{sign}", rules.square_name(from), rules.square_name(to))
            }
            Self::Drop { kind, to, promoted } => {
                let sign = if promoted { "+" } else { "" };
                format!("{sign}{}*{}", rules.kind(kind).letter, rules.square_name(to))
            }
        }
    }
}
