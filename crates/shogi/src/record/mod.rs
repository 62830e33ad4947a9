//! Game records. A position is a record too: it is where the record's moves end.

mod csa;
mod kif;
mod kif_writer;
mod names;
mod replay;

use hissho_text::InputError;

pub(crate) use self::names::Face;
use crate::board::{BySide, Side};
use crate::moves::Move;
use crate::position::Position;
use crate::rules::Rules;
use crate::sfen;

/// The most bytes of a KIF or CSA record.
const MOST_BYTES: usize = 1 << 20;

/// KIF's word for a resignation.
pub(crate) const RESIGNS: &str = "投了";

/// Which players must have a king in the first position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kings {
    Both,
    /// The attacker of a mating problem needs none.
    AtLeastOne,
}

/// A legal position, and legal moves from it.
#[derive(Clone, Debug)]
pub struct Record {
    start: Position,
    moves: Vec<Move>,
    end: Position,
    /// KIF's word for why there are no more moves.
    pub(crate) ending: Option<&'static str>,
    /// The players' names, as they were written.
    players: BySide<String>,
}

impl Record {
    /// Reads KIF, BOD or CSA; or an SFEN, a FEN or `startpos`, which may go on with `moves ...`; or
    /// moves alone, which are played from the variant's start.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, InputError> {
        Self::read(rules, text, Kings::Both)
    }

    pub(crate) fn read(rules: &Rules, text: &str, kings: Kings) -> Result<Self, InputError> {
        if text.trim().is_empty() {
            return Err(InputError::new("the position or record is empty"));
        }
        let sfen_fault = match sfen::read(rules, text, kings) {
            Ok(record) => return Ok(record),
            Err(fault) => fault,
        };
        let head = &text[..text.floor_char_boundary(MOST_BYTES)];
        let read = if csa::is_csa(head) {
            csa::read
        } else if kif::is_kif(head) {
            kif::read
        } else {
            return Err(sfen_fault);
        };
        if text.len() > MOST_BYTES {
            return Err(InputError::new("a KIF or CSA record is limited to 1 MiB"));
        }
        read(rules, &text.replace("\r\n", "\n").replace('\r', "\n"), kings)
    }

    /// A record that has no moves yet.
    pub fn starting_at(start: Position) -> Self {
        let players = BySide::from_fn(|_| String::new());
        Self { start, moves: Vec::new(), end: start, ending: None, players }
    }

    /// Adds a legal move, which leads to `next`.
    pub fn push(&mut self, played: Move, next: Position) {
        self.moves.push(played);
        self.end = next;
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position after the last move.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// Whether the player to move at the end gave up.
    pub fn is_resigned(&self) -> bool {
        self.ending == Some(RESIGNS)
    }

    fn name_player(&mut self, side: Side, name: &str) {
        name.trim().clone_into(&mut self.players[side]);
    }
}

impl Position {
    /// Reads anything that [`Record::parse`] does, and gives the position after its last move.
    pub fn parse(rules: &Rules, typed: &str) -> Result<Self, InputError> {
        Ok(Record::read(rules, typed, Kings::Both)?.end)
    }

    /// As [`parse`](Self::parse), but one side may have no king.
    pub fn parse_mating_problem(rules: &Rules, typed: &str) -> Result<Self, InputError> {
        Ok(Record::read(rules, typed, Kings::AtLeastOne)?.end)
    }

    /// Whether one side began without a king.
    pub fn is_mating_problem(&self) -> bool {
        self.kingless.is_some()
    }

    /// The same pieces, if they are a legal position.
    pub(crate) fn checked(mut self, rules: &Rules, kings: Kings) -> Result<Self, InputError> {
        if kings == Kings::AtLeastOne {
            self.kingless = [self.turn, !self.turn].into_iter().find(|&side| self.king(side) == 0);
        }
        self.validate(rules)?;
        Ok(self)
    }

    /// Why the move that was `written` cannot be played here.
    pub(crate) fn refusal_of(&self, rules: &Rules, written: &str) -> String {
        let reason = if self.has_move(rules) { "" } else { ", where the game is over" };
        format!("`{written}` is not a legal move in {}{reason}", self.sfen(rules))
    }
}
