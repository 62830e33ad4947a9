//! Holding what a user is told of one position to the rules, and to the value that is stored.

use super::moves::Moves;
use super::piece::Player;
use super::position::Position;
use super::rules::Rules;
use super::table::{Table, listed};
use super::value::Value;
use crate::refusal::{Refusal, require};

/// What a position that has passed its check turned out to be.
pub(super) enum Passed {
    Ending,
    Stored(Value),
}

/// Tests that a probe lists the legal `moves`. Its value must be the one that the rules give for an
/// ending, and otherwise the stored one.
pub(super) fn check_probe(
    position: &Position,
    moves: &Moves,
    rules: &Rules,
    table: &dyn Table,
) -> Result<Passed, Refusal> {
    let mut buffer = Default::default();
    let pieces = listed(position, &mut buffer);
    let mut probed_moves = Moves::default();
    let probed_value =
        table.probe(pieces, &position.movers_hand, &position.opponents_hand, &mut probed_moves)?;
    require!(
        probed_moves == *moves,
        "a probe of {} does not list exactly the legal moves",
        position.sfen(rules)
    );

    if let Some(value) = position.ending_value(rules) {
        // A win in 1 outside the table is only as good as the move that takes the king.
        require!(
            value != Value::Win(1)
                || position.king_square(Player::Opponent).is_some_and(|king| moves.reach(king)),
            "in {} the king is attacked, but no legal move takes it",
            position.sfen(rules)
        );
        require!(
            probed_value == value,
            "a probe gives {probed_value:?} for {}, but the rules give {value:?}",
            position.sfen(rules)
        );
        return Ok(Passed::Ending);
    }

    let value = table.stored_value(pieces, &position.movers_hand)?;
    require!(
        probed_value == value,
        "a probe gives {probed_value:?} for {}, but it stores {value:?}",
        position.sfen(rules)
    );
    Ok(Passed::Stored(value))
}
