//! Random positions of any ruleset that is written as cells, and random games from them.

use hissho_job::Job;
use hissho_partizan::{Look, Position, Ruleset};
use hissho_values::Player;
use proptest::prelude::*;

/// The random numbers from which a test makes its choices.
pub(crate) fn picks() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0usize..1 << 16, 53)
}

/// Rows of random letters from the legend, with about so many squares or vertices.
pub(crate) fn random_rows(
    ruleset: &'static Ruleset,
    squares_across: usize,
    squares: usize,
    picks: &[usize],
) -> Vec<String> {
    let legend = ruleset.legend();
    let is_doubled = legend.iter().any(|(_, _, only)| only.is_some());
    let cells = |squares: usize| if is_doubled { 2 * squares - 1 } else { squares };
    let mut picks = picks.iter().cycle();
    let mut letter_at = |row: usize, column: usize| {
        let mut letters = Vec::new();
        for &(letter, look, only) in &legend {
            if only.is_none_or(|parity| usize::from(parity) == row % 2 + column % 2) {
                // Play is richer with few tokens and few holes.
                let is_rare = matches!(look, Look::Token | Look::Gap | Look::Filled);
                letters.extend(std::iter::repeat_n(letter, if is_rare { 1 } else { 3 }));
            }
        }
        letters[picks.next().unwrap() % letters.len()]
    };
    let mut rows: Vec<String> = (0..cells(squares / squares_across))
        .map(|row| (0..cells(squares_across)).map(|column| letter_at(row, column)).collect())
        .collect();
    // Not every board is a position of NoGo, but the empty one is.
    for square in 0.. {
        if ruleset.parse(&rows.join("|")).is_ok() {
            break;
        }
        let column = square / rows.len();
        let row = square % rows.len();
        rows[row].replace_range(column..=column, ".");
    }
    rows
}

/// The earliest position of a random game that a slow reference can still handle. The game is
/// offered to `is_within_reach` from its end backwards, so a reference that keeps its results
/// runs out of room only once.
pub(crate) fn largest_follower(
    start: Position,
    picks: &[usize],
    is_within_reach: impl FnMut(&Position) -> bool,
) -> Position {
    let job = Job::with_threads(1);
    let mut game = vec![start];
    for pick in picks.iter().cycle() {
        let position = &game[game.len() - 1];
        let mover = Player::BOTH[pick % 2];
        let mut moves = position.moves(mover, &job).unwrap();
        if moves.is_empty() {
            moves = position.moves(!mover, &job).unwrap();
        }
        if moves.is_empty() {
            break;
        }
        game.push(moves.swap_remove(pick / 2 % moves.len()).1);
    }
    game.into_iter().rev().take_while(is_within_reach).last().expect("the end has no followers")
}
