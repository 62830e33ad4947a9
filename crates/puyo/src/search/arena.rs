//! What a search needs to know of a game.

use std::hash::Hash;

use super::states::{States, Successor};

/// Our side's move, in whatever numbering the arena likes.
pub(crate) type Answer = u16;

/// One side's view of a game. Each thread has a clone.
pub(crate) trait Arena: Clone + Send + Sync {
    /// A state in normal form.
    type Key: Copy + Eq + Hash + Send + Sync;

    /// Whether many states may be explored side by side. Where the first loss among them usually
    /// makes the rest needless, that costs more than the threads gain.
    const IS_PARALLEL: bool;

    /// The number of challenges in every state.
    fn challenges(&self) -> usize;

    /// The state in which the game starts.
    fn opening(&self) -> Self::Key;

    /// States of a higher priority are explored first.
    fn priority(&self, key: &Self::Key) -> usize;

    /// Makes `key` the current state, which the methods below speak of.
    fn enter(&mut self, key: &Self::Key);

    /// The most promising answer that has no successor known to be lost, with its successors, of
    /// which there is at least one.
    fn choose(
        &mut self,
        challenge: usize,
        states: &States<Self::Key>,
    ) -> Option<(Answer, &[Successor<Self::Key>])>;

    /// Visits the successors of an answer that was chosen.
    fn successors(&mut self, challenge: usize, answer: Answer, visit: impl FnMut(Self::Key));

    /// Appends the current state's line of a proof, if it has one.
    fn write_row(&self, answers: &[Answer], text: &mut String);

    /// The memory that the arena has claimed for itself.
    fn bytes(&self) -> u64 {
        0
    }
}
