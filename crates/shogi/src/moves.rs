//! Moves of one position at a time. The solver uses `index` instead, and is tested against this.

use hissho_job::{Job, Stop};
use rayon::prelude::*;

use crate::board::{Bitboard, KING, Piece, Square, Targets, bit, squares};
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
        self.each_move(rules, |played, next| moves.push((played, *next)));
        moves
    }

    /// As [`moves`](Self::moves), without allocating.
    pub(crate) fn each_move(&self, rules: &Rules, mut visit: impl FnMut(Move, &Self)) {
        if self.ending(rules).is_some() {
            return;
        }
        let mut play = |played: Move| visit(played, &self.after(rules, played));
        for (from, piece) in self.pieces(self.owned(self.turn)) {
            let targets = self.step_targets(rules, from, piece);
            for to in squares(targets.plain) {
                play(Move::Step { from, to, promote: false });
            }
            for to in squares(targets.promoting) {
                play(Move::Step { from, to, promote: true });
            }
        }
        for kind in rules.capturable_kinds() {
            for to in squares(self.drop_targets(rules, kind)) {
                play(Move::Drop { kind, to });
            }
        }
    }

    pub(crate) fn has_move(&self, rules: &Rules) -> bool {
        if self.ending(rules).is_some() {
            return false;
        }
        for (from, piece) in self.pieces(self.owned(self.turn)) {
            let targets = self.step_targets(rules, from, piece);
            if targets.plain | targets.promoting != 0 {
                return true;
            }
        }
        rules.capturable_kinds().any(|kind| self.drop_targets(rules, kind) != 0)
    }

    /// The legal moves of the mover's `piece`, which is on `from`, in a game that is not over.
    pub(crate) fn step_targets(&self, rules: &Rules, from: Square, piece: Piece) -> Targets {
        let mut reached =
            rules.reach(piece).attacks(from, self.occupied()) & !self.owned(self.turn);
        if !rules.win_by_capture {
            reached = self.keeping_king_safe(rules, bit(from), reached);
        }
        self.forms_on_arrival(rules, from, piece, reached)
    }

    /// Those of the squares `reached` on which `piece` may stand as it is, and those where it may promote.
    pub(crate) fn forms_on_arrival(
        &self,
        rules: &Rules,
        from: Square,
        piece: Piece,
        reached: Bitboard,
    ) -> Targets {
        // Taking the king ends the game, so it does not matter how the piece stands afterwards.
        let enemy_king = self.king(!self.turn);
        let allowed = |moved: Piece| self.squares_allowed(rules, moved, bit(from)) | enemy_king;

        let Targets { plain, promoting } = rules.promotion_choices(piece, from);
        let mut targets = Targets { plain: reached & plain & allowed(piece), promoting: 0 };
        if reached & promoting != 0 {
            targets.promoting = reached & promoting & allowed(Piece { promoted: true, ..piece });
        }
        targets
    }

    /// The legal drops of one kind, in a game that is not over.
    pub(crate) fn drop_targets(&self, rules: &Rules, kind: u8) -> Bitboard {
        if self.held(self.turn, kind) == 0 {
            return 0;
        }
        let piece = Piece { side: self.turn, kind, promoted: false };
        let mut targets = self.squares_allowed(rules, piece, 0) & !self.occupied();
        // A drop cannot uncover the king, so it needs a test only if the king is in check already.
        if !rules.win_by_capture && self.in_check(rules, self.turn) {
            targets = self.keeping_king_safe(rules, 0, targets);
        }
        self.without_drop_mates(rules, piece, targets)
    }

    /// Those of `targets` on which dropping `piece` gives no mate that the rules forbid.
    pub(crate) fn without_drop_mates(
        &self,
        rules: &Rules,
        piece: Piece,
        mut targets: Bitboard,
    ) -> Bitboard {
        let kind = piece.kind;
        if rules.kind(kind).no_drop_mate {
            for to in squares(targets) {
                let checks =
                    rules.reach(piece).attacks(to, self.occupied()) & self.king(!self.turn);
                if checks != 0 && !self.after(rules, Move::Drop { kind, to }).has_move(rules) {
                    targets &= !bit(to);
                }
            }
        }
        targets
    }

    /// Where `piece` may stand once the square `vacated` is empty: not where it could never move, and
    /// not on the file of another such pawn.
    pub(crate) fn squares_allowed(
        &self,
        rules: &Rules,
        piece: Piece,
        vacated: Bitboard,
    ) -> Bitboard {
        let mut allowed = rules.reach(piece).allowed;
        if !piece.promoted && rules.kind(piece.kind).one_to_a_file {
            for (square, other) in self.pieces(self.owned(piece.side) & !vacated) {
                if other == piece {
                    allowed &= !rules.shape.file_of(square);
                }
            }
        }
        allowed
    }

    /// Those of `targets` to which a piece may go without leaving its king attacked. It comes from the
    /// square `origin`, which is the empty set for a drop.
    pub(crate) fn keeping_king_safe(
        &self,
        rules: &Rules,
        origin: Bitboard,
        targets: Bitboard,
    ) -> Bitboard {
        let own_king = self.king(self.turn);
        let mut safe = 0;
        for to in squares(targets) {
            let king = if origin == own_king { bit(to) } else { own_king };
            let occupied = (self.occupied() & !origin) | bit(to);
            let mut attacked = 0;
            for (square, enemy) in self.pieces(self.owned(!self.turn) & !bit(to)) {
                attacked |= rules.reach(enemy).attacks(square, occupied);
            }
            if attacked & king == 0 {
                safe |= bit(to);
            }
        }
        safe
    }

    pub(crate) fn after(&self, rules: &Rules, played: Move) -> Self {
        let side = self.turn;
        let mut next = *self;
        match played {
            Move::Step { from, to, promote } => {
                let piece = next.take(from).expect("a move starts on a piece");
                if let Some(captured) = next.take(to)
                    && rules.drops
                    && captured.kind != KING
                {
                    next.give(side, captured.kind);
                }
                next.put(to, Piece { promoted: piece.promoted || promote, ..piece });
            }
            Move::Drop { kind, to } => {
                next.hands[side][usize::from(kind)] -= 1;
                next.put(to, Piece { side, kind, promoted: false });
            }
        }
        next.turn = !side;
        debug_assert!(rules.win_by_capture || !next.in_check(rules, side));
        next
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
    position.each_move(rules, |_, next| leaves += count_serially(rules, next, rest));
    leaves
}
