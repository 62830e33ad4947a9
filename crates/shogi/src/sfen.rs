//! Positions as SFEN, in the forms that people and other programs write.

use std::collections::BTreeMap;

use hissho_text::{InputError, counted, to_narrow};

use crate::board::{MAX_SQUARES, Piece, Shape, Side};
use crate::fen::{Signs, Tail, is_number};
use crate::position::Position;
use crate::record::{Face, Kings, RESIGNS, Record};
use crate::rules::Rules;

/// USI names a file by one digit.
const LONGEST_SIDE: usize = 9;

const EXPECTED: &str =
    "an SFEN is a board, `b` or `w`, and the hands or `-`, as in `1sgk/4/4/KGS1 b -`";

/// A piece as written: its letter, with a `+` if promoted.
#[derive(Clone, Copy)]
struct Token<'a> {
    written: &'a str,
    letter: char,
}

/// One rank of the board.
struct Row<'a> {
    written: &'a str,
    cells: Vec<Option<Token<'a>>>,
}

/// An SFEN taken apart, before its letters are given a meaning.
pub(crate) struct Fields<'a> {
    text: &'a str,
    rows: Vec<Row<'a>>,
    turn: Side,
    hands: Vec<Token<'a>>,
}

fn words(text: &str) -> Vec<&str> {
    text.split([' ', '\n', '_']).filter(|word| !word.is_empty()).collect()
}

fn is_turn(word: &str) -> bool {
    ["b", "w", "B", "W"].contains(&word)
}

/// Reads `turn`, and the hands and the move number in `rest`.
fn sfen_tail<'a>(text: &str, turn: &str, rest: &[&'a str]) -> Result<Tail<'a>, InputError> {
    let [hands, rest @ ..] = rest else {
        return Err(InputError::new(EXPECTED).at(text, 0..text.len()));
    };
    let is_numbered = rest.first().is_some_and(|word| is_number(word));
    if let Some(extra) = rest.get(usize::from(is_numbered)) {
        let message = format!("expected a move number or `moves`, not `{extra}`");
        return Err(InputError::new(message).at_part(text, extra));
    }
    Ok(Tail { turn: if turn.eq_ignore_ascii_case("b") { Side::Sente } else { Side::Gote }, hands })
}

impl<'a> Fields<'a> {
    pub(crate) fn split(text: &'a str) -> Result<Self, InputError> {
        Self::from_words(text, &words(text))
    }

