//! A position drawn in plain text.

use crate::board::Side;
use crate::position::Position;
use crate::rules::Rules;

impl Position {
    /// The board with its file numbers and rank letters, between the two hands.
    pub fn diagram(&self, rules: &Rules) -> String {
        let shape = rules.shape;
        let caption = |side: Side| {
            let hand = self.hand_text(rules, side);
            let turn = if side == self.turn { " (to move)" } else { "" };
            format!("{side:?}{turn}, in hand: {}", if hand.is_empty() { "-" } else { &hand })
        };
        let mut lines = vec![
            caption(Side::Gote),
            (1..=shape.files).rev().map(|file| format!("{file:>3}")).collect(),
        ];
        for row in 0..shape.ranks {
            let cell = |column: u8| {
                let piece = self.at(row * shape.files + column);
                format!("{:>3}", piece.map_or(".".to_owned(), |piece| piece.symbol(rules)))
            };
            lines.push(format!(
                "{}  {}",
                (0..shape.files).map(cell).collect::<String>(),
                char::from(b'a' + row)
            ));
        }
        lines.push(caption(Side::Sente));
        lines.join("\n")
    }
}
