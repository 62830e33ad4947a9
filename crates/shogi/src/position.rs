use hissho_retrograde::Outcome;
use hissho_text::{InputError, counted};

use crate::board::{Bitboard, KING, MAX_SQUARES, Piece, Side, Square, bit, squares};
use crate::rules::{MAX_KINDS, Rules};

/// Pieces, hands and the player to move. Its meaning depends on the [`Rules`] it was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: [Option<Piece>; MAX_SQUARES],
    owned: [Bitboard; 2],
    kings: Bitboard,
    pub(crate) hands: [[u8; MAX_KINDS]; 2],
    pub(crate) turn: Side,
}

impl Position {
    /// No pieces yet.
    pub(crate) fn empty(turn: Side) -> Self {
        Self {
            board: [None; MAX_SQUARES],
            owned: [0; 2],
            kings: 0,
            hands: [[0; MAX_KINDS]; 2],
            turn,
        }
    }

    /// Puts a piece on an empty square.
    #[inline]
    pub(crate) fn put(&mut self, square: Square, piece: Piece) {
        self.board[usize::from(square)] = Some(piece);
        self.owned[piece.side as usize] |= bit(square);
        self.kings |= Bitboard::from(piece.kind == KING) << square;
    }

    /// Adds a piece to a hand.
    #[inline]
    pub(crate) fn give(&mut self, side: Side, kind: u8) {
        self.hands[side as usize][usize::from(kind)] += 1;
    }

    /// The player to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    pub(crate) fn take(&mut self, square: Square) -> Option<Piece> {
        self.owned = self.owned.map(|owned| owned & !bit(square));
        self.kings &= !bit(square);
        self.board[usize::from(square)].take()
    }

    pub(crate) fn at(&self, square: Square) -> Option<Piece> {
        self.board[usize::from(square)]
    }

    pub(crate) fn held(&self, side: Side, kind: u8) -> u8 {
        self.hands[side as usize][usize::from(kind)]
    }

    pub(crate) fn owned(&self, side: Side) -> Bitboard {
        self.owned[side as usize]
    }

    pub(crate) fn occupied(&self) -> Bitboard {
        self.owned[0] | self.owned[1]
    }

    /// The square of `side`'s king as a set, which is empty once the king is captured.
    pub(crate) fn king(&self, side: Side) -> Bitboard {
        self.kings & self.owned(side)
    }

    pub(crate) fn pieces(&self, within: Bitboard) -> impl Iterator<Item = (Square, Piece)> {
        squares(within).filter_map(|square| Some((square, self.at(square)?)))
    }

    pub(crate) fn in_check(&self, rules: &Rules, side: Side) -> bool {
        let attacks = |(from, piece)| rules.reach(piece).attacks(from, self.occupied());
        self.pieces(self.owned(!side)).any(|enemy| attacks(enemy) & self.king(side) != 0)
    }

    /// Whether `piece` on `square` would be a second unpromoted pawn on that file.
    pub(crate) fn doubles_pawn(&self, rules: &Rules, square: Square, piece: Piece) -> bool {
        let same_file = |other: Square| rules.shape.column(other) == rules.shape.column(square);
        let mut others = self.pieces(self.owned(piece.side) & !bit(square));
        !piece.promoted
            && rules.kind(piece.kind).one_to_a_file
            && others.any(|(other, twin)| twin == piece && same_file(other))
    }

    /// The outcome, if a capture of the king or a try has already ended the game.
    pub(crate) fn ending(&self, rules: &Rules) -> Option<Outcome> {
        let at_goal = |side: Side| self.king(side) & rules.goals[side as usize] != 0;
        if self.king(self.turn) == 0 {
            return Some(Outcome::Loss(0));
        }
        // The mover's king went to its goal under attack, and was not captured.
        if at_goal(self.turn) {
            return Some(Outcome::Win(0));
        }
        if at_goal(!self.turn) && !self.in_check(rules, !self.turn) {
            return Some(Outcome::Loss(0));
        }
        None
    }

    /// The outcome of a position that no table stores: the game is over, or a king can be captured.
    pub(crate) fn outcome_outside_table(&self, rules: &Rules) -> Option<Outcome> {
        if let Some(outcome) = self.ending(rules) {
            return Some(outcome);
        }
        let takes_king = rules.win_by_capture && self.in_check(rules, !self.turn);
        takes_king.then_some(Outcome::Win(1))
    }

    fn count(&self, kind: u8) -> usize {
        let on_board = self.pieces(self.occupied()).filter(|(_, piece)| piece.kind == kind).count();
        on_board
            + usize::from(self.held(Side::Sente, kind))
            + usize::from(self.held(Side::Gote, kind))
    }

    /// Names everything that makes this no legal position.
    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), InputError> {
        let mut faults = Vec::new();
        for side in Side::BOTH {
            let king = &rules.kind(KING).name;
            if self.king(side).count_ones() != 1 || self.held(side, KING) > 0 {
                faults.push(format!("{side:?} must have exactly one {king}, on the board"));
            }
            if !rules.drops && self.hands[side as usize] != [0; MAX_KINDS] {
                faults.push(format!("{side:?} has pieces in hand, but this variant has no drops"));
            }
        }
        faults.extend(self.miscounts(rules, |present, stated| present > stated));
        for (square, piece) in self.pieces(self.occupied()) {
            let what =
                format!("the {} on {}", rules.kind(piece.kind).name, rules.square_name(square));
            if rules.reach(piece).allowed & bit(square) == 0 {
                faults.push(format!("{what} could never move"));
            }
            if self.doubles_pawn(rules, square, piece) {
                faults.push(format!("{what} shares its file with another"));
            }
        }
        if !rules.win_by_capture && self.in_check(rules, !self.turn) {
            faults.push(format!("{:?} is in check, but it is {:?}'s turn", !self.turn, self.turn));
        }
        refuse(faults)
    }

    /// Fails if a piece is missing. With drops none ever leaves the game, so no table has such
    /// a position.
    pub fn require_all_pieces(&self, rules: &Rules) -> Result<(), InputError> {
        refuse(self.miscounts(rules, |present, stated| rules.drops && present < stated))
    }

    fn miscounts(&self, rules: &Rules, is_wrong: impl Fn(usize, usize) -> bool) -> Vec<String> {
        let fault = |kind: u8| {
            let (present, entry) = (self.count(kind), rules.kind(kind));
            let pieces = counted(present, &entry.name, &format!("{}s", entry.name));
            is_wrong(present, entry.count.into())
                .then(|| format!("it has {pieces}, but the variant has {}", entry.count))
        };
        rules.capturable_kinds().filter_map(fault).collect()
    }
}

fn refuse(faults: Vec<String>) -> Result<(), InputError> {
    if faults.is_empty() {
        return Ok(());
    }
    Err(InputError::new(format!("illegal position: {}", faults.join("; "))))
}