    fn from_words(text: &'a str, mut words: &[&'a str]) -> Result<Self, InputError> {
        let mut strip = |prefix: &str| {
            let first = words.first().map(|word| word.trim_end_matches(':'));
            let is_there = first.is_some_and(|word| word.eq_ignore_ascii_case(prefix));
            words = &words[usize::from(is_there)..];
            is_there
        };
        strip("position");
        let is_called_sfen = strip("sfen");
        let is_called_fen = strip("fen");
        let whole = |fault: InputError| fault.at(text, 0..text.len());
        let turn_at = (1..words.len())
            .find(|&index| is_turn(words[index]) && !words[index - 1].ends_with(['/', '|']));
        let Some((board, [turn, rest @ ..])) = turn_at.map(|index| words.split_at(index)) else {
            return Err(whole(InputError::new(EXPECTED)));
        };
        let mut board = board.to_vec();
        let mut signs = Signs { is_called_fen, is_called_sfen, bracketed: None };
        if let Some(last) = board.last_mut()
            && let Some((rank, hands)) =
                last.strip_suffix(']').and_then(|word| word.split_once('['))
        {
            *last = rank;
            signs.bracketed = Some(hands);
        }
        let Tail { turn, hands } = match signs.fen_tail(turn, rest).map_err(whole)? {
            Some(tail) => tail,
            None => sfen_tail(text, turn, rest)?,
        };
        // Each digit stands for up to nine squares, so a long board is refused before it is spelled out.
        if board.iter().map(|word| word.len()).sum::<usize>() > 16 * MAX_SQUARES {
            return Err(InputError::new(format!("a board has at most {MAX_SQUARES} squares")));
        }
        let mut rows = Vec::new();
        for written in board.iter().flat_map(|word| word.split(['/', '|'])) {
            if !written.is_empty() {
                rows.push(Row { written, cells: read_row(text, written)? });
            }
        }
        let hands = if hands == "-" { Vec::new() } else { read_hands(text, hands)? };
        Ok(Self { text, rows, turn, hands })
    }

    /// The board's shape, and how many pieces each capital letter has.
    pub(crate) fn inventory(&self) -> Result<(Shape, BTreeMap<char, u8>), InputError> {
        let files = self.rows.first().map_or(0, |row| row.cells.len());
        let ranks = self.rows.len();
        if files == 0 || files.max(ranks) > LONGEST_SIDE || files * ranks > MAX_SQUARES {
            let limits = format!(
                "a board has 1 to {LONGEST_SIDE} files and ranks, and at most {MAX_SQUARES} squares"
            );
            return Err(InputError::new(limits));
        }
        let shape = Shape { files: files as u8, ranks: ranks as u8 };
        self.require_shape(shape)?;
        let mut counts = BTreeMap::new();
        for token in self.cells().flatten().chain(&self.hands) {
            *counts.entry(token.letter.to_ascii_uppercase()).or_default() += 1;
        }
        Ok((shape, counts))
    }

    fn require_shape(&self, shape: Shape) -> Result<(), InputError> {
        if self.rows.len() != shape.ranks.into() {
            let ranks = counted(self.rows.len(), "rank", "ranks");
            return Err(InputError::new(format!(
                "the position has {ranks}, but the board has {}",
                shape.ranks
            )));
        }
        for (rank, row) in (1..).zip(&self.rows) {
            if row.cells.len() != shape.files.into() {
                let squares = counted(row.cells.len(), "square", "squares");
                let message =
                    format!("rank {rank} has {squares}, but the board is {} wide", shape.files);
                return Err(InputError::new(message).at_part(self.text, row.written));
            }
        }
        Ok(())
    }

    /// What is on each square, row by row.
    fn cells(&self) -> impl Iterator<Item = &Option<Token<'a>>> {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    pub(crate) fn position(&self, rules: &Rules) -> Result<Position, InputError> {
        self.setup(rules)?.checked(rules, Kings::Both)
    }

    /// The pieces as they are written, whether or not that is legal.
    fn setup(&self, rules: &Rules) -> Result<Position, InputError> {
        self.require_shape(rules.shape)?;
        let mut position = Position::empty(self.turn);
        for (square, token) in (0..).zip(self.cells()) {
            if let Some(token) = token {
                position.put(square, self.piece(rules, *token)?);
            }
        }
        for &token in &self.hands {
            let piece = self.piece(rules, token)?;
            position.give(piece.side, piece.kind);
        }
        Ok(position)
    }

    fn piece(&self, rules: &Rules, token: Token<'_>) -> Result<Piece, InputError> {
        let fault = |message: String| InputError::new(message).at_part(self.text, token.written);
        let Face { kind, promoted } = rules.face_of(token.letter).ok_or_else(|| {
            let letters: String = rules.kinds.iter().map(|kind| kind.letter).collect();
            fault(format!("`{}` is no piece of this variant, which has {letters}", token.letter))
        })?;
        let promoted = promoted || token.written.starts_with('+');
        if promoted && !rules.kind(kind).promotes() {
            return Err(fault(format!(
                "a {} cannot promote in this variant",
                rules.kind(kind).name
            )));
        }
        Ok(Piece {
            side: if token.letter.is_ascii_uppercase() { Side::Sente } else { Side::Gote },
            kind,
            promoted,
        })
    }
}

fn read_row<'a>(text: &str, row: &'a str) -> Result<Vec<Option<Token<'a>>>, InputError> {
    let mut cells = Vec::new();
    // Where the current token begins, which is before `offset` only after a `+`.
    let mut start = 0;
    for (offset, symbol) in row.char_indices() {
        let written = &row[start..offset + symbol.len_utf8()];
        match symbol {
            'a'..='z' | 'A'..='Z' => cells.push(Some(Token { written, letter: symbol })),
            '1'..='9' if start == offset => cells.extend((b'0'..symbol as u8).map(|_| None)),
            '.' if start == offset => cells.push(None),
            '+' if start == offset && offset + 1 < row.len() => continue,
            _ => {
                return Err(InputError::new(format!(
                    "`{written}` is no piece or run of empty squares"
                ))
                .at_part(text, written));
            }
        }
        start += written.len();
    }
    Ok(cells)
}

fn read_hands<'a>(text: &str, hands: &'a str) -> Result<Vec<Token<'a>>, InputError> {
    let mut tokens = Vec::new();
    for written in hands.split_inclusive(|symbol: char| !symbol.is_ascii_digit()) {
        let mut symbols = written.chars();
        let letter = symbols.next_back().filter(char::is_ascii_alphabetic);
        let count =
            if symbols.as_str().is_empty() { Some(1) } else { symbols.as_str().parse::<u8>().ok() };
        match (letter, count) {
            (Some(letter), Some(count @ 1..))
                if tokens.len() + usize::from(count) <= MAX_SQUARES =>
            {
                tokens.extend((0..count).map(|_| Token { written, letter }));
            }
            _ => {
                let message = format!(
                    "the hands are `-`, or letters with counts as in `2Gs`, {MAX_SQUARES} pieces at most"
                );
                return Err(InputError::new(message).at_part(text, written));
            }
        }
    }
    Ok(tokens)
}

