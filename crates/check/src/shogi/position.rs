//! A board and two hands, as the player to move sees them.

use super::piece::{
    Bitboard, KING, MAX_KINDS, MAX_PIECES, MAX_SQUARES, Piece, Player, bit, contains,
};
use super::rules::Rules;
use super::value::Value;

/// How many pieces of each kind a player holds.
pub(super) type Hand = [u8; MAX_KINDS];

/// A position with at most `N` pieces on the board. A table's positions have few, and are quick to copy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position<const N: usize = MAX_PIECES> {
    /// The pieces on the board. No king comes later than second.
    list: [Piece; N],
    /// How much of `list` is in use.
    length: usize,
    occupied: Bitboard,
    pub(super) movers_hand: Hand,
    pub(super) opponents_hand: Hand,
}

impl<const N: usize> Default for Position<N> {
    fn default() -> Self {
        let hand = Hand::default();
        Self {
            list: [Piece::default(); N],
            length: 0,
            occupied: 0,
            movers_hand: hand,
            opponents_hand: hand,
        }
    }
}

impl<const N: usize> Position<N> {
    /// The pieces on the board. If the mover's king was put on first and the opponent's second, they
    /// keep those places.
    pub(super) fn pieces(&self) -> &[Piece] {
        &self.list[..self.length]
    }

    pub(super) fn occupied(&self) -> Bitboard {
        self.occupied
    }

    pub(super) fn empty_squares(&self, rules: &Rules) -> Bitboard {
        let board = Bitboard::MAX >> (MAX_SQUARES - rules.squares);
        board & !self.occupied
    }

    pub(super) fn squares_of(&self, player: Player) -> Bitboard {
        let mut squares = 0;
        for piece in self.pieces() {
            if piece.owner == player {
                squares |= bit(piece.square);
            }
        }
        squares
    }

    /// The attacker of a mating problem may have no king.
    pub(super) fn king_square(&self, player: Player) -> Option<u8> {
        let mut first_two = self.pieces().iter().take(2);
        first_two.find(|piece| piece.kind == KING && piece.owner == player).map(|king| king.square)
    }

    /// This position with one more piece, on an empty square.
    pub(super) fn with(mut self, piece: Piece) -> Self {
        debug_assert!(!contains(self.occupied, piece.square));
        self.list[self.length] = piece;
        self.length += 1;
        self.occupied |= bit(piece.square);
        self
    }

    pub(super) fn is_in_check(&self, rules: &Rules, player: Player) -> bool {
        let mut attacked = 0;
        for &piece in self.pieces() {
            if piece.owner != player {
                attacked |= rules.attacks(piece, self.occupied);
            }
        }
        self.king_square(player).is_some_and(|king| contains(attacked, king))
    }

    /// Whether `piece` may stand on its square, once the square `vacated` is empty. It may not if it
    /// could never move from there, or would be a second pawn on the file, unless the variant says so.
    /// A king may stand anywhere.
    pub(super) fn may_stand(&self, rules: &Rules, piece: Piece, vacated: Option<u8>) -> bool {
        if !rules.stuck_pieces && piece.kind != KING && rules.attacks(piece, 0) == 0 {
            return false;
        }
        if rules.doubled_pawns || !rules.is_pawn(piece) {
            return true;
        }
        for &other in self.pieces() {
            let is_twin = other.kind == piece.kind && other.owner == piece.owner && !other.promoted;
            let stays = Some(other.square) != vacated;
            if is_twin && stays && rules.file(other.square) == rules.file(piece.square) {
                return false;
            }
        }
        true
    }

    /// The value of a position in which a try has ended the game.
    pub(super) fn final_value(&self, rules: &Rules) -> Option<Value> {
        if !rules.try_rule {
            return None;
        }
        // The mover's king went to the far rank under attack, and was not taken.
        if self.king_square(Player::Mover).is_some_and(|king| rules.is_on_top_rank(king)) {
            return Some(Value::Win(0));
        }
        let has_arrived =
            self.king_square(Player::Opponent).is_some_and(|king| rules.is_on_bottom_rank(king));
        if has_arrived && !self.is_in_check(rules, Player::Opponent) {
            return Some(Value::Loss(0));
        }
        None
    }

