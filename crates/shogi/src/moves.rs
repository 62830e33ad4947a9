//! Moves of one position at a time. The solver uses `index` instead, and is tested against this.

use std::ops::ControlFlow;

use hissho_job::{Job, Stop};
use rayon::prelude::*;

use crate::board::{KING, Piece, Square, bit, squares};
use crate::position::Position;
use crate::rules::Rules;

/// One player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A move on the board, which may capture.
    Step {
        /// Where the piece stands.
        from: Square,
        /// Where it goes.
        to: Square,
        /// Whether it promotes there.
        promote: bool,
    },
    /// A piece from the hand.
    Drop {
        /// Which piece.
        kind: u8,
        /// Where it goes.
        to: Square,
    },
}

impl Position {
    /// Each legal move with the position after it; none once the game is over.
    pub fn moves(&self, rules: &Rules) -> Vec<(Move, Self)> {
        let mut moves = Vec::new();
        let _ = self.each_move(rules, &mut |played, next| {
            moves.push((played, *next));
            ControlFlow::Continue(())
        });
        moves
    }

    pub(crate) fn has_move(&self, rules: &Rules) -> bool {
        self.each_move(rules, &mut |_, _| ControlFlow::Break(())).is_break()
    }

    pub(crate) fn each_move(
        &self,
        rules: &Rules,
        visit: &mut dyn FnMut(Move, &Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.ending(rules).is_some() {
            return ControlFlow::Continue(());
        }
        let side = self.turn;
        let mut offer = |played: Move| {
            let next = self.after(rules, played);
            if next.may_follow(rules, played) {
                visit(played, &next)
            } else {
                ControlFlow::Continue(())
            }
        };
        for (from, piece) in self.pieces(self.owned(side)) {
            let targets = rules.reach(piece).attacks(from, self.occupied()) & !self.owned(side);
            for (promote, choice) in
                [false, true].into_iter().zip(rules.promotion_choices(piece, from))
            {
                squares(targets & choice)
                    .try_for_each(|to| offer(Move::Step { from, to, promote }))?;
            }
        }
        for kind in rules.capturable_kinds().filter(|&kind| self.held(side, kind) > 0) {
            squares(rules.shape.all() & !self.occupied())
                .try_for_each(|to| offer(Move::Drop { kind, to }))?;
        }
        ControlFlow::Continue(())
    }

    fn after(&self, rules: &Rules, played: Move) -> Self {
        let (mut next, side) = (*self, self.turn);
        match played {
            Move::Step { from, to, promote } => {
                let piece = next.take(from).expect("a move starts on a piece");
                if let Some(captured) =
                    next.take(to).filter(|piece| rules.drops && piece.kind != KING)
                {
                    next.give(side, captured.kind);
                }
                next.put(to, Piece { promoted: piece.promoted || promote, ..piece });
            }
            Move::Drop { kind, to } => {
                next.hands[side as usize][usize::from(kind)] -= 1;
                next.put(to, Piece { side, kind, promoted: false });
            }
        }
        next.turn = !side;
        next
    }

    /// Whether the rules allow `played` to have led here.
    fn may_follow(&self, rules: &Rules, played: Move) -> bool {
        let (Move::Step { to, .. } | Move::Drop { to, .. }) = played;
        let piece = self.at(to).expect("a move ends on its piece");
        let is_banned_mate = || {
            matches!(played, Move::Drop { kind, .. } if rules.kind(kind).no_drop_mate)
                && self.in_check(rules, self.turn)
                && !self.has_move(rules)
        };
        rules.reach(piece).allowed & bit(to) != 0
            && !self.doubles_pawn(rules, to, piece)
            && (rules.win_by_capture || !self.in_check(rules, piece.side))
            && !is_banned_mate()
    }
}

/// The number of move sequences of exactly `depth` plies.
pub fn perft(rules: &Rules, position: &Position, depth: u32, job: &Job) -> Result<u64, Stop> {
    const DEEPEST: u32 = 100;
    if depth > DEEPEST {
        return Err(Stop::Limit("the depth of perft is limited to 100"));
    }
    job.stage("counting", None);
    job.run(|| count_leaves(rules, position, depth, job))
}

fn count_leaves(rules: &Rules, position: &Position, depth: u32, job: &Job) -> Result<u64, Stop> {
    const SERIAL_DEPTH: u32 = 3;
    if depth <= SERIAL_DEPTH {
        let leaves = count_serially(rules, position, depth);
        return job.advance(leaves).map(|()| leaves);
    }
    job.check()?;
    position
        .moves(rules)
        .par_iter()
        .map(|(_, next)| count_leaves(rules, next, depth - 1, job))
        .sum()
}

fn count_serially(rules: &Rules, position: &Position, depth: u32) -> u64 {
    let Some(rest) = depth.checked_sub(1) else { return 1 };
    let mut leaves = 0;
    let _ = position.each_move(rules, &mut |_, next| {
        leaves += count_serially(rules, next, rest);
        ControlFlow::Continue(())
    });
    leaves
}
