//! A ruleset with a position type of its own: a row, a graph or heaps. A ruleset on a rectangular
//! board gets more for less from [`BoardGame`](crate::board_game::BoardGame).

use std::fmt::Display;
use std::hash::Hash;

use hissho_job::Job;
use hissho_text::InputError;
use hissho_values::Player;

use crate::diagram::{Alphabet, Diagram};
use crate::evaluator::{Sign, Visit};
use crate::ruleset::About;
use crate::survey::Sizes;
use crate::table::Key;

/// The position type of a game under normal play in which no position can recur. It prints in a
/// form that [`parse`](Self::parse) reads back.
pub(crate) trait Game: Clone + Eq + Hash + Display + Send + Sync + 'static {
    const ABOUT: About;
    /// The symbols of its cells, if it is drawn as cells.
    const ALPHABET: Alphabet = Alphabet { symbols: &[], is_doubled: false };
    const SIZES: Sizes;

    type Move: Copy;

    fn parse(typed: &str) -> Result<Self, InputError>;

    /// The positions for a census: see [`EachOfSize`](crate::survey::EachOfSize).
    fn each_of_size(size: usize, job: &Job, visit: &mut dyn FnMut(Self) -> Visit) -> Visit;

    fn moves(&self, player: Player) -> impl Iterator<Item = Self::Move>;

    /// The position after one of its moves.
    fn play(&self, played: Self::Move) -> Self;

    /// No two moves of one player may have the same name. Where a name is squares joined by `-`,
    /// the explorer lets the move be made by choosing those squares in turn.
    fn move_name(&self, played: Self::Move) -> String;

    fn diagram(&self) -> Diagram;

    /// Visits positions that, with their signs, add up to this one. Splitting, dropping what is dead
    /// and choosing one of several symmetric forms all save time. Misère play relies on this too,
    /// so no move may be gained or lost.
    fn parts(self, mut visit: impl FnMut(Self, Sign) -> Visit) -> Visit {
        visit(self, Sign::Plus)
    }

    /// Whether the search for a winner should take this part's exact value.
    fn is_small(&self) -> bool;

    /// The memory that it holds beyond its own size.
    fn heap_bytes(&self) -> usize;
}

impl<G: Game> Key for G {
    fn heap_bytes(&self) -> usize {
        Game::heap_bytes(self)
    }
}
