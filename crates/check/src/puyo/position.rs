//! A board with the pairs to come, up to renamings and mirror images.

use super::board::Board;
use super::renaming::rename;
use super::rules::Pair;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Position {
    pub(super) board: Board,
    /// The pairs that are known and not yet placed. Of a periodic input, those of one period.
    pub(super) queue: Vec<Pair>,
}

impl Position {
    /// The one position that stands for all of this one's renamings and mirror images.
    pub(super) fn canonical(self) -> Self {
        let mut mirrored = self.clone();
        mirrored.board.columns.reverse();
        self.renamed().min(mirrored.renamed())
    }

    fn renamed(mut self) -> Self {
        rename(self.board.columns.iter_mut().flatten(), &mut self.queue);
        self
    }
}
