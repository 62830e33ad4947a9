//! Each claim is its words and a function that computes the evidence. The modules `forms`, `boards`
//! and `symmetries` spell the papers' definitions out, for the claims to be tried on.

mod boards;
mod forms;
mod konane;
mod mastermind;
mod mastermind_symmetry;
mod puyo_bounds;
mod puyo_chains;
mod puyo_loops;
mod reductions;
mod shogi;
mod symmetries;
mod tiles;
mod values;

use crate::claim::Claim;

pub(crate) const ALL: &[&[Claim]] = &[
    &[values::LAWS],
    &[tiles::SIMPLE_VALUES, tiles::UNIVERSAL, reductions::ORIGINAL_LATTICE],
    &[values::BY_DAY, tiles::PENTOMINO, tiles::FOUR_TILES],
    &[reductions::LATTICE, reductions::DOOR, reductions::DOOR_NOT_REVERSIBLE],
    &[konane::UNIVERSAL, konane::DAY_TWO],
    shogi::CLAIMS,
    puyo_bounds::CLAIMS,
    puyo_chains::CLAIMS,
    puyo_loops::CLAIMS,
    mastermind_symmetry::CLAIMS,
    mastermind::CLAIMS,
];
