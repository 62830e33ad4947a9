//! Games played on a grid. A position is a few *planes*, each a set of cells; a cell that is in no
//! plane is as good as off the board. That lets one piece of code shift and turn every game's parts.

use std::marker::PhantomData;

use hissho_job::{Job, Stop};
use hissho_values::{Player, Store, Value};

use crate::board::{Board, Tables};
use crate::cells::{Cell, Cells};
use crate::evaluator::{Ruleset, Sign};
use crate::grid::{Bounds, Grid};

/// What a cell shows. Drawing needs nothing else from a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A free square.
    Empty,
    /// A square that is out of play.
    Filled,
    /// A tile that only this player may enter, or both.
    Tile(Option<Player>),
    /// A piece on a free square.
    Stone(Player),
    /// A piece that either player may move.
    Token,
    /// Nothing, on a doubled grid.
    Gap,
    /// A free vertex or room.
    Vertex,
    /// An edge of one player's colour, or a dotted one.
    Edge(Option<Player>),
    /// A door, with the colours seen heading east or south, and heading west or north.
    Door([Player; 2]),
}

/// One way to write a cell.
pub(crate) struct Symbol {
    /// The first is printed. Other letter cases are read too, unless they are symbols of their own.
    pub(crate) letters: &'static str,
    /// A bit for each plane that the cell is in.
    pub(crate) planes: u8,
    pub(crate) look: Look,
}

impl Symbol {
    pub(crate) const fn new(letters: &'static str, planes: u8, look: Look) -> Self {
        Self { letters, planes, look }
    }
}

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
}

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
    const SYMBOLS: &'static [Symbol];
    /// Vertices are on even rows and columns, and edges between them.
    const DOUBLED: bool = false;
    /// Boards are built for any value, and so may be huge.
    const IS_UNIVERSAL: bool = false;
    const SYMMETRY: Symmetry = Symmetry::None;
    /// Two planes whose exchange gives the players each other's roles.
    const PLAYER_PLANES: Option<[usize; 2]> = None;
    /// See [`Ruleset::IS_SEARCHED`].
    const IS_SEARCHED: bool = false;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; PLANES],
        player: Player,
        visit: impl FnMut(Move, [B; PLANES]),
    );

    /// See [`Ruleset::mobility`].
    fn mobility<B: Cells>(grid: &Grid<B>, planes: &[B; PLANES], player: Player) -> u32 {
        let mut count = 0;
        Self::moves(grid, planes, player, |_, _| count += 1);
        count
    }

    /// A faster way for some of the boards that fit no machine word.
    fn large_values(
        _boards: &[Board],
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

pub(crate) struct OnGrid<G, B, const PLANES: usize> {
    pub(crate) grid: Grid<B>,
    game: PhantomData<fn() -> G>,
}

impl<G: BoardGame<PLANES>, B: Cells, const PLANES: usize> OnGrid<G, B, PLANES> {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        Self { grid: Grid::new(width, height), game: PhantomData }
    }

    /// One of the symmetric forms of a part that starts at the board's corner. Only its outline is
    /// turned every way to choose, so a part with a symmetric outline may be stored more than once.
    #[inline(always)]
    fn folded(&self, mut part: [B; PLANES], mut bounds: Bounds) -> ([B; PLANES], Sign) {
        let (grid, mut sign) = (&self.grid, Sign::Plus);
        match G::SYMMETRY {
            // Large parts seldom recur turned, and turning them is slow.
            _ if B::WORD_BITS.is_none() => {}
            Symmetry::None => {}
            Symmetry::FacingSides => {
                let mut turned = part.clone();
                turned.iter_mut().for_each(|plane| *plane = grid.turned(plane, bounds));
                Self::exchange(&mut turned);
                return if turned < part { (turned, Sign::Minus) } else { (part, sign) };
            }
            Symmetry::Square(transposed_sign) => {
                let outline = G::PLAYER_PLANES
                    .map_or(part[0].clone(), |[left, right]| part[left].or(&part[right]));
                let mut least = self.least_mirror_image(&outline, bounds);
                // Of a part and its transpose, the wider is used where it fits.
                if bounds.rows >= bounds.columns && bounds.rows <= grid.width {
                    let across = Bounds { columns: bounds.rows, rows: bounds.columns, ..bounds };
                    let transposed = self.least_mirror_image(&grid.transposed(&outline), across);
                    if bounds.rows > bounds.columns || transposed < least {
                        part.iter_mut().for_each(|plane| *plane = grid.transposed(plane));
                        (least, bounds, sign) = (transposed, across, transposed_sign);
                    }
                }
                let (image, flip, turn) = least;
                if PLANES == 1 {
                    part[0] = image;
                } else {
                    part.iter_mut()
                        .filter(|_| flip)
                        .for_each(|plane| *plane = grid.flipped(plane, bounds.rows));
                    part.iter_mut()
                        .filter(|_| turn)
                        .for_each(|plane| *plane = grid.turned(plane, bounds));
                }
            }
        }
        if G::SYMMETRY != Symmetry::FacingSides
            && G::PLAYER_PLANES.is_some_and(|[left, right]| part[left] > part[right])
        {
            Self::exchange(&mut part);
            sign = if sign == Sign::Plus { Sign::Minus } else { Sign::Plus };
        }
        (part, sign)
    }

    /// The image, whether it is flipped, and whether it is then turned.
    #[inline(always)]
    fn least_mirror_image(&self, set: &B, bounds: Bounds) -> (B, bool, bool) {
        let lesser = |image: B, flip: bool| {
            let turned = self.grid.turned(&image, bounds);
            let turn = turned < image;
            (image.min(turned), flip, turn)
        };
        let (straight, flipped) =
            (lesser(set.clone(), false), lesser(self.grid.flipped(set, bounds.rows), true));
        if flipped.0 < straight.0 { flipped } else { straight }
    }

    #[inline(always)]
    fn exchange(part: &mut [B; PLANES]) {
        if let Some([left, right]) = G::PLAYER_PLANES {
            part.swap(left, right);
        }
    }
}

impl<G: BoardGame<PLANES>, B: Cells, const PLANES: usize> Ruleset for OnGrid<G, B, PLANES> {
    type Position = [B; PLANES];

    // Moves on a large doubled grid are slow enough to be worth avoiding.
    const IS_SEARCHED: bool = G::IS_SEARCHED || (G::DOUBLED && B::WORD_BITS.is_none());

    #[inline]
    fn moves(
        &self,
        position: &Self::Position,
        player: Player,
        mut visit: impl FnMut(Self::Position),
    ) {
        G::moves(&self.grid, position, player, |_, next| visit(next));
    }

    #[inline]
    fn parts(
        &self,
        mut position: Self::Position,
        mut visit: impl FnMut(Self::Position, Sign),
    ) -> i64 {
        let free_moves = G::take_free_moves(&self.grid, &mut position);
        G::regions(&self.grid, &position, |region| {
            let bounds = self.grid.bounds(&region);
            let mut part = position.clone();
            part.iter_mut().for_each(|plane| *plane = plane.and(&region).lowered(bounds.corner));
            let (part, sign) = self.folded(part, bounds);
            visit(part, sign);
        });
        free_moves
    }

    #[inline]
    fn mobility(&self, position: &Self::Position, player: Player) -> u32 {
        G::mobility(&self.grid, position, player)
    }

    fn heap_bytes(position: &Self::Position) -> usize {
        position.iter().map(Cells::heap_bytes).sum()
    }
}
