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
        /// Whether it turns over there.
        promotion: Promotion,
    },
    /// A piece from the hand.
    Drop {
        /// Which piece.
        kind: u8,
        /// Where it goes.
        to: Square,
        /// Whether its promoted face is up.
        promoted: bool,
    },
}

/// What a move on the board does to the piece's face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promotion {
    /// The same face stays up.
    Unchanged,
    /// The promoted face comes up.
    Promotes,
    /// The unpromoted face comes up again.
    Demotes,
}

impl Promotion {
    /// What turning over does to `piece`.
    #[inline]
    pub(crate) fn turning(piece: Piece) -> Self {
        if piece.promoted { Self::Demotes } else { Self::Promotes }
    }

    /// How `piece` stands after the move.
    #[inline]
    pub(crate) fn applied_to(self, piece: Piece) -> Piece {
        if self == Self::Unchanged { piece } else { piece.turned_over() }
    }
}

impl Move {
    /// The square on which the piece ends up.
    pub(crate) fn destination(self) -> Square {
        match self {
            Self::Step { to, .. } | Self::Drop { to, .. } => to,
        }
    }

    /// The drop that leaves `piece` on `to`.
    #[inline]
    pub(crate) fn dropping(piece: Piece, to: Square) -> Self {
        Self::Drop { kind: piece.kind, to, promoted: piece.promoted }
    }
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
                play(Move::Step { from, to, promotion: Promotion::Unchanged });
            }
            for to in squares(targets.turning) {
                play(Move::Step { from, to, promotion: Promotion::turning(piece) });
            }
        }
        for kind in rules.capturable_kinds() {
            for piece in rules.dropped_faces(self.turn, kind) {
                for to in squares(self.drop_targets(rules, piece)) {
                    play(Move::dropping(piece, to));
                }
            }
        }
    }

    pub(crate) fn has_move(&self, rules: &Rules) -> bool {
        if self.ending(rules).is_some() {
            return false;
        }
        for (from, piece) in self.pieces(self.owned(self.turn)) {
            let targets = self.step_targets(rules, from, piece);
            if targets.plain | targets.turning != 0 {
                return true;
            }
        }
        let mut dropped =
            rules.capturable_kinds().flat_map(|kind| rules.dropped_faces(self.turn, kind));
        dropped.any(|piece| self.drop_targets(rules, piece) != 0)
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

    /// The `reached` squares on which `piece` may stand as it is, and those where it may turn over.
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

        let Targets { plain, turning } = rules.turning_choices(piece, from, self.owned(!self.turn));
        let mut targets = Targets { plain: reached & plain & allowed(piece), turning: 0 };
        if reached & turning != 0 {
            targets.turning = reached & turning & allowed(piece.turned_over());
        }
        targets
    }

    /// The legal drops of the mover's `piece`, with that face up, in a game that is not over.
    pub(crate) fn drop_targets(&self, rules: &Rules, piece: Piece) -> Bitboard {
        if self.held(self.turn, piece.kind) == 0 {
            return 0;
        }
        let mut targets = self.squares_allowed(rules, piece, 0) & !self.occupied();
        // A drop cannot uncover the king, so it needs a test only if the king is in check already.
        if !rules.win_by_capture && self.in_check(rules, self.turn) {
            targets = self.keeping_king_safe(rules, 0, targets);
        }
        self.without_drop_mates(rules, piece, targets)
    }

    /// The `targets` on which dropping `piece` gives no mate that the rules forbid.
    pub(crate) fn without_drop_mates(
        &self,
        rules: &Rules,
        piece: Piece,
        mut targets: Bitboard,
    ) -> Bitboard {
        if !piece.promoted && rules.kind(piece.kind).no_drop_mate {
            for to in squares(targets) {
                let checks =
                    rules.reach(piece).attacks(to, self.occupied()) & self.king(!self.turn);
                if checks != 0 && !self.after(rules, Move::dropping(piece, to)).has_move(rules) {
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

    /// The `targets` to which a piece may go without leaving its king attacked. It comes from the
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
            Move::Step { from, to, promotion } => {
                let piece = next.take(from).expect("a move starts on a piece");
                if let Some(captured) = next.take(to)
                    && rules.drops
                    && captured.kind != KING
                {
                    next.give(side, captured.kind);
                }
                next.put(to, promotion.applied_to(piece));
            }
            Move::Drop { kind, to, promoted } => {
                next.hands[side][usize::from(kind)] -= 1;
                next.put(to, Piece { side, kind, promoted });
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
