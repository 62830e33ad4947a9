//! The files of a user's own game, which are checked against the rules that the user brings.
//!
//! - `table`: the value of every position follows from those after its moves.
//! - `proof`: a strategy keeps its score, whatever the other player does.

mod file;
mod proof;
mod table;

pub use self::file::TABLE_TITLE;
pub use self::proof::check as check_proof;
pub use self::table::check as check_table;

/// Why such a file cannot be checked on its own.
pub const NEEDS_RULES: &str = "it is for a game of your own, so its check needs the rules: \
    `hissho own verify RULES.py FILE` with the Python package, or `own::packed::verify` in Rust";

/// The rules as the user wrote them, one position at a time.
pub trait Rules: Sync {
    /// What the files call the game.
    fn name(&self) -> String;

    /// Where play begins.
    fn start(&self) -> u128;

    /// Whether a number has no more bits than a position.
    fn fits(&self, number: u128) -> bool;

    /// The score for the player to move, if the game is over.
    fn ending(&self, position: u128) -> Option<i32>;

    /// Appends the position after each move.
    fn moves(&self, position: u128, moves: &mut Vec<u128>);

    /// Who is to move, unless the players take turns.
    fn player(&self, position: u128) -> Option<u8>;

    /// Appends its image under each symmetry. A table keeps only the least.
    fn images(&self, position: u128, images: &mut Vec<u128>);

    /// The part of a table that has it.
    fn layer(&self, position: u128) -> u32;

    /// The position in a message.
    fn show(&self, position: u128) -> String;

    /// Runs `work`, which makes many calls of the other methods, so that they can share a lock.
    fn in_batch(&self, work: &mut (dyn FnMut() + Send));
}

/// Puts the moves of a position in `moves`. If there are none, it gives the final score: without an ending, a loss.
fn moves_or_score(rules: &dyn Rules, position: u128, moves: &mut Vec<u128>) -> Option<i64> {
    moves.clear();
    if let Some(score) = rules.ending(position) {
        return Some(score.into());
    }
    rules.moves(position, moves);
    moves.is_empty().then_some(-1)
}

/// Whether whoever moves to `next` is to move there too.
fn moves_again(rules: &dyn Rules, mover: Option<u8>, next: u128) -> bool {
    mover.is_some() && mover == rules.player(next)
}
