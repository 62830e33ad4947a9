//! Where a pair can be steered on the real field. Placements are numbered as in
//! [`placements`](crate::game::placements), with the axis as the first colour.

use crate::field::plain::{REAL_HEIGHT, REAL_WIDTH};
use crate::game::landings;

pub(super) const PLACEMENTS: usize = 4 * REAL_WIDTH - 2;
/// A pair appears in this column.
const ENTRY: usize = 2;
/// A column of this height fills all its visible rows.
pub(super) const FULL: u32 = REAL_HEIGHT as u32 - 1;

/// A set of placements, with a bit for each.
pub(super) type Places = u32;

pub(super) const EVERY_PLACE: Places = (1 << PLACEMENTS) - 1;
/// Turning a pair of one colour round changes nothing.
pub(super) const UNTURNED: Places = EVERY_PLACE / 3;

/// Whether the next pair has no room to appear.
#[inline]
pub(super) fn is_lost(heights: [u32; REAL_WIDTH]) -> bool {
    heights[ENTRY] >= FULL
}

/// The placements that a pair can reach; none if the game is lost.
///
/// A full column is a wall, unless the pair can be kicked up into the hidden row: off a column that
/// is one short of full, or by turning over between two walls. Nothing passes a filled hidden row.
pub(super) fn reachable(heights: [u32; REAL_WIDTH]) -> Places {
    if is_lost(heights) {
        return 0;
    }
    let columns_below = |wall: u32| {
        let left = (0..ENTRY).rfind(|&x| heights[x] >= wall).map_or(0, |x| x + 1);
        let right = (ENTRY..REAL_WIDTH).find(|&x| heights[x] >= wall).unwrap_or(REAL_WIDTH);
        left..right
    };
    let is_walled_in = heights[ENTRY - 1] >= FULL && heights[ENTRY + 1] >= FULL;
    let can_climb = is_walled_in || columns_below(FULL).any(|x| heights[x] == FULL - 1);
    let columns = columns_below(if can_climb { FULL + 1 } else { FULL });
    let mut places = 0;
    for x in columns.clone() {
        places |= 0b0001 << (4 * x);
        // The axis cannot rise above the hidden row.
        if heights[x] < FULL {
            places |= 0b0010 << (4 * x);
        }
        if x + 1 < columns.end {
            places |= 0b1100 << (4 * x);
        }
    }
    places
}

#[inline(always)]
pub(super) fn members(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (places != 0).then(|| places.trailing_zeros() as usize);
        places &= places.wrapping_sub(1);
        place
    })
}

/// Where the child is, seen from the axis. The numbers are those of the sites' URLs.
#[derive(Clone, Copy)]
pub(super) enum Rotation {
    Above = 0,
    Right = 1,
    Below = 2,
    Left = 3,
}

/// The column of the axis, and where the child is.
pub(super) fn axis_and_rotation(placement: usize) -> (usize, Rotation) {
    let column = placement / 4;
    match placement % 4 {
        0 => (column, Rotation::Above),
        1 => (column, Rotation::Below),
        2 => (column, Rotation::Right),
        _ => (column + 1, Rotation::Left),
    }
}

/// The column of the axis from 1, and then `N` if the child is above it, `S` if below, or else its column.
pub(super) fn name(placement: usize) -> String {
    let (column, rotation) = axis_and_rotation(placement);
    let axis = column + 1;
    match rotation {
        Rotation::Above => format!("{axis}N"),
        Rotation::Below => format!("{axis}S"),
        Rotation::Right => format!("{axis}{}", axis + 1),
        Rotation::Left => format!("{axis}{}", axis - 1),
    }
}

/// For the axis and for the child: its column, and whether it lands on the other.
pub(super) fn targets(placement: usize) -> [(usize, bool); 2] {
    let [(first_column, first), (second_column, _)] = landings([0, 1], placement as u16);
    let mut targets = [(first_column, false), (second_column, first_column == second_column)];
    if first == 1 {
        targets.reverse();
    }
    targets
}
