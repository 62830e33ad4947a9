//! A position for a person to look at.

use crate::board::{Piece, Side};
use crate::position::Position;
use crate::rules::Rules;

/// By a piece's name: its character, and that of its promoted form.
const KANJI: [(&str, char, char); 13] = [
    ("king", '玉', '玉'),
    ("gold", '金', '金'),
    ("silver", '銀', '全'),
    ("knight", '桂', '圭'),
    ("lance", '香', '杏'),
    ("pawn", '歩', 'と'),
    ("tokin", 'と', 'と'),
    ("rook", '飛', '龍'),
    ("bishop", '角', '馬'),
    ("lion", 'ラ', 'ラ'),
    ("giraffe", 'き', 'き'),
    ("elephant", 'ぞ', 'ぞ'),
    ("chick", 'ひ', 'に'),
];

/// What there is to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    /// From the top left, with each piece's owner and its capital letter, as in `+S`.
    pub rows: Vec<Vec<Option<(Side, String)>>>,
    /// Sente's hand and Gote's, and whose turn it is.
    pub captions: [String; 2],
}

impl Piece {
    /// Two columns wide. A piece of the user's own is its letter, small once promoted.
    fn kanji(self, rules: &Rules) -> char {
        const TO_FULL_WIDTH: u32 = 'Ａ' as u32 - 'A' as u32;
        let kind = rules.kind(self.kind);
        let letter = if self.promoted { kind.letter.to_ascii_lowercase() } else { kind.letter };
        let has_own_name = !self.promoted || kind.promoted_name.is_some();
        match KANJI.iter().find(|(name, _, _)| *name == kind.face_name(self.promoted)) {
            Some(&(_, plain, _)) if has_own_name => plain,
            Some(&(_, plain, promoted)) if promoted != plain => promoted,
            _ => char::from_u32(letter as u32 + TO_FULL_WIDTH).unwrap_or(letter),
        }
    }
}

impl Rules {
    /// Each kind of piece: its capital letter, its name, and its character before and after promotion.
    pub fn legend(&self) -> impl Iterator<Item = (char, &str, char, Option<char>)> {
        (0..).zip(&self.kinds).map(|(kind, entry)| {
            let kanji = |promoted| Piece { side: Side::Sente, kind, promoted }.kanji(self);
            let promoted = entry.promotes().then(|| kanji(true));
            (entry.letter, entry.name.as_str(), kanji(false), promoted)
        })
    }
}

impl Position {
    fn caption(&self, side: Side, hand: &str) -> String {
        let turn = if side == self.turn { " (to move)" } else { "" };
        format!("{side:?}{turn}, in hand: {}", if hand.is_empty() { "-" } else { hand })
    }

    fn rows(&self, rules: &Rules) -> impl Iterator<Item = impl Iterator<Item = Option<Piece>>> {
        let shape = rules.shape;
        (0..shape.ranks)
            .map(move |row| (0..shape.files).map(move |column| self.at(row * shape.files + column)))
    }

    /// The squares and captions, for a picture.
    pub fn look(&self, rules: &Rules) -> Look {
        let cell = |piece: Piece| (piece.side, piece.symbol(rules).to_uppercase());
        Look {
            rows: self.rows(rules).map(|row| row.map(|piece| piece.map(cell)).collect()).collect(),
            captions: Side::BOTH
                .map(|side| self.caption(side, &self.hand_text(rules, side).to_uppercase())),
        }
    }

    /// The board with its file numbers and rank letters, between the two hands. In kanji, a `v` marks
    /// Gote's pieces.
    pub fn diagram(&self, rules: &Rules, kanji: bool) -> String {
        let hand = |side: Side| -> String {
            let held = |kind| {
                std::iter::repeat_n(
                    Piece { side, kind, promoted: false }.kanji(rules),
                    self.held(side, kind).into(),
                )
            };
            if kanji {
                rules.hand_order().into_iter().flat_map(held).collect()
            } else {
                self.hand_text(rules, side)
            }
        };
        let cell = |piece: Option<Piece>| match piece {
            Some(piece) if kanji => format!(
                "{}{}",
                if piece.side == Side::Gote { 'v' } else { ' ' },
                piece.kanji(rules)
            ),
            Some(piece) => format!("{:>3}", piece.symbol(rules)),
            None => if kanji { " ・" } else { "  ." }.to_owned(),
        };
        let mut lines = vec![
            self.caption(Side::Gote, &hand(Side::Gote)),
            (1..=rules.shape.files).rev().map(|file| format!("{file:>3}")).collect(),
        ];
        lines.extend(
            self.rows(rules)
                .zip('a'..)
                .map(|(row, rank)| format!("{}  {rank}", row.map(cell).collect::<String>())),
        );
        lines.push(self.caption(Side::Sente, &hand(Side::Sente)));
        lines.join("\n")
    }
}
