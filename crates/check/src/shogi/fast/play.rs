//! Trying the moves of a row's positions, and keeping the best score of each.
//!
//! A move of the king or of a high piece leads all of a row's positions to one other row. So it is
//! worked out once, and each position then costs two look-ups.

use super::entries::Entry;
use super::layouts::{Layouts, Move};
use super::rows::Row;
use super::score::Score;
use super::source::Source;
use super::successors::Successors;
use crate::shogi::kings::Kings;
use crate::shogi::moves::dropped_piece;
use crate::shogi::piece::{Bitboard, MAX_SQUARES, bit, contains};

/// The moves from the positions of one pair of kings to those of another.
pub(super) struct Play<'a, F> {
    pub(super) source: &'a Source<'a>,
    /// The kings before the move.
    pub(super) kings: Kings,
    pub(super) successors: &'a Successors,
    /// What is made of each move's score, before the greatest is kept.
    pub(super) seen: F,
}

impl<F: Fn(Score) -> Score> Play<'_, F> {
    /// Tries the moves that leave the mover's king on the square `king`.
    pub(super) fn moves(&self, king: u8, row: &Row, entries: &mut [Entry]) {
        if king == self.kings.movers {
            self.other_moves(row, entries);
        } else {
            self.king_step(king, row, entries);
        }
    }

    /// Tries the king's step to the square `to`.
    fn king_step(&self, to: u8, row: &Row, entries: &mut [Entry]) {
        let Some(scores) = self.row_after(row, to, None) else { return };
        let low_after = &self.source.low().after_arrival[usize::from(to)];
        for entry in entries {
            let score = scores[low_after[entry.layout as usize] as usize];
            entry.best = entry.best.max((self.seen)(score));
        }
    }

    /// Tries every move of another piece, drops included.
    fn other_moves(&self, row: &Row, entries: &mut [Entry]) {
        for (digit, kind) in self.source.high().iter().enumerate() {
            for played in &kind.moves[row.layouts[digit] as usize] {
                self.high_move(digit, *played, 0, row, entries);
            }
            if let Some(captures) = &kind.turning_captures {
                for played in &captures[row.layouts[digit] as usize] {
                    self.high_move(digit, *played, bit(played.to), row, entries);
                }
            }
        }
        self.low_moves(row, entries);
    }

    /// Tries one move of the high kind at the place `digit`. `victim` is the square that a turning
    /// capture needs occupied, and is empty for any other move.
    fn high_move(
        &self,
        digit: usize,
        played: Move,
        victim: Bitboard,
        row: &Row,
        entries: &mut [Entry],
    ) {
        if played.path & !victim & row.occupied != 0 {
            return;
        }
        let Some(scores) = self.row_after(row, played.to, Some((digit, played.after))) else {
            return;
        };
        let kind = &self.source.high()[digit];
        let low = self.source.low();
        let low_after = &low.after_arrival[usize::from(played.to)];
        for entry in entries {
            let occupied = row.occupied | low.occupied[entry.layout as usize];
            let score = scores[low_after[entry.layout as usize] as usize];
            let score = self.if_legal(score, kind, played, occupied ^ victim);
            entry.best = entry.best.max((self.seen)(score));
        }
    }

    fn low_moves(&self, row: &Row, entries: &mut [Entry]) {
        let mut rows_after = [self.successors.no_moves(); MAX_SQUARES];
        for (to, scores) in (0..).zip(&mut rows_after[..self.source.rules.squares]) {
            *scores = self.row_after(row, to, None).unwrap_or(scores);
        }
        let low = self.source.low();
        for entry in entries.iter_mut() {
            let occupied = row.occupied | low.occupied[entry.layout as usize];
            let mut best = entry.best;
            for &played in &low.moves[entry.layout as usize] {
                let score = rows_after[usize::from(played.to)][played.after as usize];
                best = best.max((self.seen)(self.if_legal(score, low, played, occupied)));
            }
            entry.best = best;
        }
        let Some(captures) = &low.turning_captures else { return };
        for entry in entries {
            let occupied = row.occupied | low.occupied[entry.layout as usize];
            for &played in &captures[entry.layout as usize] {
                let score = rows_after[usize::from(played.to)][played.after as usize];
                let score = self.if_legal(score, low, played, occupied ^ bit(played.to));
                entry.best = entry.best.max((self.seen)(score));
            }
        }
    }

    /// The scores of the row that is reached when a piece comes to the square `to`. If that piece is a
    /// high one, `moved` has its kind's place and new layout. `None` if a king or another high piece of
    /// the mover's stands there.
    #[inline]
    fn row_after(&self, row: &Row, to: u8, moved: Option<(usize, u32)>) -> Option<&[Score]> {
        if contains(self.kings.squares(), to) {
            return None;
        }
        let high = self.source.high();
        let mut layouts = row.layouts;
        for (digit, (kind, layout)) in high.iter().zip(&mut layouts).enumerate() {
            *layout = match moved {
                Some((moved_digit, after)) if moved_digit == digit => after,
                _ => kind.after_arrival[usize::from(to)][*layout as usize],
            };
            if *layout == kind.blocked() {
                return None;
            }
        }
        Some(self.successors.row(high, &layouts))
    }

    /// The `score` of a move, unless its path is blocked or it is a pawn drop that may not give mate.
    /// For a turning capture, `occupied` has the target flipped, so that the lack of a victim blocks it.
    #[inline]
    fn if_legal(&self, score: Score, kind: &Layouts, played: Move, occupied: Bitboard) -> Score {
        // A win in 1 leaves the opponent no move. That is mate if the pawn gives check.
        if played.may_not_mate && score == Score::WIN_IN_1 {
            let pawn = dropped_piece(kind.kind.into(), played.to);
            if contains(self.source.rules.attacks(pawn, occupied), self.kings.opponents) {
                return Score::NO_MOVE;
            }
        }
        std::hint::select_unpredictable(played.path & occupied == 0, score, Score::NO_MOVE)
    }
}