    /// The value of an ending: a position in which the game is over, or the king can be taken.
    pub(super) fn ending_value(&self, rules: &Rules) -> Option<Value> {
        if let Some(value) = self.final_value(rules) {
            return Some(value);
        }
        if rules.capture_wins && self.is_in_check(rules, Player::Opponent) {
            return Some(Value::Win(1));
        }
        None
    }

    /// The position after the piece at `index` in the list has become `moved`, as the opponent sees
    /// it. The move must not take the king.
    pub(super) fn after_step(&self, rules: &Rules, index: usize, moved: Piece) -> Self {
        debug_assert_ne!(Some(moved.square), self.king_square(Player::Opponent));
        let mut next = *self;
        next.occupied &= !bit(self.list[index].square);
        next.occupied |= bit(moved.square);
        next.list[index] = moved;
        if let Some(captured) = self.index_at(moved.square) {
            next.capture(rules, captured);
        }
        next.turned(rules)
    }

    /// What the opponent sees of these pieces once another piece of the mover's has come to `square`.
    /// `None` if the mover has one of these there.
    pub(super) fn after_arrival(&self, rules: &Rules, square: u8) -> Option<Self> {
        let mut next = *self;
        if let Some(captured) = self.index_at(square) {
            if self.list[captured].owner == Player::Mover {
                return None;
            }
            next.occupied &= !bit(square);
            next.capture(rules, captured);
        }
        Some(next.turned(rules))
    }

    fn index_at(&self, square: u8) -> Option<usize> {
        self.pieces().iter().position(|piece| piece.square == square)
    }

    /// Takes the piece at `index` out of the list, and with drops into the mover's hand.
    fn capture(&mut self, rules: &Rules, index: usize) {
        if rules.drops {
            self.movers_hand[usize::from(self.list[index].kind)] += 1;
        }
        self.length -= 1;
        self.list[index] = self.list[self.length];
    }

    /// The position after a drop, as the opponent sees it.
    pub(super) fn after_drop(&self, rules: &Rules, dropped: Piece) -> Self {
        let mut next = self.with(dropped);
        next.movers_hand[usize::from(dropped.kind)] -= 1;
        next.turned(rules)
    }

    /// The same board from the other side, with the other player to move.
    fn turned(mut self, rules: &Rules) -> Self {
        let last_square = rules.squares as u8 - 1;
        for piece in &mut self.list {
            piece.square = last_square.wrapping_sub(piece.square);
            piece.owner = piece.owner.other();
        }
        if self.length > 1 {
            self.list.swap(0, 1);
        }
        self.occupied = self.occupied.reverse_bits() >> (MAX_SQUARES - rules.squares);
        std::mem::swap(&mut self.movers_hand, &mut self.opponents_hand);
        self
    }

    /// The position for a message. Each empty square is a `1`, which reads as SFEN all the same.
    pub(super) fn sfen(&self, rules: &Rules) -> String {
        let mut cells = vec!["1".to_owned(); rules.squares];
        for piece in self.pieces() {
            let sign = if piece.promoted { "+" } else { "" };
            let letter = rules.letter(piece.kind.into(), piece.owner);
            cells[usize::from(piece.square)] = format!("{sign}{letter}");
        }
        let ranks: Vec<String> = cells.chunks(rules.files).map(|rank| rank.concat()).collect();

        let mut hands = hand_text(rules, &self.movers_hand, Player::Mover);
        hands += &hand_text(rules, &self.opponents_hand, Player::Opponent);
        if hands.is_empty() {
            hands.push('-');
        }
        format!("`{} b {hands}`", ranks.join("/"))
    }
}

/// A letter for each piece, in USI's order and with a variant's own pieces last.
fn hand_text(rules: &Rules, hand: &Hand, owner: Player) -> String {
    let mut letters = Vec::new();
    for (kind, &count) in hand.iter().enumerate() {
        for _ in 0..count {
            letters.push(rules.letter(kind, owner));
        }
    }
    letters.sort_by_key(|letter| "RBGSNLP".find(letter.to_ascii_uppercase()).unwrap_or(usize::MAX));
    letters.into_iter().collect()
}
