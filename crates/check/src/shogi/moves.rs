//! The legal moves of a position, and the positions that they lead to.

use super::piece::{Bitboard, KING, MAX_KINDS, MAX_PIECES, Piece, Player, bit, contains, squares};
use super::position::Position;
use super::rules::{FaceAfter, Rules};

/// The moves of one position, as sets of target squares with a bit for each square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves<const N: usize = MAX_PIECES> {
    /// For each piece on the board, in the order of their list: where it may go as it is.
    pub plain: [Bitboard; N],
    /// For each piece on the board: where it may go and turn over.
    pub turning: [Bitboard; N],
    /// For each kind: where it may be dropped unpromoted.
    pub drops: [Bitboard; MAX_KINDS],
    /// For each kind: where it may be dropped promoted.
    pub promoted_drops: [Bitboard; MAX_KINDS],
}

impl<const N: usize> Default for Moves<N> {
    fn default() -> Self {
        Self {
            plain: [0; N],
            turning: [0; N],
            drops: [0; MAX_KINDS],
            promoted_drops: [0; MAX_KINDS],
        }
    }
}

impl<const N: usize> Moves<N> {
    /// The legal moves of `position`. There are none once the game is over.
    pub(super) fn of(position: &Position<N>, rules: &Rules) -> Self {
        let mut moves = Self::default();
        if position.final_value(rules).is_some() {
            return moves;
        }
        let own_squares = position.squares_of(Player::Mover);
        for (index, &piece) in position.pieces().iter().enumerate() {
            if piece.owner != Player::Mover {
                continue;
            }
            for to in squares(rules.attacks(piece, position.occupied()) & !own_squares) {
                let face = rules.face_after(piece, to, contains(position.occupied(), to));
                let turned = piece.turned_over_on(to);
                if face != FaceAfter::Same && is_legal_step(position, rules, piece.square, turned) {
                    moves.turning[index] |= bit(to);
                }
                let plain = Piece { square: to, ..piece };
                if face != FaceAfter::Other && is_legal_step(position, rules, piece.square, plain) {
                    moves.plain[index] |= bit(to);
                }
            }
        }
        for kind in 0..rules.kinds.len() {
            if position.movers_hand[kind] == 0 {
                continue;
            }
            for to in squares(position.empty_squares(rules)) {
                if is_legal_drop(position, rules, dropped_piece(kind, to)) {
                    moves.drops[kind] |= bit(to);
                }
                let promoted = dropped_piece(kind, to).turned_over_on(to);
                if rules.may_drop_promoted(kind) && is_legal_drop(position, rules, promoted) {
                    moves.promoted_drops[kind] |= bit(to);
                }
            }
        }
        moves
    }

    /// Whether some move on the board goes to `square`.
    pub(super) fn reach(&self, square: u8) -> bool {
        self.plain.iter().chain(&self.turning).any(|&targets| contains(targets, square))
    }

    /// Fills `successors` with the position after each move, as the opponent sees it. These must be
    /// the moves of `position`, and none of them may take the king.
    pub(super) fn play(
        &self,
        position: &Position<N>,
        rules: &Rules,
        successors: &mut Vec<Position<N>>,
    ) {
        successors.clear();
        for (index, &piece) in position.pieces().iter().enumerate() {
            for to in squares(self.plain[index]) {
                let moved = Piece { square: to, ..piece };
                successors.push(position.after_step(rules, index, moved));
            }
            for to in squares(self.turning[index]) {
                successors.push(position.after_step(rules, index, piece.turned_over_on(to)));
            }
        }
        for kind in 0..rules.kinds.len() {
            for dropped in self.dropped_pieces(kind) {
                successors.push(position.after_drop(rules, dropped));
            }
        }
    }

    /// Each drop of one kind, as the piece that it leaves on the board.
    pub(super) fn dropped_pieces(&self, kind: usize) -> impl Iterator<Item = Piece> {
        let unpromoted = move |to| dropped_piece(kind, to);
        let promoted = move |to| Piece { promoted: true, ..dropped_piece(kind, to) };
        squares(self.drops[kind])
            .map(unpromoted)
            .chain(squares(self.promoted_drops[kind]).map(promoted))
    }
}

/// An unpromoted piece of the mover's.
pub(super) fn dropped_piece(kind: usize, square: u8) -> Piece {
    Piece { square, kind: kind as u8, promoted: false, owner: Player::Mover }
}

/// Whether the piece on `from` may go to a square that it attacks, and there be `moved`.
pub(super) fn is_legal_step<const N: usize>(
    position: &Position<N>,
    rules: &Rules,
    from: u8,
    moved: Piece,
) -> bool {
    // Taking the king ends the game, so it does not matter how the piece stands afterwards.
    if Some(moved.square) == position.king_square(Player::Opponent) {
        return true;
    }
    if !position.may_stand(rules, moved, Some(from)) {
        return false;
    }
    rules.capture_wins || !exposes_king(position, rules, Some(from), moved)
}

fn is_legal_drop<const N: usize>(position: &Position<N>, rules: &Rules, dropped: Piece) -> bool {
    if !position.may_stand(rules, dropped, None) {
        return false;
    }
    if !rules.capture_wins && exposes_king(position, rules, None, dropped) {
        return false;
    }
    let may_give_mate = rules.pawn_drop_mate || !rules.is_pawn(dropped);
    may_give_mate || !is_mated(&position.after_drop(rules, dropped), rules)
}

fn is_mated<const N: usize>(position: &Position<N>, rules: &Rules) -> bool {
    position.is_in_check(rules, Player::Mover) && Moves::of(position, rules) == Moves::default()
}

/// Whether the mover's king is attacked once `moved` has come from the square `from`, or from the hand.
fn exposes_king<const N: usize>(
    position: &Position<N>,
    rules: &Rules,
    from: Option<u8>,
    moved: Piece,
) -> bool {
    let king =
        if moved.kind == KING { Some(moved.square) } else { position.king_square(Player::Mover) };
    let mut occupied = position.occupied() | bit(moved.square);
    if let Some(from) = from {
        occupied &= !bit(from);
    }
    let mut attacked = 0;
    for &piece in position.pieces() {
        let is_captured = piece.square == moved.square;
        if piece.owner == Player::Opponent && !is_captured {
            attacked |= rules.attacks(piece, occupied);
        }
    }
    king.is_some_and(|king| contains(attacked, king))
}
