//! Positions as text that does not depend on the names of their colours.

use crate::game::{Color, MAX_COLORS, Pair, in_naming_order, letter, pair, write_pairs};

/// What each colour of a position is called in its normal form.
pub(crate) struct Names([Color; MAX_COLORS]);

impl Names {
    pub(crate) fn of(&self, color: Color) -> Color {
        self.0[usize::from(color)]
    }

    pub(crate) fn color_named(&self, name: Color) -> Color {
        self.0.iter().position(|&other| other == name).expect("a renaming is one to one") as Color
    }
}

/// The same text for all positions that differ by renaming colours. `board` is a field, or the
/// words of a summary, in which a letter after a space is a side and not a colour.
pub(crate) fn normal(board: &str, queue: &[Pair]) -> (String, Names) {
    let mut order: Vec<Color> = Vec::new();
    let mut name = |color: Color| {
        if !order.contains(&color) {
            order.push(color);
        }
        order.iter().take_while(|&&other| other != color).count() as Color
    };
    let mut text = String::new();
    for symbol in board.chars() {
        let is_color = symbol.is_ascii_uppercase() && !text.ends_with(' ');
        text.push(if is_color { letter(name(symbol as u8 - b'A')) } else { symbol });
    }
    let renamed: Vec<Pair> =
        in_naming_order(queue).iter().map(|&[one, other]| pair(name(one), name(other))).collect();
    text.push(' ');
    write_pairs(&renamed, &mut text);
    (text, Names(std::array::from_fn(|color| name(color as Color))))
}

/// As [`normal`], but every colour keeps its name.
pub(crate) fn literal(board: &str, queue: &[Pair]) -> (String, Names) {
    let sorted: Vec<Pair> = queue.iter().map(|&[one, other]| pair(one, other)).collect();
    let mut text = format!("{board} ");
    write_pairs(&sorted, &mut text);
    (text, Names(std::array::from_fn(|color| color as Color)))
}
