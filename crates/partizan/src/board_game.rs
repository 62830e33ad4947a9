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
use crate::cells::{Cell, Cells};
use crate::diagram::Symbol;
use crate::evaluator::Visit;
use crate::grid::Grid;
use crate::margins::Margins;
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
    /// Some boards have a [`flaw`](Self::flaw).
    const HAS_FLAWS: bool = false;
    /// Both players have the same moves everywhere.
    const IS_IMPARTIAL: bool = false;
    /// It has a rule of its own for [`undominated_moves`](Self::undominated_moves).
    const HAS_DOMINATED_MOVES: bool = false;
    /// It has a rule for [`margins`](Self::margins).
    const HAS_MARGINS: bool = false;
    /// The search for a winner takes the exact value of a part up to this [`size`](Self::size).
    const SMALL: u32 = 8;

    /// Visits each move of `player`, with the planes after it.
    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; PLANES],
        player: Player,
        visit: impl FnMut(Move, [B; PLANES]) -> Visit,
    ) -> Visit;

    /// Visits disjoint sets of cells in which play is independent. Cells that can never matter
    /// may be left out. Misère play relies on this too, so no move may be gained or lost.
    fn regions<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; PLANES],
        visit: impl FnMut(B) -> Visit,
    ) -> Visit;

    /// See [`Rules::mobility`](crate::evaluator::Rules::mobility).
    fn mobility<B: Cells>(_grid: &Grid<B>, _planes: &[B; PLANES], _player: Player) -> Option<u32> {
        None
    }

    /// Like [`moves`](Self::moves), but it may leave out a move that another is as good as, in any
    /// sum under normal play. Proofs do not rely on it.
    #[inline]
    fn undominated_moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; PLANES],
        player: Player,
        visit: impl FnMut(Move, [B; PLANES]) -> Visit,
    ) -> Visit {
        Self::moves(grid, planes, player, visit)
    }

    /// Scores how good each board looks for `mover`, who has just moved to it, and says whether it
    /// has. This only orders the search for a winner, which otherwise goes by mobility. A free move
    /// is worth about [`PROSPECTS_OF_A_MOVE`](crate::arena::PROSPECTS_OF_A_MOVE).
    fn prospects<B: Cells>(
        _grid: &Grid<B>,
        _boards: &[[B; PLANES]],
        _mover: Player,
        _scores: &mut [i32],
    ) -> bool {
        false
    }

    /// Sets what `player` is sure of on each board, by a rule that needs no search. Proofs rely on
    /// it, so the checker must have a rule of its own that is at least as sharp.
    fn margins<B: Cells>(
        _grid: &Grid<B>,
        _boards: &[[B; PLANES]],
        _player: Player,
        _margins: &mut [Margins],
    ) {
        unreachable!("only a game that has margins is asked for them")
    }

    /// How much play a part has in it. By default, its number of cells.
    #[inline]
    fn size<B: Cells>(planes: &[B; PLANES]) -> u32 {
        planes.iter().fold(B::default(), |cells, plane| cells.or(plane)).count()
    }

    /// A cell that makes a board impossible in this game, and what is wrong there.
    fn flaw<B: Cells>(_grid: &Grid<B>, _planes: &[B; PLANES]) -> Option<(Cell, &'static str)> {
        None
    }

    /// Simplifies a position, and returns the integer by which that lowers its value.
    fn take_free_moves<B: Cells>(_grid: &Grid<B>, _planes: &mut [B; PLANES]) -> i64 {
        0
    }

    /// The values of boards by a method of the ruleset's own; `None` leaves them to the general one.
    /// They are one board, or the options of one, and so have one size.
    fn own_values(
        _boards: &[&Board],
        _tables: &mut Tables,
        _store: &Store,
        _job: &Job,
    ) -> Option<Result<Vec<Value>, Stop>> {
        None
    }
}
