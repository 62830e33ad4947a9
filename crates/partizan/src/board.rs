//! A position of any game that is played on bit planes.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use hissho_job::{Job, Stop};
use hissho_text::InputError;
use hissho_values::{Player, Store, Value};

use crate::any_position::{AnyPosition, SharedPosition, downcast_all};
use crate::arena::Arena;
use crate::cells::{Cell, Cells};
use crate::diagram::{Alphabet, CellGrid, Diagram, Look};
use crate::grid::Grid;
use crate::tables::Tables;

/// The cells by which a move is named.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// The cell that an amazon burns.
    pub(crate) shot: Option<Cell>,
}

impl Move {
    #[inline]
    pub(crate) fn new(from: Cell, to: Cell) -> Self {
        Self { from, to, shot: None }
    }

    /// A move that touches only one cell.
    #[inline]
    pub(crate) fn at(cell: Cell) -> Self {
        Self::new(cell, cell)
    }
}

/// A `BoardGame` without its type.
pub(crate) trait BoardRules: Sync {
    fn name(&self) -> &'static str;

    fn alphabet(&self) -> Alphabet;

    /// Each move of `player`, with the board after it.
    fn moves(&self, board: &Board, player: Player, job: &Job) -> Result<Vec<(Move, Board)>, Stop>;

    /// `board` with the cells that can never matter in no plane.
    fn live_part(&self, board: &Board, job: &Job) -> Result<Board, Stop>;

    /// The value of each board. There is at least one, and all have the same size.
    fn values(
        &self,
        boards: &[&Board],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop>;

    /// An empty arena for boards of this size.
    fn arena(&self, board: &Board, job: &Job) -> Result<Box<dyn Arena>, Stop>;
}

/// A position of a ruleset that is played on a rectangular board.
#[derive(Clone)]
pub struct Board {
    rules: &'static dyn BoardRules,
    cells: CellGrid,
}

impl Board {
    /// Whether each plane of the board fits in 128 bits.
    pub(crate) fn fits_machine_word(&self) -> bool {
        Grid::<u128>::fits(self.width(), self.height())
    }

    pub(crate) fn read(rules: &'static dyn BoardRules, typed: &str) -> Result<Self, InputError> {
        Ok(Self::new(rules, CellGrid::parse(rules.name(), rules.alphabet(), typed)?))
    }

    pub(crate) fn new(rules: &'static dyn BoardRules, cells: CellGrid) -> Self {
        Self { rules, cells }
    }

    /// Row by row, the index of each cell's symbol.
    pub(crate) fn indices(&self) -> &[u8] {
        self.cells.indices()
    }

    pub(crate) fn ruleset_name(&self) -> &'static str {
        self.rules.name()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.cells.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.height()
    }

    /// Each row from the top, with each cell's letter and look.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = (char, Look)>> {
        self.cells.rows()
    }

    /// `a` to `z`, then `aa` and so on.
    pub fn column_name(column: usize) -> String {
        CellGrid::column_name(column)
    }

    /// The same position with the cells that can never matter blanked, if the game has a blank.
    pub fn without_dead_cells(&self, job: &Job) -> Result<Self, Stop> {
        let has_blank = self.rules.alphabet().symbols.iter().any(|symbol| symbol.planes == 0);
        if has_blank { self.rules.live_part(self, job) } else { Ok(self.clone()) }
    }

    /// Each move of `player` by name, with the position after it.
    pub fn moves(&self, player: Player, job: &Job) -> Result<Vec<(String, Self)>, Stop> {
        let moves = self.rules.moves(self, player, job)?;
        Ok(moves.into_iter().map(|(played, next)| (self.move_name(played), next)).collect())
    }

    /// The value of this position.
    pub fn value(&self, tables: &mut Tables, store: &Store, job: &Job) -> Result<Value, Stop> {
        Ok(self.rules.values(&[self], tables, store, job)?[0])
    }

    /// As in `b2-d2`, or `a1-b1xc1` with a shot, or `c3` for a move on one cell.
    fn move_name(&self, played: Move) -> String {
        if played.from == played.to {
            return self.cell_name(played.from);
        }
        let name = format!("{}-{}", self.cell_name(played.from), self.cell_name(played.to));
        match played.shot {
            Some(shot) => format!("{name}x{}", self.cell_name(shot)),
            None => name,
        }
    }

    pub(crate) fn cell_name(&self, cell: Cell) -> String {
        // On a doubled grid only the vertices have names.
        let spacing = if self.cells.is_doubled() { 2 } else { 1 };
        CellGrid::square_name(cell / self.width() / spacing, cell % self.width() / spacing)
    }

    /// The set of cells in each plane.
    pub(crate) fn planes<B: Cells, const PLANES: usize>(&self) -> [B; PLANES] {
        std::array::from_fn(|plane| self.plane(plane))
    }

    fn plane<B: Cells>(&self, plane: usize) -> B {
        let symbols = self.rules.alphabet().symbols;
        let indices = self.cells.indices();
        B::from_fn(indices.len(), |cell| {
            symbols[usize::from(indices[cell])].planes >> plane & 1 == 1
        })
    }

    /// The board of the same game and size that has these planes.
    pub(crate) fn with_planes<B: Cells>(&self, planes: &[B]) -> Self {
        let alphabet = self.rules.alphabet();
        // Each entry holds first the planes that its cell is in, and then the symbol for those.
        let mut indices = vec![0_u8; self.cells.indices().len()];
        for (plane, set) in planes.iter().enumerate() {
            for cell in set.cells() {
                indices[cell] |= 1 << plane;
            }
        }
        for entry in &mut indices {
            let index = alphabet.symbols.iter().position(|symbol| symbol.planes == *entry);
            *entry = index.expect("every cell has a symbol") as u8;
        }
        Self { rules: self.rules, cells: CellGrid::new(alphabet, self.width(), indices) }
    }
}

impl AnyPosition for Board {
    fn options(&self, player: Player, job: &Job) -> Result<Vec<(String, SharedPosition)>, Stop> {
        let shared = |(name, next): (String, Self)| (name, Arc::new(next) as SharedPosition);
        Ok(self.moves(player, job)?.into_iter().map(shared).collect())
    }

    fn values(
        &self,
        positions: &[&dyn AnyPosition],
        tables: &mut Tables,
        store: &Store,
        job: &Job,
    ) -> Result<Vec<Value>, Stop> {
        if positions.is_empty() {
            return Ok(Vec::new());
        }
        self.rules.values(&downcast_all(positions), tables, store, job)
    }

    fn arena(&self, job: &Job) -> Result<Box<dyn Arena>, Stop> {
        self.rules.arena(self, job)
    }

    fn diagram(&self) -> Diagram {
        Diagram::Cells(self.cells.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.cells.indices().len()
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.ruleset_name() == other.ruleset_name() && self.cells == other.cells
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}

/// The rows from the top, joined by `|`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.fmt(f)
    }
}
