//! What the readers of KIF and CSA share: setting up a board, and playing moves on it.

use hissho_text::{InputError, counted};

use super::Record;
use super::names::{Face, LOSES_BY_FOUL, WINS_BY_FOUL};
use crate::board::{MAX_SQUARES, Piece, Side};
use crate::moves::Move;
use crate::position::Position;
use crate::rules::Rules;

/// A line of a record that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    whole: &'a str,
    number: usize,
    /// Without the spaces around it.
    pub(super) text: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn all(whole: &'a str) -> impl Iterator<Item = Self> {
        let is_padding = |symbol: char| symbol.is_whitespace() || symbol == '\u{feff}';
        let lines = (1..).zip(whole.lines());
        lines
            .map(move |(number, line)| Self { whole, number, text: line.trim_matches(is_padding) })
            .filter(|line| !line.text.is_empty())
    }

    pub(super) fn fault(&self, message: impl std::fmt::Display) -> InputError {
        InputError::new(format!("line {}: {message}", self.number)).at_part(self.whole, self.text)
    }
}

/// A position that is given a rank at a time, from the top.
pub(super) struct Setup {
    pub(super) position: Position,
    /// How many ranks have been given.
    pub(super) ranks: u8,
}

impl Setup {
    pub(super) fn new() -> Self {
        Self { position: Position::empty(Side::Sente), ranks: 0 }
    }

    pub(super) fn add_rank(
        &mut self,
        rules: &Rules,
        cells: &[Option<Piece>],
    ) -> Result<(), String> {
        let shape = rules.shape;
        if cells.len() != shape.files.into() {
            let squares = counted(cells.len(), "square", "squares");
            return Err(format!("the rank has {squares}, but the board is {} wide", shape.files));
        }
        if self.ranks == shape.ranks {
            return Err(format!("the board has only {}", counted(shape.ranks, "rank", "ranks")));
        }
        for (square, cell) in (self.ranks * shape.files..).zip(cells) {
            if let Some(piece) = *cell {
                self.position.put(square, piece);
            }
        }
        self.ranks += 1;
        Ok(())
    }

    pub(super) fn give(&mut self, side: Side, face: Face, count: usize) -> Result<(), String> {
        if usize::from(self.position.held(side, face.kind)) + count > MAX_SQUARES {
            return Err(format!("a hand has at most {MAX_SQUARES} of a piece"));
        }
        for _ in 0..count {
            self.position.give(side, face.kind);
        }
        Ok(())
    }

    /// Fails if some ranks were given, but not all.
    pub(super) fn require_whole_board(&self, rules: &Rules) -> Result<(), InputError> {
        if self.ranks == 0 || self.ranks == rules.shape.ranks {
            return Ok(());
        }
        let ranks = counted(self.ranks, "rank", "ranks");
        let message = format!("the position has {ranks}, but the board has {}", rules.shape.ranks);
        Err(InputError::new(message))
    }
}

/// A record whose moves are being read.
pub(super) struct Replay {
    pub(super) record: Record,
    /// Why the last move is illegal. A game that was lost by that foul is a sound record.
    foul: Option<InputError>,
}

impl Replay {
    pub(super) fn of(record: Record) -> Self {
        Self { record, foul: None }
    }

    /// Fails unless the game can go on with the move on `line`.
    pub(super) fn require_open(&mut self, line: Line<'_>) -> Result<(), InputError> {
        if let Some(foul) = self.foul.take() {
            return Err(foul);
        }
        match self.record.ending {
            Some(_) => Err(line.fault("the record goes on after the end of the game")),
            None => Ok(()),
        }
    }

    /// Plays the move that is `written` on `line`. It is `None` if it fits no piece or square.
    pub(super) fn play(
        &mut self,
        rules: &Rules,
        played: Option<Move>,
        written: &str,
        line: Line<'_>,
    ) {
        let position = self.record.end;
        match played.and_then(|played| Some((played, position.after_legal(rules, played)?))) {
            Some((played, next)) => self.record.push(played, next),
            None => self.foul = Some(line.fault(position.refusal_of(rules, written))),
        }
    }

    pub(super) fn end_with(&mut self, mut ending: &'static str) {
        // The illegal move is left out, so its player is the one to move.
        if [WINS_BY_FOUL, LOSES_BY_FOUL].contains(&ending) && self.foul.take().is_some() {
            ending = LOSES_BY_FOUL;
        }
        self.record.ending.get_or_insert(ending);
    }

    pub(super) fn finish(self) -> Result<Record, InputError> {
        match self.foul {
            Some(foul) => Err(foul),
            None => Ok(self.record),
        }
    }
}
