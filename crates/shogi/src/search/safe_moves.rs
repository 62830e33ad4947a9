//! The moves that leave the mover's king safe, and which of them give check. Where kings are
//! captured the other moves are legal too, but lose at once. Tests hold this to [`Position::moves`].

use crate::board::{Bitboard, KING, Piece, Square, Targets, bit, squares};
use crate::moves::{Move, Promotion};
use crate::position::Position;
use crate::rules::Rules;

/// A safe move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) played: Move,
    pub(super) gives_check: bool,
    /// The higher, the sooner it is tried.
    pub(super) priority: i32,
    /// What it takes from the budget.
    pub(super) cost: u16,
}

/// The safe moves of a position in which the game goes on and the mover cannot take the king.
pub(super) struct SafeMoves<'a> {
    rules: &'a Rules,
    position: &'a Position,
    /// The squares that the opponent attacks, looking through the mover's king.
    pub(super) attacked: Bitboard,
    /// Includes every square of a piece that is pinned to the mover's king.
    maybe_pinned: Bitboard,
    /// Includes every square on which a piece other than the king ends all checks.
    maybe_evading: Bitboard,
}

impl<'a> SafeMoves<'a> {
    pub(super) fn of(position: &'a Position, rules: &'a Rules) -> Self {
        let king = position.king(position.turn);
        let mut moves =
            Self { rules, position, attacked: 0, maybe_pinned: 0, maybe_evading: Bitboard::MAX };
        for (square, enemy) in position.pieces(position.owned(!position.turn)) {
            let reach = rules.reach(enemy);
            let attacks = reach.attacks(square, position.occupied() & !king);
            moves.attacked |= attacks;
            let mut between = 0;
            if reach.slides() && reach.attacks(square, 0) & king != 0 {
                between = attacks & moves.attacking(king, enemy, position.occupied());
                moves.maybe_pinned |= between;
            }
            if attacks & king != 0 {
                moves.maybe_evading &= bit(square) | between;
            }
        }
        moves
    }

    pub(super) fn is_in_check(&self) -> bool {
        self.attacked & self.position.king(self.position.turn) != 0
    }

    pub(super) fn exist(&self) -> bool {
        let position = self.position;
        let king = position.king(position.turn);
        // The king's moves are the quickest to test.
        let mut pieces =
            position.pieces(king).chain(position.pieces(position.owned(position.turn) & !king));
        let can_step = |(from, piece)| {
            let targets = self.steps(from, piece, Bitboard::MAX);
            targets.plain | targets.turning != 0
        };
        pieces.any(can_step) || self.in_hand().any(|piece| self.drops(piece, Bitboard::MAX) != 0)
    }

    /// A move of the king to its goal, if it has one. Being safe, that ends the game.
    pub(super) fn winning_try(&self) -> Option<Move> {
        let turn = self.position.turn;
        let from = squares(self.position.king(turn)).next()?;
        let free = !self.attacked & !self.position.owned(turn);
        let to =
            squares(self.rules.king_steps(turn, from) & self.rules.goals[turn] & free).next()?;
        Some(Move::Step { from, to, promotion: Promotion::Unchanged })
    }

    /// Fills `list` with the safe moves, or with those of them that give check.
    pub(super) fn list(&self, only_checks: bool, list: &mut Vec<Candidate>) {
        list.clear();
        let position = self.position;
        let enemy_king = position.king(!position.turn);
        let maybe_discovering = self.maybe_discovering();
        let wanted = |checks: Bitboard| if only_checks { checks } else { Bitboard::MAX };
        let mut add = |played: Move, gives_check: bool| {
            if gives_check || !only_checks {
                list.push(Candidate { played, gives_check, priority: 0, cost: 0 });
            }
        };

        for (from, piece) in position.pieces(position.owned(position.turn)) {
            let occupied = position.occupied() & !bit(from);
            let plain_checks = self.attacking(enemy_king, piece, occupied);
            let mut turned_checks = 0;
            if self.rules.turning_choices(piece, from, Bitboard::MAX).turning != 0 {
                turned_checks = self.attacking(enemy_king, piece.turned_over(), occupied);
            }
            let may_discover = maybe_discovering & bit(from) != 0;
            let within =
                if may_discover { Bitboard::MAX } else { wanted(plain_checks | turned_checks) };
            let Targets { plain, turning } = self.steps(from, piece, within);
            for (targets, checks, promotion) in [
                (turning, turned_checks, Promotion::turning(piece)),
                (plain, plain_checks, Promotion::Unchanged),
            ] {
                for to in squares(targets) {
                    let played = Move::Step { from, to, promotion };
                    add(
                        played,
                        checks & bit(to) != 0 || (may_discover && self.gives_check(played)),
                    );
                }
            }
        }
        for piece in self.in_hand() {
            let checks = self.attacking(enemy_king, piece, position.occupied());
            for to in squares(self.drops(piece, wanted(checks))) {
                add(Move::dropping(piece, to), checks & bit(to) != 0);
            }
        }
    }

    fn gives_check(&self, played: Move) -> bool {
        self.position.after(self.rules, played).in_check(self.rules, !self.position.turn)
    }

    /// The squares from which `piece` would attack `king`, a set of one square or none. The other
    /// side's piece has the opposite offsets, so these are the squares that it attacks from there.
    fn attacking(&self, king: Bitboard, piece: Piece, occupied: Bitboard) -> Bitboard {
        let Some(square) = squares(king).next() else { return 0 };
        self.rules.reach(Piece { side: !piece.side, ..piece }).attacks(square, occupied)
    }

    /// Includes every square of a piece that uncovers a check by moving away.
    fn maybe_discovering(&self) -> Bitboard {
        let position = self.position;
        let enemy_king = position.king(!position.turn);
        let mut blockers = 0;
        for (square, piece) in position.pieces(position.owned(position.turn)) {
            let reach = self.rules.reach(piece);
            if reach.slides() && reach.attacks(square, 0) & enemy_king != 0 {
                blockers |= reach.attacks(square, position.occupied())
                    & self.attacking(enemy_king, piece, position.occupied());
            }
        }
        blockers
    }

    /// Each kind that the mover holds, with each face that it may be dropped with.
    fn in_hand(&self) -> impl Iterator<Item = Piece> {
        let side = self.position.turn;
        let held =
            self.rules.capturable_kinds().filter(move |&kind| self.position.held(side, kind) > 0);
        held.flat_map(move |kind| self.rules.dropped_faces(side, kind))
    }

    fn steps(&self, from: Square, piece: Piece, within: Bitboard) -> Targets {
        let position = self.position;
        let attacks = self.rules.reach(piece).attacks(from, position.occupied());
        let mut reached = attacks & within & !position.owned(position.turn);
        if piece.kind == KING {
            return Targets { plain: reached & !self.attacked, turning: 0 };
        }
        if self.is_in_check() || self.maybe_pinned & bit(from) != 0 {
            reached =
                position.keeping_king_safe(self.rules, bit(from), reached & self.maybe_evading);
        }
        if reached == 0 {
            return Targets { plain: 0, turning: 0 };
        }
        position.forms_on_arrival(self.rules, from, piece, reached)
    }

    fn drops(&self, piece: Piece, within: Bitboard) -> Bitboard {
        let position = self.position;
        let mut targets = within & self.maybe_evading & !position.occupied();
        if targets == 0 {
            return 0;
        }
        targets &= position.squares_allowed(self.rules, piece, 0);
        if self.is_in_check() {
            targets = position.keeping_king_safe(self.rules, 0, targets);
        }
        position.without_drop_mates(self.rules, piece, targets)
    }
}
