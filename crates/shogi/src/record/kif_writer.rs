//! Writes a record as KIF.

use super::names::{Face, GAMES, NUMERALS, Names, full_width};
use super::{Kings, Record};
use crate::board::{Side, Square};
use crate::moves::{Move, Promotion};
use crate::position::Position;
use crate::rules::Rules;
use crate::sfen;

impl Record {
    /// The record as KIF, which declares that it is UTF-8. The first of `comments` is on the start,
    /// and each other on the next move or the ending.
    pub fn kif(&self, rules: &Rules, comments: &[String]) -> String {
        let writer = Writer { rules, names: Names::of(rules) };
        let mut lines = vec!["#KIF version=2.0 encoding=UTF-8".to_owned()];
        lines.extend(writer.start(&self.start));
        for side in Side::BOTH {
            if !self.players[side].is_empty() {
                lines.push(format!("{}：{}", word_for(side), self.players[side]));
            }
        }
        let mut entries = Vec::new();
        let mut position = self.start;
        let mut last_square = None;
        for &played in &self.moves {
            entries.push(writer.move_text(&position, played, last_square));
            position = position.after(rules, played);
            last_square = Some(played.destination());
        }
        entries.extend(self.ending.map(str::to_owned));

        let comment_on = |number: usize| {
            comments
                .get(number)
                .into_iter()
                .flat_map(|text| text.lines())
                .map(|line| format!("*{line}"))
        };
        lines.push("手数----指手---------消費時間--".to_owned());
        lines.extend(comment_on(0));
        for (number, entry) in (1..).zip(entries) {
            lines.push(format!("{number:>4} {entry}"));
            lines.extend(comment_on(number));
        }
        lines.join("\n") + "\n"
    }
}

fn word_for(side: Side) -> &'static str {
    match side {
        Side::Sente => "先手",
        Side::Gote => "後手",
    }
}

fn digit(value: u8) -> char {
    char::from(b'0' + value)
}

/// The count after a piece in hand, which is left out for one.
fn count_text(count: u8) -> String {
    let mut text = String::new();
    if count >= 20 {
        text.push(NUMERALS[usize::from(count / 10 - 1)]);
    }
    if count >= 10 {
        text.push('十');
    }
    if count > 1 && !count.is_multiple_of(10) {
        text.push(NUMERALS[usize::from(count % 10 - 1)]);
    }
    text
}

struct Writer<'a> {
    rules: &'a Rules,
    names: Names,
}

impl Writer<'_> {
    /// The game's name if KIF has one, and the board unless that name gives it.
    fn start(&self, start: &Position) -> Vec<String> {
        let rules = self.rules;
        let is_this_game = |sfen: &str| {
            sfen::read(rules, sfen, Kings::Both).is_ok_and(|game| game.end == rules.start)
        };
        let Some((names, _)) = GAMES.iter().find(|(_, sfen)| is_this_game(sfen)) else {
            return self.board(start);
        };
        let mut lines = vec![format!("手合割：{}", names[0])];
        if *start != rules.start {
            lines.extend(self.board(start));
        }
        lines
    }

    fn board(&self, position: &Position) -> Vec<String> {
        let shape = self.rules.shape;
        let files = (1..=shape.files).rev().map(|file| format!(" {}", full_width(digit(file))));
        let edge = format!("+{}+", "---".repeat(shape.files.into()));
        let mut lines = vec![
            self.hand(position, Side::Gote),
            format!(" {}", String::from_iter(files)),
            edge.clone(),
        ];
        for (row, numeral) in (0..shape.ranks).zip(NUMERALS) {
            let cells =
                (0..shape.files).map(|column| self.cell(position, row * shape.files + column));
            lines.push(format!("|{}|{numeral}", String::from_iter(cells)));
        }
        lines.push(edge);
        lines.push(self.hand(position, Side::Sente));
        if position.turn == Side::Gote {
            lines.push("後手番".to_owned());
        }
        lines
    }

    fn cell(&self, position: &Position, square: Square) -> String {
        let Some(piece) = position.at(square) else { return " ・".to_owned() };
        let mark = if piece.side == Side::Gote { 'v' } else { ' ' };
        format!("{mark}{}", self.names.character(Face::of(piece)))
    }

    fn hand(&self, position: &Position, side: Side) -> String {
        let mut pieces = Vec::new();
        for kind in self.rules.hand_order() {
            let count = position.held(side, kind);
            if count > 0 {
                let character = self.names.character(Face { kind, promoted: false });
                pieces.push(format!("{character}{}", count_text(count)));
            }
        }
        let pieces = if pieces.is_empty() { "なし".to_owned() } else { pieces.join("　") };
        format!("{}の持駒：{pieces}", word_for(side))
    }

    /// `last_square` is where the move before it went.
    fn move_text(&self, position: &Position, played: Move, last_square: Option<Square>) -> String {
        let shape = self.rules.shape;
        let file = |square: Square| digit(shape.files - shape.column(square));
        let to = played.destination();
        let square = if last_square == Some(to) {
            "同　".to_owned()
        } else {
            format!("{}{}", full_width(file(to)), NUMERALS[usize::from(shape.row(to))])
        };
        match played {
            Move::Drop { kind, promoted, .. } => {
                format!("{square}{}打", self.names.in_move(Face { kind, promoted }))
            }
            Move::Step { from, promotion, .. } => {
                let piece = position.at(from).expect("a move starts on a piece");
                let name = self.names.in_move(Face::of(piece));
                let action = if promotion == Promotion::Unchanged { "" } else { "成" };
                format!("{square}{name}{action}({}{})", file(from), shape.row(from) + 1)
            }
        }
    }
}
