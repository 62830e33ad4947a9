//! Positions as SFEN and moves in USI notation, in the one form that a proof has them.

use super::moves::Moves;
use super::piece::{KING, MAX_SQUARES, Piece, Player, contains};
use super::position::Position;
use super::rules::Rules;

/// A position that may have a piece on every square.
pub(super) type AnyPosition = Position<MAX_SQUARES>;

/// A position, with what is needed to read the names of its squares.
pub(super) struct Written {
    pub(super) position: AnyPosition,
    /// The second player is to move, and so sees the board turned round.
    is_turned: bool,
}

impl Written {
    /// Reads the three words of an SFEN. Gives `None` unless the position is legal, but for a missing king.
    pub(super) fn parse(rules: &Rules, [board, turn, hands]: [&str; 3]) -> Option<Self> {
        let is_turned = match turn {
            "b" => false,
            "w" => true,
            _ => return None,
        };
        let mut written = Self { position: Position::default(), is_turned };
        let mut pieces = written.read_board(rules, board)?;
        pieces.sort_by_key(|piece| piece.kind != KING);
        for piece in pieces {
            written.position = written.position.with(piece);
        }
        if hands != "-" {
            written.read_hands(rules, hands)?;
        }
        is_legal(&written.position, rules).then_some(written)
    }

    /// The position after the move with this name, if that is legal. It must not be able to take the king.
    pub(super) fn after(&self, rules: &Rules, usi: &str) -> Option<AnyPosition> {
        let position = &self.position;
        let moves = Moves::of(position, rules);
        if let [letter, b'*', file, rank] = *usi.strip_prefix('+').unwrap_or(usi).as_bytes() {
            let kind = rules.kind_of(letter.into())?;
            let square = self.square(rules, file, rank)?;
            let dropped =
                Piece { square, kind, promoted: usi.starts_with('+'), owner: Player::Mover };
            let is_legal = moves.dropped_pieces(kind.into()).any(|legal| legal == dropped);
            return is_legal.then(|| position.after_drop(rules, dropped));
        }
        let [from_file, from_rank, file, rank, ref sign @ ..] = *usi.as_bytes() else {
            return None;
        };
        let from = self.square(rules, from_file, from_rank)?;
        let square = self.square(rules, file, rank)?;
        let index = position.pieces().iter().position(|piece| piece.square == from)?;
        let piece = position.pieces()[index];
        let (targets, moved) = match (sign, piece.promoted) {
            (b"", _) => (moves.plain[index], Piece { square, ..piece }),
            (b"+", false) | (b"-", true) => (moves.turning[index], piece.turned_over_on(square)),
            _ => return None,
        };
        contains(targets, square).then(|| position.after_step(rules, index, moved))
    }

    fn read_board(&self, rules: &Rules, board: &str) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        let mut next = 0;
        for (rank, text) in (1..).zip(board.split('/')) {
            for token in text.split_inclusive(|symbol| symbol != '+') {
                if let Ok(empty @ 1..) = token.parse::<usize>()
                    && token.len() == 1
                {
                    next += empty;
                    continue;
                }
                let letter: char = token.strip_prefix('+').unwrap_or(token).parse().ok()?;
                pieces.push(Piece {
                    square: self.as_mover_sees(rules, next)?,
                    kind: rules.kind_of(letter)?,
                    promoted: token.starts_with('+'),
                    owner: self.owner(letter),
                });
                next += 1;
            }
            if next != rank * rules.files {
                return None;
            }
        }
        (next == rules.squares).then_some(pieces)
    }

    fn read_hands(&mut self, rules: &Rules, hands: &str) -> Option<()> {
        for entry in hands.split_inclusive(|symbol: char| !symbol.is_ascii_digit()) {
            let mut symbols = entry.chars();
            let letter = symbols.next_back()?;
            let count =
                if symbols.as_str().is_empty() { 1 } else { symbols.as_str().parse().ok()? };
            let kind = rules.kind_of(letter).filter(|&kind| kind != KING && rules.drops)?;
            let hand = match self.owner(letter) {
                Player::Mover => &mut self.position.movers_hand,
                Player::Opponent => &mut self.position.opponents_hand,
            };
            hand[usize::from(kind)] = hand[usize::from(kind)].checked_add(count)?;
        }
        Some(())
    }

    /// Capital letters are the first player's.
    fn owner(&self, letter: char) -> Player {
        if letter.is_ascii_uppercase() == self.is_turned { Player::Opponent } else { Player::Mover }
    }

    /// Files count from 1 on the right, and ranks from `a` at the top.
    fn square(&self, rules: &Rules, file: u8, rank: u8) -> Option<u8> {
        let from_right = usize::from(file.checked_sub(b'1')?);
        let column = (rules.files - 1).checked_sub(from_right)?;
        let row = usize::from(rank.checked_sub(b'a')?);
        self.as_mover_sees(rules, row * rules.files + column)
    }

    fn as_mover_sees(&self, rules: &Rules, square: usize) -> Option<u8> {
        let turned = (rules.squares - 1).checked_sub(square)?;
        Some(if self.is_turned { turned } else { square } as u8)
    }
}

fn is_legal(position: &AnyPosition, rules: &Rules) -> bool {
    let pieces = position.pieces();
    for player in [Player::Mover, Player::Opponent] {
        if pieces.iter().filter(|piece| piece.kind == KING && piece.owner == player).count() > 1 {
            return false;
        }
    }
    for (index, kind) in rules.kinds.iter().enumerate() {
        let on_board = pieces.iter().filter(|piece| usize::from(piece.kind) == index).count();
        let held =
            usize::from(position.movers_hand[index]) + usize::from(position.opponents_hand[index]);
        if on_board + held > kind.count {
            return false;
        }
    }
    for &piece in pieces {
        let has_face = !piece.promoted || rules.kinds[usize::from(piece.kind)].promotes;
        if !has_face || !position.may_stand(rules, piece, Some(piece.square)) {
            return false;
        }
    }
    rules.capture_wins || !position.is_in_check(rules, Player::Opponent)
}
