//! Positions as SFEN, in the forms that people and other programs write.

use std::collections::BTreeMap;

use hissho_text::{InputError, counted, to_narrow};

use crate::board::{MAX_SQUARES, Piece, Shape, Side};
use crate::position::Position;
use crate::rules::Rules;

/// USI names a file by one digit.
const LONGEST_SIDE: usize = 9;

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

impl<'a> Fields<'a> {
    pub(crate) fn split(text: &'a str) -> Result<Self, InputError> {
        Self::from_words(text, &words(text))
    }

    fn from_words(text: &'a str, mut words: &[&'a str]) -> Result<Self, InputError> {
        for prefix in ["position", "sfen"] {
            if words.first().is_some_and(|word| word.eq_ignore_ascii_case(prefix)) {
                words = &words[1..];
            }
        }
        let expected =
            "an SFEN is a board, `b` or `w`, and the hands or `-`, as in `1sgk/4/4/KGS1 b -`";
        let is_turn = |word: &str| ["b", "w", "B", "W"].contains(&word);
        let turn_at = (1..words.len())
            .find(|&index| is_turn(words[index]) && !words[index - 1].ends_with(['/', '|']));
        let Some((board, [turn, hands, rest @ ..])) = turn_at.map(|index| words.split_at(index))
        else {
            return Err(InputError::new(expected).at(text, 0..text.len()));
        };
        let numbered =
            rest.first().is_some_and(|word| word.bytes().all(|digit| digit.is_ascii_digit()));
        if let Some(extra) = rest.get(usize::from(numbered)) {
            return Err(InputError::new(format!(
                "expected a move number or `moves`, not `{extra}`"
            ))
            .at_part(text, extra));
        }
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
        Ok(Self {
            text,
            rows,
            turn: if turn.eq_ignore_ascii_case("b") { Side::Sente } else { Side::Gote },
            hands: if *hands == "-" { Vec::new() } else { read_hands(text, hands)? },
        })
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
        let position = self.setup(rules)?;
        position.validate(rules)?;
        Ok(position)
    }

    /// As [`position`](Self::position), but one side may have no king.
    fn mating_problem(&self, rules: &Rules) -> Result<Position, InputError> {
        let mut position = self.setup(rules)?;
        position.kingless =
            [self.turn, !self.turn].into_iter().find(|&side| position.king(side) == 0);
        position.validate(rules)?;
        Ok(position)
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
        let kind = rules.kind_of(token.letter).ok_or_else(|| {
            let letters: String = rules.kinds.iter().map(|kind| kind.letter).collect();
            fault(format!("`{}` is no piece of this variant, which has {letters}", token.letter))
        })?;
        let promoted = token.written.starts_with('+');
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

impl Position {
    /// Reads an SFEN or `startpos`, which may go on with `moves ...`.
    pub fn parse(rules: &Rules, typed: &str) -> Result<Self, InputError> {
        Self::read(rules, typed, |fields| fields.position(rules))
    }

    /// As [`parse`](Self::parse), but one side may have no king.
    pub fn parse_mating_problem(rules: &Rules, typed: &str) -> Result<Self, InputError> {
        Self::read(rules, typed, |fields| fields.mating_problem(rules))
    }

    fn read(
        rules: &Rules,
        typed: &str,
        set_up: impl FnOnce(&Fields<'_>) -> Result<Self, InputError>,
    ) -> Result<Self, InputError> {
        let text = to_narrow(typed);
        let words = words(&text);
        let moves_at = words.iter().position(|word| word.eq_ignore_ascii_case("moves"));
        let (head, moves) = words.split_at(moves_at.unwrap_or(words.len()));
        let mut position = match head.join(" ").to_lowercase().as_str() {
            "startpos" | "position startpos" => rules.start,
            _ => set_up(&Fields::from_words(&text, head)?)?,
        };
        for word in moves.iter().skip(1) {
            let moves = position.moves(rules);
            let named =
                moves.iter().find(|(played, _)| played.usi(rules).eq_ignore_ascii_case(word));
            let Some(&(_, next)) = named else {
                let message = format!("`{word}` is not a legal move in {}", position.sfen(rules));
                return Err(InputError::new(message).at_part(&text, word));
            };
            position = next;
        }
        Ok(position)
    }

    /// The position as SFEN, with move number 1.
    pub fn sfen(&self, rules: &Rules) -> String {
        self.sfen_with_hands_in(&rules.hand_order(), rules)
    }

    /// The start as a table or checkpoint states it. Their format has the hands in alphabetical order.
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
