//! Games played on a grid. A position is a few *planes*, each a set of cells; a cell that is in no
//! plane is as good as off the board. That lets one piece of code shift and turn every game's parts.

use std::marker::PhantomData;

use hissho_values::Player;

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
    const SYMMETRY: Symmetry = Symmetry::None;
    /// Two planes whose exchange gives the players each other's roles.
    const PLAYER_PLANES: Option<[usize; 2]> = None;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; PLANES],
        player: Player,
        visit: impl FnMut(Move, [B; PLANES]),
    );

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

    /// The least of the symmetric forms of a part that starts at the board's corner.
    #[inline]
    fn folded(&self, part: [B; PLANES], bounds: Bounds) -> ([B; PLANES], Sign) {
        let grid = &self.grid;
        let sign = match G::SYMMETRY {
            // Large parts seldom recur turned, and turning them is slow.
            _ if B::WORD_BITS.is_none() => return (part, Sign::Plus),
            Symmetry::None => return Self::or_exchanged(part, Sign::Plus),
            Symmetry::FacingSides => {
                let turned =
                    Self::exchanged(part.each_ref().map(|plane| grid.turned(plane, bounds)));
                return (part, Sign::Plus).min((turned, Sign::Minus));
            }
            Symmetry::Square(sign) => sign,
        };
        let across = Bounds { columns: bounds.rows, rows: bounds.columns, ..bounds };
        let transposed = || {
            self.least_mirror_image(
                part.each_ref().map(|plane| grid.transposed(plane)),
                across,
                sign,
            )
        };
        // Of a part and its transpose, the wider is used where it fits.
        if bounds.rows < bounds.columns || across.columns > grid.width {
            self.least_mirror_image(part, bounds, Sign::Plus)
        } else if bounds.rows > bounds.columns {
            transposed()
        } else {
            transposed().min(self.least_mirror_image(part, bounds, Sign::Plus))
        }
    }

    #[inline]
    fn least_mirror_image(
        &self,
        part: [B; PLANES],
        bounds: Bounds,
        sign: Sign,
    ) -> ([B; PLANES], Sign) {
        let flipped = part.each_ref().map(|plane| self.grid.flipped(plane, bounds.rows));
        let [one, other] = [part, flipped].map(|image| {
            let turned = image.each_ref().map(|plane| self.grid.turned(plane, bounds));
            Self::or_exchanged(image, sign).min(Self::or_exchanged(turned, sign))
        });
        one.min(other)
    }

    #[inline]
    fn exchanged(mut part: [B; PLANES]) -> [B; PLANES] {
        if let Some([left, right]) = G::PLAYER_PLANES {
            part.swap(left, right);
        }
        part
    }

    #[inline]
    fn or_exchanged(part: [B; PLANES], sign: Sign) -> ([B; PLANES], Sign) {
        match G::PLAYER_PLANES {
            Some([left, right]) if part[left] > part[right] => {
                (Self::exchanged(part), if sign == Sign::Plus { Sign::Minus } else { Sign::Plus })
            }
            _ => (part, sign),
        }
    }
}

impl<G: BoardGame<PLANES>, B: Cells, const PLANES: usize> Ruleset for OnGrid<G, B, PLANES> {
    type Position = [B; PLANES];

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
    fn parts(&self, position: Self::Position, mut visit: impl FnMut(Self::Position, Sign)) {
        G::regions(&self.grid, &position, |region| {
            let bounds = self.grid.bounds(&region);
            let (part, sign) = self.folded(
                position.each_ref().map(|plane| plane.and(&region).lowered(bounds.corner)),
                bounds,
            );
            visit(part, sign);
        });
    }

    fn heap_bytes(position: &Self::Position) -> usize {
        position.iter().map(Cells::heap_bytes).sum()
    }
}
