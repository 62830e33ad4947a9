//! What the solver asks of a game, and how it cuts the game's groups into blocks.

use std::ops::Range;

use hissho_job::{Job, Stop};

use crate::Lanes;

/// Groups in a block: the unit of parallel work and of compression. Part of the table format.
pub(crate) const BLOCK_GROUPS: u64 = 4096;

/// The groups of the block `index`, in a game that has `groups`.
pub(crate) fn block_groups(index: usize, groups: u64) -> Range<u64> {
    let first = index as u64 * BLOCK_GROUPS;
    first..groups.min(first + BLOCK_GROUPS)
}

/// A finite two-player game whose positions are numbered by group and lane. Each position is
/// seen by the player to move.
///
/// A list of positions has a pair `(group, lanes)` for each group, in rising order and with at least
/// one lane each. The function `open` gives the positions of a group that are still undecided.
///
/// A position that its mover wins at once may be left out of the numbering. A move to it is then simply
/// no escape.
pub trait Game: Sync {
    /// A set of one group's lanes.
    type Set: Lanes;

    /// The number of groups.
    fn groups(&self) -> u64;

    /// The lanes of `group` that are positions.
    fn positions(&self, group: u64) -> Self::Set;

    /// The list of the positions of `groups`.
    fn list_positions(&self, groups: Range<u64>) -> Vec<(u64, Self::Set)> {
        let all = groups.map(|group| (group, self.positions(group)));
        all.filter(|(_, set)| !set.is_empty()).collect()
    }

    /// The sum of [`count`](Self::count) over a list.
    fn count_all(&self, list: &[(u64, Self::Set)]) -> u64 {
        list.iter().map(|&(group, set)| self.count(group, set)).sum()
    }

    /// How many positions the lanes `set` stand for, where a symmetry folds several into one.
    fn count(&self, _group: u64, set: Self::Set) -> u64 {
        set.count().into()
    }

    /// Whether a legal move can lead to a position that is left out because it is won at once.
    fn omits_wins(&self) -> bool {
        false
    }

    /// The `positions` with a winning move that leaves the numbering.
    fn won_in_one(&self, _group: u64, _positions: Self::Set) -> Self::Set {
        Self::Set::EMPTY
    }

    /// Keeps the `candidates` that have no move at all. Every position is still open.
    fn keep_without_moves(
        &self,
        candidates: &mut Vec<(u64, Self::Set)>,
        open: impl Fn(u64) -> Self::Set,
    ) {
        self.keep_without_escape(candidates, open);
    }

    /// Keeps the `candidates` that have no move to an open position.
    fn keep_without_escape(
        &self,
        candidates: &mut Vec<(u64, Self::Set)>,
        open: impl Fn(u64) -> Self::Set,
    );

    /// Visits the positions with a move to those `decided` to end in `plies`. Lanes that are no
    /// positions may be visited too, and any number at all with no lanes; both are ignored.
    fn predecessors(
        &self,
        decided: &[(u64, Self::Set)],
        plies: u32,
        visit: impl FnMut(u64, Self::Set),
    );

    /// A quicker way to make the moves of very many positions, if the game has one.
    fn sweep(&self, _job: &Job) -> Result<Option<Box<dyn Sweep<Self::Set> + '_>>, Stop> {
        Ok(None)
    }
}

/// The sets past the last group that a [`Sweep`] may read, so that it can always fill its registers.
pub const SWEEP_PADDING: usize = 64;

/// Which candidates a [`Sweep`] gives back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// The candidates that have a move to one of the targets.
    WithMove,
    /// The candidates that have no such move.
    WithoutMove,
}

/// Makes the moves of a long stretch of groups at once. The solver never sweeps the rounds 0 and 1, so
/// a sweep can ignore a rule that forbids some mates, such as shogi's on pawn drops.
pub trait Sweep<S>: Sync {
    /// Lists the `wanted` ones of the `candidates`, which are a set for each group from `first` on.
    /// The `targets` are a set of positions for each group of the game, and [`SWEEP_PADDING`] more.
    fn find(&self, wanted: Wanted, targets: &[S], first: u64, candidates: &[S]) -> Vec<(u64, S)>;
}
