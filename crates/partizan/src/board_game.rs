//! Games played on a grid. A position is a few *planes*, each a set of cells; a cell that is in no
//! plane is as good as off the board. That lets one piece of code shift and turn every game's parts.

use hissho_job::{Job, Stop};
use hissho_values::{Player, Store, Value};

use crate::board::{Board, Move};
use crate::cells::Cells;
use crate::diagram::Symbol;
use crate::evaluator::Sign;
use crate::grid::Grid;
use crate::ruleset::About;
use crate::tables::Tables;

/// What turning a board does to its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// Nothing is assumed.
    None,
    /// Mirror images have the same value, and exchanging rows with columns gives it this sign.
    Square(Sign),
    /// A half turn with the players' planes exchanged negates it.
    FacingSides,
}

pub(crate) trait BoardGame<const PLANES: usize>: 'static {
    const ABOUT: About;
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

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; PLANES],
        player: Player,
        visit: impl FnMut(Move, [B; PLANES]),
    );

    /// See [`Rules::mobility`](crate::evaluator::Rules::mobility).
    fn mobility<B: Cells>(grid: &Grid<B>, planes: &[B; PLANES], player: Player) -> u32 {
        let mut count = 0;
        Self::moves(grid, planes, player, |_, _| count += 1);
        count
    }

    /// A faster way for some of the boards that fit no machine word.
    fn large_values(
        _boards: &[&Board],
        _tables: &mut Tables,
        _store: &Store,
        _job: &Job,
    ) -> Option<Result<Vec<Value>, Stop>> {
        None
    }

    /// Simplifies a position, and returns the integer by which that lowers its value.
    fn take_free_moves<B: Cells>(_grid: &Grid<B>, _planes: &mut [B; PLANES]) -> i64 {
        0
    }

    /// Visits disjoint sets of cells in which play is independent. Cells that can never matter
    /// may be left out.
    fn regions<B: Cells>(grid: &Grid<B>, planes: &[B; PLANES], visit: impl FnMut(B));
}