/// Reads an SFEN, a FEN or `startpos`, which may go on with `moves ...`, or else moves alone.
pub(crate) fn read(rules: &Rules, typed: &str, kings: Kings) -> Result<Record, InputError> {
    let text = to_narrow(typed);
    let words = words(&text);
    let (head, moves) = match words.iter().position(|word| word.eq_ignore_ascii_case("moves")) {
        Some(keyword) => (&words[..keyword], &words[keyword + 1..]),
        None if is_list_of_moves(&words) => (&[][..], &words[..]),
        None => (&words[..], &[][..]),
    };
    let start = match head.join(" ").to_lowercase().as_str() {
        "startpos" | "position startpos" => rules.start,
        "" if !moves.is_empty() => rules.start,
        _ => Fields::from_words(&text, head)?.setup(rules)?.checked(rules, kings)?,
    };
    let mut record = Record::starting_at(start);
    for (number, word) in (1..).zip(moves) {
        if number == moves.len() && word.eq_ignore_ascii_case("resign") {
            record.ending = Some(RESIGNS);
            break;
        }
        let Some((played, next)) = record.end().move_named(rules, word) else {
            let message = record.end().refusal_of(rules, word);
            return Err(InputError::new(message).at_part(&text, word));
        };
        record.push(played, next);
    }
    Ok(record)
}

/// Whether the words begin with a move. A rank such as `1g1g` looks like one, but a turn follows it.
fn is_list_of_moves(words: &[&str]) -> bool {
    let is_move = |word: &&str| match word.trim_matches(['+', '-']).as_bytes() {
        [b'1'..=b'9', from, b'1'..=b'9', to] => {
            [from, to].iter().all(|rank| rank.is_ascii_alphabetic())
        }
        [_, b'*', b'1'..=b'9', _] => true,
        _ => false,
    };
    words.first().is_some_and(is_move) && !words.iter().any(|word| is_turn(word))
}

impl Position {
    /// The position as SFEN, with move number 1.
    pub fn sfen(&self, rules: &Rules) -> String {
        self.sfen_with_hands_in(&rules.hand_order(), rules)
    }

    /// The position as a table or checkpoint states it. Their format has the hands in alphabetical order.
    pub(crate) fn stored_sfen(&self, rules: &Rules) -> String {
        self.sfen_with_hands_in(&Vec::from_iter(rules.capturable_kinds()), rules)
    }

    /// One player's part of the hands in an SFEN, as in `G2P`.
    pub(crate) fn hand_text(&self, rules: &Rules, side: Side) -> String {
        self.hand_text_in(&rules.hand_order(), rules, side)
    }

    fn sfen_with_hands_in(&self, order: &[u8], rules: &Rules) -> String {
        let ranks = Vec::from_iter((0..rules.shape.ranks).map(|row| self.rank_text(rules, row)));
        let turn = if self.turn == Side::Sente { 'b' } else { 'w' };
        let mut hands = self.hand_text_in(order, rules, Side::Sente);
        hands += &self.hand_text_in(order, rules, Side::Gote);
        if hands.is_empty() {
            hands.push('-');
        }
        format!("{} {turn} {hands} 1", ranks.join("/"))
    }

    fn rank_text(&self, rules: &Rules, row: u8) -> String {
        let files = rules.shape.files;
        let cells = Vec::from_iter((0..files).map(|column| self.at(row * files + column)));
        let mut text = String::new();
        for run in cells.chunk_by(|left, right| left.is_none() && right.is_none()) {
            match run[0] {
                Some(piece) => text += &piece.symbol(rules),
                None => text += &run.len().to_string(),
            }
        }
        text
    }

    fn hand_text_in(&self, order: &[u8], rules: &Rules, side: Side) -> String {
        let mut text = String::new();
        for &kind in order {
            let count = self.held(side, kind);
            if count > 1 {
                text += &count.to_string();
            }
            if count > 0 {
                text += &Piece { side, kind, promoted: false }.symbol(rules);
            }
        }
        text
    }
}

impl Rules {
    /// The kinds as a hand lists them: USI's letters in USI's order, and then the others by letter.
    pub(crate) fn hand_order(&self) -> Vec<u8> {
        const USI_ORDER: &str = "RBGSNLP";
        let mut kinds = Vec::from_iter(self.capturable_kinds());
        kinds.sort_by_key(|&kind| USI_ORDER.find(self.kind(kind).letter).unwrap_or(usize::MAX));
        kinds
    }
}

impl Piece {
    pub(crate) fn symbol(self, rules: &Rules) -> String {
        let letter = rules.kind(self.kind).letter;
        let letter = if self.side == Side::Sente { letter } else { letter.to_ascii_lowercase() };
        format!("{}{letter}", if self.promoted { "+" } else { "" })
    }
}
