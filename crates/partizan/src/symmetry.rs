//! Chooses one of the symmetric forms of a part, so that they share an entry in the table.
//!
//! These three parts of Domineering are stored as one, the last with a minus sign, since turning
//! the board exchanges the players:
//!
//! ```text
//! . . .     . . .     . .
//! . # #     # # .     . #
//!                     . #
//! ```

use crate::cells::Cells;
use crate::evaluator::Sign;
use crate::grid::{Bounds, Grid};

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

/// The least of the four mirror images of a set, and how to get there.
struct MirrorImage<B> {
    cells: B,
    /// Top to bottom.
    is_flipped: bool,
    /// Half round, after the flip.
    is_turned: bool,
}

impl<B: Cells> MirrorImage<B> {
    #[inline(always)]
    fn least(grid: &Grid<B>, set: &B, bounds: Bounds) -> Self {
        let lesser_turn = |cells: B, is_flipped: bool| {
            let turned = grid.turned(&cells, bounds);
            let is_turned = turned < cells;
            Self { cells: cells.min(turned), is_flipped, is_turned }
        };
        let straight = lesser_turn(set.clone(), false);
        let flipped = lesser_turn(grid.flipped(set, bounds.rows), true);
        if flipped.cells < straight.cells { flipped } else { straight }
    }
}

/// Replaces `part`, which starts at the board's corner, by one of its symmetric forms. Its value
/// is that of the new form with the returned sign.
///
/// The game's `symmetry` and `player_planes` are constants, and all that they rule out is
/// compiled away.
#[inline(always)]
pub(crate) fn fold<B: Cells, const PLANES: usize>(
    grid: &Grid<B>,
    part: &mut [B; PLANES],
    bounds: Bounds,
    symmetry: Symmetry,
    player_planes: Option<[usize; 2]>,
) -> Sign {
    // Large parts seldom recur turned, and turning them is slow.
    let sign = match symmetry {
        Symmetry::FacingSides if B::WORD_BITS.is_some() => {
            return fold_facing_sides(grid, part, bounds, player_planes);
        }
        Symmetry::FacingSides => return Sign::Plus,
        Symmetry::Square(transposed_sign) if B::WORD_BITS.is_some() => {
            fold_square(grid, part, bounds, transposed_sign, player_planes)
        }
        Symmetry::Square(_) | Symmetry::None => Sign::Plus,
    };
    match player_planes {
        Some([left, right]) if part[left] > part[right] => {
            part.swap(left, right);
            -sign
        }
        _ => sign,
    }
}

#[inline(always)]
fn fold_facing_sides<B: Cells, const PLANES: usize>(
    grid: &Grid<B>,
    part: &mut [B; PLANES],
    bounds: Bounds,
    player_planes: Option<[usize; 2]>,
) -> Sign {
    let mut negative = part.clone();
    for plane in &mut negative {
        *plane = grid.turned(plane, bounds);
    }
    if let Some([left, right]) = player_planes {
        negative.swap(left, right);
    }
    if negative < *part {
        *part = negative;
        return Sign::Minus;
    }
    Sign::Plus
}

/// Only one set, the part's outline, is turned every way to choose. So a part with a symmetric
/// outline may be stored more than once.
#[inline(always)]
fn fold_square<B: Cells, const PLANES: usize>(
    grid: &Grid<B>,
    part: &mut [B; PLANES],
    mut bounds: Bounds,
    transposed_sign: Sign,
    player_planes: Option<[usize; 2]>,
) -> Sign {
    let outline = match player_planes {
        Some([left, right]) => part[left].or(&part[right]),
        None => part[0].clone(),
    };
    let mut least = MirrorImage::least(grid, &outline, bounds);
    let mut sign = Sign::Plus;

    // Of a part and its transpose, the wider is used where it fits.
    if bounds.rows >= bounds.columns && bounds.rows <= grid.width {
        let transposed_bounds = Bounds { columns: bounds.rows, rows: bounds.columns, ..bounds };
        let transposed =
            MirrorImage::least(grid, &grid.transposed(&outline, bounds), transposed_bounds);
        if bounds.rows > bounds.columns || transposed.cells < least.cells {
            for plane in part.iter_mut() {
                *plane = grid.transposed(plane, bounds);
            }
            least = transposed;
            bounds = transposed_bounds;
            sign = transposed_sign;
        }
    }

    if PLANES == 1 {
        // The outline is the whole part.
        part[0] = least.cells;
        return sign;
    }
    if least.is_flipped {
        for plane in part.iter_mut() {
            *plane = grid.flipped(plane, bounds.rows);
        }
    }
    if least.is_turned {
        for plane in part.iter_mut() {
            *plane = grid.turned(plane, bounds);
        }
    }
    sign
}
