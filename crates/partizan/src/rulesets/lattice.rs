//! Go on Lattice: walk any token along edges of your colour. The two versions differ in what
//! dotted edges do.

use hissho_values::Player::{self, Left, Right};

use crate::board::Move;
use crate::board_game::BoardGame;
use crate::cells::Cells;
use crate::diagram::{Look, Symbol};
use crate::evaluator::{Sign, Visit};
use crate::grid::{Direction, Grid};
use crate::ruleset::About;
use crate::symmetry::Symmetry;

use super::walk;

/// A dotted edge is open to both players, but only as the first edge of a move.
pub(crate) type Original = Lattice<false>;

/// Nobody crosses a dotted edge; it takes the opponent's colour when a token stops beside it.
pub(crate) type Corrected = Lattice<true>;

pub(crate) struct Lattice<const CORRECTED: bool>;

/// The planes are the blue edges, the red ones, the free vertices and the tokens.
/// A dotted edge is both blue and red.
impl<const CORRECTED: bool> BoardGame<4> for Lattice<CORRECTED> {
    const ABOUT: About = if CORRECTED {
        About {
            name: "lattice",
            title: "Go on Lattice",
            help: "Walk any token straight along edges of your colour. Dotted edges where it \
                   stops take the opponent’s colour. Left’s edges are solid and Right’s are \
                   double.",
            example: "+D+R+L+|L.L.L.L|+RoL+L+|R.R.D.L|+D+L+R+",
        }
    } else {
        About {
            name: "lattice-original",
            title: "Go on Lattice, as published",
            help: "Walk any token straight along edges of your colour. A dotted edge is open to \
                   both, as the first edge of a move only. Left’s edges are solid and Right’s are \
                   double.",
            example: "+D+R+L+|L.L.L.L|+RoL+L+|R.R.D.L|+D+L+R+",
        }
    };
    const SYMBOLS: &'static [Symbol] = &[
        Symbol::new("LB", Look::Edge(Some(Left))).in_planes(0b0001),
        Symbol::new("R", Look::Edge(Some(Right))).in_planes(0b0010),
        Symbol::new("D", Look::Edge(None)).in_planes(0b0011),
        Symbol::new("+", Look::Vertex).in_planes(0b0100),
        Symbol::new("o", Look::Token).in_planes(0b1000),
        Symbol::new(".", Look::Gap),
    ];
    const DOUBLED: bool = true;
    const IS_UNIVERSAL: bool = true;
    const SYMMETRY: Symmetry = Symmetry::Square(Sign::Plus);
    const PLAYER_PLANES: Option<[usize; 2]> = Some([0, 1]);
    const SMALL: u32 = 16;

    fn moves<B: Cells>(
        grid: &Grid<B>,
        planes: &[B; 4],
        player: Player,
        mut visit: impl FnMut(Move, [B; 4]) -> Visit,
    ) -> Visit {
        let [blue, red, free, tokens] = planes;
        let own = player as usize;
        let dotted = blue.and(red);
        let may_cross = |edge, _, is_first: bool| {
            planes[own].has(edge) && (!dotted.has(edge) || (is_first && !CORRECTED))
        };
        walk::walks(grid, [free, tokens], may_cross, |played, free, tokens| {
            let mut next = [blue.clone(), red.clone(), free, tokens];
            if CORRECTED {
                for direction in Direction::STRAIGHT {
                    if let Some(edge) = grid.step(played.to, direction)
                        && dotted.has(edge)
                    {
                        // Without the mover's colour, the edge has only the opponent's.
                        next[own].toggle(edge);
                    }
                }
            }
            visit(played, next)
        })
    }

    fn regions<B: Cells>(
        grid: &Grid<B>,
        [blue, red, free, tokens]: &[B; 4],
        visit: impl FnMut(B) -> Visit,
    ) -> Visit {
        walk::regions(grid, [free, tokens], &blue.or(red), visit)
    }
}
