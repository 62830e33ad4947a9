//! A ruleset on a rectangular board.
//!
//! A position is a few *planes*, each a set of cells. A cell that is in no plane is as good as off
//! the board. That lets one piece of code cut out, shift and turn the parts of every such game.
//! Amazons has three planes:
//!
//! ```text
//! board    Left's    Right's   free
//! x . #    1 0 0     0 0 0     0 1 0
//! . # o    0 0 0     0 0 1     1 0 0
//! ```
//!
//! A ruleset is written once for any type of set, and runs on `u64`, on `u128` or on a vector of
//! words, whichever is the narrowest that the board fits.

use hissho_job::{Job, Stop};
use hissho_values::{Player, Store, Value};

use crate::board::{Board, Move};
use crate::cells::Cells;
use crate::diagram::Symbol;
use crate::evaluator::Visit;
use crate::grid::Grid;
use crate::ruleset::About;
use crate::symmetry::Symmetry;
use crate::tables::Tables;

/// A search for regions that goes round until nothing changes gives up after this many rounds, and
/// leaves the board whole. It cannot be stopped, and on a long row it could take a round a cell.
pub(crate) const MOST_ROUNDS: usize = 256;

pub(crate) trait BoardGame<const PLANES: usize>: 'static {
    const ABOUT: About;
    /// Each kind of cell, with the planes that it is in. No two are in the same planes.
    const SYMBOLS: &'static [Symbol];
    /// Vertices are on even rows and columns, and edges between them.
    const DOUBLED: bool = false;
    /// Boards are built for any value, and so may be huge.
    const IS_UNIVERSAL: bool = false;
    const SYMMETRY: Symmetry = Symmetry::None;
    /// Two planes whose exchange gives the players each other's roles.
    const PLAYER_PLANES: Option<[usize; 2]> = None;
    /// See [`Rules::IS_SEARCHED`](crate::evaluator::Rules::IS_SEARCHED).
    const IS_SEARCHED: bool = false;

    /// Visits each move of `player`, with the planes after it.
    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; PLANES],
        player: Player,
        visit: impl FnMut(Move, [B; PLANES]) -> Visit,
    ) -> Visit;

    /// Visits disjoint sets of cells in which play is independent. Cells that can never matter
    /// may be left out.
    fn regions<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; PLANES],
        visit: impl FnMut(B) -> Visit,
    ) -> Visit;

    /// See [`Rules::mobility`](crate::evaluator::Rules::mobility).
    fn mobility<B: Cells>(_grid: &Grid<B>, _planes: &[B; PLANES], _player: Player) -> Option<u32> {
        None
    }

    /// Simplifies a position, and returns the integer by which that lowers its value.
    fn take_free_moves<B: Cells>(_grid: &Grid<B>, _planes: &mut [B; PLANES]) -> i64 {
        0
    }

    /// The values of boards that fit no machine word, if the ruleset has a faster way for these.
    /// They are one board, or the options of one.
    fn large_values(
        _boards: &[&Board],
        _tables: &mut Tables,
        _store: &Store,
        _job: &Job,
    ) -> Option<Result<Vec<Value>, Stop>> {
        None
    }
}
