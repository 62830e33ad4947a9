//! The order in which one thread tries moves. It affects only the speed.

use std::cmp::Reverse;

use super::safe_moves::Candidate;
use crate::board::{Bitboard, KING, MAX_KINDS, MAX_SQUARES, Piece, Side, Square, bit, squares};
use crate::moves::{Move, Promotion};
use crate::position::Position;
use crate::rules::Rules;

/// A history score stays between this and its negative.
const HISTORY_RANGE: i32 = 1024;
/// Plies that are this far apart share a killer move.
const KILLERS: usize = 64;

// What each feature of a move adds to its priority, as tuned on minishogi.
const FOR_EACH_UNIT_OF_WORTH: i32 = 50;
const FOR_PROMOTING: i32 = 100;
const FOR_CHECKING: i32 = 400;
const FOR_AIMING_NEAR_THE_KING: i32 = 100;
const FOR_A_KILLER: i32 = 200;

pub(super) struct Ordering<'a> {
    rules: &'a Rules,
    /// For each kind and face: a worth that grows with the squares that it attacks.
    worth: [[i32; 2]; MAX_KINDS],
    /// For each ply from the root: the last move that succeeded there.
    killers: [Option<Move>; KILLERS],
    /// For each side, kind, origin (board or hand) and target: how often such a move succeeds.
    history: Vec<i16>,
}

impl<'a> Ordering<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        let mut worth = [[0; 2]; MAX_KINDS];
        for (faces, kind) in worth.iter_mut().zip(&rules.kinds) {
            for (face, reach) in faces.iter_mut().zip(&kind.reach) {
                let attacks = |from| reach[Side::Sente].attacks(from, 0).count_ones() as i32;
                *face = 4 + squares(rules.shape.all()).map(attacks).max().unwrap_or(0).min(12);
            }
        }
        let history = vec![0; 2 * MAX_KINDS * 2 * MAX_SQUARES];
        Self { rules, worth, killers: [None; KILLERS], history }
    }

    /// Puts the most promising moves first. `attacked` is the squares that the opponent attacks.
    pub(super) fn sort(
        &self,
        position: &Position,
        attacked: Bitboard,
        hint: Option<Move>,
        ply: usize,
        moves: &mut [Candidate],
    ) {
        if moves.len() < 2 {
            return;
        }
        let killer = self.killers[ply % KILLERS];
        let mut guarded = 0;
        let mut guarded_twice = 0;
        for (square, piece) in position.pieces(position.owned(position.turn)) {
            let attacks = self.rules.reach(piece).attacks(square, position.occupied());
            guarded_twice |= guarded & attacks;
            guarded |= attacks;
        }
        let enemy_king = squares(position.king(!position.turn)).next();
        let near_king =
            enemy_king.map_or(0, |square| self.rules.king_steps(!position.turn, square));

        for candidate in moves.iter_mut() {
            let played = candidate.played;
            let (piece, to) = arrival(position, played);
            let is_drop = matches!(played, Move::Drop { .. });
            let mut gain = position.at(to).map_or(0, |captured| self.worth(captured));
            if attacked & bit(to) != 0 {
                // A piece that steps to a square is one of those that attacked it.
                let support = if is_drop { guarded } else { guarded_twice };
                let loss = self.worth(piece);
                gain -= if support & bit(to) == 0 { loss } else { loss / 3 };
            }
            let mut priority = FOR_EACH_UNIT_OF_WORTH * gain;
            priority += i32::from(self.history[history_index(position, played)]) / 2;
            if matches!(played, Move::Step { promotion: Promotion::Promotes, .. }) {
                priority += FOR_PROMOTING;
            }
            if candidate.gives_check {
                priority += FOR_CHECKING;
            }
            let aims_at = self.rules.reach(piece).attacks(to, position.occupied());
            if piece.kind != KING && aims_at & near_king != 0 {
                priority += FOR_AIMING_NEAR_THE_KING;
            }
            if Some(played) == killer {
                priority += FOR_A_KILLER;
            }
            if Some(played) == hint {
                priority = i32::MAX;
            }
            candidate.priority = priority;
        }
        moves.sort_unstable_by_key(|candidate| Reverse(candidate.priority));
    }

    /// Notes that `played` succeeded where the moves `tried` before it did not.
    pub(super) fn reward(
        &mut self,
        position: &Position,
        ply: usize,
        played: Move,
        tried: &[Candidate],
    ) {
        const STEP: i32 = 32;
        self.killers[ply % KILLERS] = Some(played);
        self.adjust(history_index(position, played), STEP);
        for candidate in tried {
            self.adjust(history_index(position, candidate.played), -STEP);
        }
    }

    /// The nearer a score is to its bound, the less it moves towards it.
    fn adjust(&mut self, index: usize, step: i32) {
        let score = i32::from(self.history[index]);
        self.history[index] = (score + step - score * step.abs() / HISTORY_RANGE) as i16;
    }

    fn worth(&self, piece: Piece) -> i32 {
        self.worth[usize::from(piece.kind)][usize::from(piece.promoted)]
    }
}

/// The piece that a move leaves on the board, and its square.
fn arrival(position: &Position, played: Move) -> (Piece, Square) {
    match played {
        Move::Step { from, to, promotion } => {
            let piece = position.at(from).expect("a move starts on a piece");
            (promotion.applied_to(piece), to)
        }
        Move::Drop { kind, to, promoted } => (Piece { side: position.turn, kind, promoted }, to),
    }
}

fn history_index(position: &Position, played: Move) -> usize {
    let (piece, to) = arrival(position, played);
    let owned_kind = piece.side as usize * MAX_KINDS + usize::from(piece.kind);
    let is_drop = matches!(played, Move::Drop { .. });
    (owned_kind * 2 + usize::from(is_drop)) * MAX_SQUARES + usize::from(to)
}
