//! Go on Lattice: walk any token along edges of your colour. The two versions differ in what
//! dotted edges do.

use hissho_values::Player::{self, Left, Right};

use crate::board_game::{BoardGame, Look, Move, Symbol, Symmetry};
use crate::cells::Cells;
use crate::evaluator::Sign;
use crate::grid::{Direction, Grid};

use super::walk;

/// A dotted edge is open to both players, but only as the first edge of a move.
pub(crate) type Original = Lattice<false>;

/// Nobody crosses a dotted edge; it takes the opponent's colour when a token stops beside it.
pub(crate) type Corrected = Lattice<true>;

pub(crate) struct Lattice<const CORRECTED: bool>;

/// The planes are the blue edges, the red ones, the free vertices and the tokens.
/// A dotted edge is both blue and red.
impl<const CORRECTED: bool> BoardGame<4> for Lattice<CORRECTED> {
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("LB", 0b0001, Look::Edge(Some(Left))),
        Symbol::new("R", 0b0010, Look::Edge(Some(Right))),
        Symbol::new("D", 0b0011, Look::Edge(None)),
        Symbol::new("+", 0b0100, Look::Vertex),
        Symbol::new("o", 0b1000, Look::Token),
        Symbol::new(".", 0, Look::Gap),
    ];
    const DOUBLED: bool = true;
    const IS_UNIVERSAL: bool = true;
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 4],
        player: Player,
        mut visit: impl FnMut(Move, [B; 4]),
    ) {
        let [blue, red, free, tokens] = planes;
        let (own, dotted) = (&planes[player as usize], blue.and(red));
        let may_cross = |edge, _, is_first: bool| {
            own.has(edge) && (!dotted.has(edge) || (is_first && !CORRECTED))
        };
        walk::walks(grid, [free, tokens], may_cross, |played, free, tokens| {
            let mut next = [blue.clone(), red.clone(), free, tokens];
            if CORRECTED {
                let beside = Direction::STRAIGHT
                    .into_iter()
                    .filter_map(|direction| grid.step(played.to, direction));
                beside
                    .filter(|&edge| dotted.has(edge))
                    .for_each(|edge| next[player as usize].toggle(edge));
            }
            visit(played, next);
        });
    }

    fn regions<B: Cells>(grid: &Grid<B>, [blue, red, free, tokens]: &[B; 4], visit: impl FnMut(B)) {
        walk::regions(grid, [free, tokens], &blue.or(red), visit);
    }
}
