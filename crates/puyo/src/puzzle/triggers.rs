//! The last pair meets a goal only by making something vanish, so only such placements are played.

use super::places::{EVERY_PLACE, Places};
use crate::field::Packed;
use crate::field::packed::{Cells, CodeBits, to_left, to_right};

/// For each set of columns, the placements that stand upright in one of them with the axis below.
const UPRIGHT_IN: [Places; 256] = {
    let mut table = [0; 256];
    let mut columns = 1;
    while columns < table.len() {
        table[columns] = table[columns / 2] << 4 | (columns & 1) as Places;
        columns += 1;
    }
    table
};

#[inline(always)]
fn upright_in(cells: Cells) -> Places {
    UPRIGHT_IN[usize::from(!cells.simd_eq(Cells::ZERO).to_bitmask() as u8)]
}

/// A superset of the placements of two different colours that set off a chain on a settled field.
///
/// One puyo makes a group of four only if it lands beside a group of three, beside a group of two and one
/// more puyo, or beside three puyos. Nothing is ever above it.
#[inline(always)]
pub(super) fn triggers(field: &Packed, [axis, child]: &[CodeBits; 2]) -> Places {
    let bonds = field.bonds();
    let in_twos = bonds.in_twos();
    let in_threes = bonds.in_threes();
    let touching = |cells: Cells| cells << 1 | to_left(cells) | to_right(cells);
    let completing = |code: &CodeBits| -> Cells {
        let own = field.cells_of(code);
        let above: Cells = own << 1;
        let beside_either = to_left(own) | to_right(own);
        let beside_both = to_left(own) & to_right(own);
        let two_neighbours = above & beside_either | beside_both;
        touching(own & in_threes) | touching(own & in_twos) & two_neighbours | above & beside_both
    };
    let first_free = field.filled() + Cells::ONE;
    let second_free: Cells = first_free << 1;
    let by_axis = completing(axis);
    let by_child = completing(child);

    // Placement 4x has the axis below and 4x + 1 above; 4x + 2 has it in column x and 4x + 3 in x + 1.
    let axis_first = upright_in(by_axis & first_free);
    let child_first = upright_in(by_child & first_free);
    let upright = axis_first | upright_in(by_child & second_free);
    let turned = child_first | upright_in(by_axis & second_free);
    let flat = axis_first | child_first >> 4;
    let flat_turned = child_first | axis_first >> 4;
    (upright | turned << 1 | flat << 2 | flat_turned << 3) & EVERY_PLACE
}
