//! Every legal position of a variant, or one drawn at random.
//!
//! Both start from the two kings, and *complete* them with the other pieces.

use super::piece::{KING, Piece, Player, squares};
use super::position::Position;
use super::rules::Rules;
use crate::refusal::Refusal;

type Visitor<'a> = dyn FnMut(&Position) -> Result<(), Refusal> + 'a;

/// Every way to put the two kings on an empty board.
pub(super) fn king_pairs(rules: &Rules) -> Vec<Position> {
    let king = |square, owner| Piece { square, kind: KING, promoted: false, owner };
    let empty: Position = Position::default();
    let mut pairs = Vec::new();
    for own in squares(empty.empty_squares(rules)) {
        let with_own = empty.with(king(own, Player::Mover));
        for other in squares(with_own.empty_squares(rules)) {
            pairs.push(with_own.with(king(other, Player::Opponent)));
        }
    }
    pairs
}

/// Where mate wins, the player who has just moved cannot be in check.
fn is_legal(position: &Position, rules: &Rules) -> bool {
    rules.capture_wins || !position.is_in_check(rules, Player::Opponent)
}

/// Visits, once each, the legal positions that have these kings.
pub(super) fn each_completion(
    kings: &Position,
    rules: &Rules,
    visit: &mut Visitor<'_>,
) -> Result<(), Refusal> {
    // No piece can come between kings that touch.
    if !is_legal(kings, rules) {
        return Ok(());
    }
    complete(kings, rules, Cursor::first_of(usize::from(KING) + 1), rules.kinds.len(), visit)
}

/// Visits, once each, the legal ways to place the pieces of one kind alone.
pub(super) fn each_layout(
    kind: usize,
    rules: &Rules,
    visit: &mut Visitor<'_>,
) -> Result<(), Refusal> {
    complete(&Position::default(), rules, Cursor::first_of(kind), kind + 1, visit)
}

/// Which piece is to be placed next. Pieces of one kind are placed on rising squares, so that no
/// position comes up twice.
#[derive(Clone, Copy)]
struct Cursor {
    kind: usize,
    /// How many pieces of this kind are on the board already.
    placed: usize,
    lowest_square: u8,
}

impl Cursor {
    fn first_of(kind: usize) -> Self {
        Self { kind, placed: 0, lowest_square: 0 }
    }
}

/// Adds the pieces from `cursor` on, of the kinds before `end`.
fn complete(
    position: &Position,
    rules: &Rules,
    cursor: Cursor,
    end: usize,
    visit: &mut Visitor<'_>,
) -> Result<(), Refusal> {
    let Cursor { kind, placed, lowest_square } = cursor;
    if kind == end {
        return if is_legal(position, rules) { visit(position) } else { Ok(()) };
    }
    let unplaced = rules.kinds[kind].count - placed;

    // Either the unplaced pieces of this kind are in the hands, or without drops out of the game...
    let held = if rules.drops { unplaced as u8 } else { 0 };
    for held_by_mover in 0..=held {
        let mut next = *position;
        next.movers_hand[kind] = held_by_mover;
        next.opponents_hand[kind] = held - held_by_mover;
        complete(&next, rules, Cursor::first_of(kind + 1), end, visit)?;
    }

    // ...or one more of them is on the board.
    if unplaced > 0 {
        for piece in additions(position, rules, kind, lowest_square) {
            let cursor = Cursor { kind, placed: placed + 1, lowest_square: piece.square + 1 };
            complete(&position.with(piece), rules, cursor, end, visit)?;
        }
    }
    Ok(())
}

/// Each piece of `kind` that may be added to the board, from `lowest_square` on.
fn additions(position: &Position, rules: &Rules, kind: usize, lowest_square: u8) -> Vec<Piece> {
    let faces: &[bool] = if rules.kinds[kind].promotes { &[false, true] } else { &[false] };
    let mut additions = Vec::new();
    for square in squares(position.empty_squares(rules)) {
        if square < lowest_square {
            continue;
        }
        for &promoted in faces {
            for owner in [Player::Mover, Player::Opponent] {
                let piece = Piece { square, kind: kind as u8, promoted, owner };
                if position.may_stand(rules, piece, None) {
                    additions.push(piece);
                }
            }
        }
    }
    additions
}

/// Gives each piece in turn any place that is left, on the board or in a hand. `None` if the result
/// is illegal. `random_below(n)` draws a number from 0 to `n - 1`.
pub(super) fn random_completion(
    kings: &Position,
    rules: &Rules,
    mut random_below: impl FnMut(usize) -> usize,
) -> Option<Position> {
    const HANDS: usize = 2;
    let mut position = *kings;
    for kind in usize::from(KING) + 1..rules.kinds.len() {
        for _ in 0..rules.kinds[kind].count {
            let additions = additions(&position, rules, kind, 0);
            match random_below(HANDS + additions.len()) {
                0..HANDS if !rules.drops => {}
                0 => position.movers_hand[kind] += 1,
                1 => position.opponents_hand[kind] += 1,
                choice => position = position.with(additions[choice - HANDS]),
            }
        }
    }
    is_legal(&position, rules).then_some(position)
}
