//! The legal move that a word names, in USI's coordinates or in those of chess.

use crate::board::{Square, bit};
use crate::moves::{Move, Promotion};
use crate::position::Position;
use crate::rules::{Rules, Turning};

impl Rules {
    /// The square on a file, counted from the right, and a rank, counted from the top. Both begin at 1.
    pub(crate) fn square_at(&self, file: u8, rank: u8) -> Option<Square> {
        let shape = self.shape;
        let is_on_board = (1..=shape.files).contains(&file) && (1..=shape.ranks).contains(&rank);
        is_on_board.then(|| (rank - 1) * shape.files + (shape.files - file))
    }

    /// USI's `2c`, or Fairy-Stockfish's `b2`, which counts from the bottom left as in chess.
    fn square_named(&self, name: [u8; 2]) -> Option<Square> {
        match name {
            [file @ b'1'..=b'9', rank @ b'a'..=b'i'] => {
                self.square_at(file - b'0', rank - b'a' + 1)
            }
            [file @ b'a'..=b'i', rank @ b'1'..=b'9'] => self.square_at(
                self.shape.files.checked_sub(file - b'a')?,
                self.shape.ranks.checked_sub(rank - b'1')?,
            ),
            _ => None,
        }
    }
}

impl Position {
    /// The legal move that `word` names, with the position after it. Letter case does not matter.
    pub fn move_named(&self, rules: &Rules, word: &str) -> Option<(Move, Self)> {
        let named = self.spelled_move(rules, word.to_ascii_lowercase().as_bytes())?;
        Some((named, self.after_legal(rules, named)?))
    }

    /// The position after `played`, if that is legal.
    pub(crate) fn after_legal(&self, rules: &Rules, played: Move) -> Option<Self> {
        let mut found = None;
        self.each_move(rules, |legal, next| {
            if legal == played {
                found = Some(*next);
            }
        });
        found
    }

    /// The move from one square to another that turns the piece over, or does not.
    pub(crate) fn step(&self, from: Square, to: Square, turns_over: bool) -> Option<Move> {
        let piece = self.at(from)?;
        let promotion = if turns_over { Promotion::turning(piece) } else { Promotion::Unchanged };
        Some(Move::Step { from, to, promotion })
    }

    /// Whether the rules leave the piece on `from` no choice but to turn over on its way to `to`.
    pub(crate) fn must_turn_over(&self, rules: &Rules, from: Square, to: Square) -> bool {
        let Some(piece) = self.at(from) else { return false };
        let choices = rules.turning_choices(piece, from, self.owned(!self.turn));
        choices.plain & bit(to) == 0
    }

    fn spelled_move(&self, rules: &Rules, word: &[u8]) -> Option<Move> {
        match *word {
            [ref sign @ .., letter, b'*' | b'@', file, rank] if matches!(sign, [] | [b'+']) => {
                let face = rules.face_of(char::from(letter))?;
                let to = rules.square_named([file, rank])?;
                let promoted = face.promoted || !sign.is_empty();
                Some(Move::Drop { kind: face.kind, to, promoted })
            }
            [from_file, from_rank, to_file, to_rank, ref sign @ ..] => {
                let from = rules.square_named([from_file, from_rank])?;
                let to = rules.square_named([to_file, to_rank])?;
                let turns_over = match sign {
                    // Programs differ on whether they mark a turn that every move or capture makes.
                    [] => rules.turning != Turning::Zone && self.must_turn_over(rules, from, to),
                    [b'+'] => true,
                    [b'-'] if self.at(from)?.promoted => true,
                    _ => return None,
                };
                self.step(from, to, turns_over)
            }
            _ => None,
        }
    }
}
