//! The moves of all groups at once: which positions have a move into a given set?
//!
//! As in [`forward`](super::forward), the board is turned first, so that Gote moves and every later
//! position is the way round in which it is stored. That turned picture is a *view*. A *row* is the
//! groups that differ only in the layout of the low kind, and they lie side by side in memory.
//!
//! | the move of a | changes | so it is made |
//! | --- | --- | --- |
//! | high piece | the row, and not the place in it | by a [`mix`] of whole rows, in wide registers |
//! | low piece | the place, and not the row | for a [`tile`] of rows that are interleaved, in wide registers too |
//! | [`king`] | the part, whose rows are ordered in another way | group by group, for only those that have candidates |
//!
//! Captures between a low piece and any other change both the row and the place. A low piece's are
//! folded into the tile, and the others are collected for each square, as [`captures`].
//!
//! The tables that say where each place leads are a [`plan`], one for each part. Rows in which pieces
//! overlap, or which have no candidate left, cost nothing.

mod captures;
mod high;
mod king;
mod mix;
mod plan;
mod row;
mod search;
mod tile;
mod view;

use hissho_job::{Job, Reservation, Stop};
use hissho_retrograde::{Lanes, Sweep, Wanted};

use self::plan::Plan;
use self::search::Search;
use super::Index;
use super::steps::Steps;

/// A place in a row.
type Digit = u16;

/// With fewer rows in a part, its plan would be larger than its positions.
const FEWEST_ROWS: u64 = 8;

pub(super) struct Sweeper<'a, S> {
    index: &'a Index<S>,
    steps: Steps<S>,
    /// One for each part.
    plans: Vec<Plan<'a, S>>,
    _memory: Reservation,
}

impl<'a, S: Lanes> Sweeper<'a, S> {
    /// `None` for a variant whose rows do not suit a sweep.
    pub(super) fn new(index: &'a Index<S>, job: &Job) -> Result<Option<Self>, Stop> {
        let row_length = index.numbering.row_length();
        let rows = index.numbering.groups_in_part / row_length as u64;
        if rows < FEWEST_ROWS || row_length >= Digit::MAX.into() {
            return Ok(None);
        }
        let steps = Steps::new(index, job)?;
        let memory = job.empty_reservation();
        let plan_part = |part| -> Result<_, Stop> {
            job.check()?;
            let plan = Plan::new(index, &steps, part);
            memory.grow(plan.bytes())?;
            Ok(plan)
        };
        let plans = job.map(index.numbering.parts(), plan_part)?;
        Ok(Some(Self { index, steps, plans, _memory: memory }))
    }
}

impl<S: Lanes> Sweep<S> for Sweeper<'_, S> {
    fn find(&self, wanted: Wanted, targets: &[S], first: u64, candidates: &[S]) -> Vec<(u64, S)> {
        Search::new(self, wanted, targets, first, candidates).run()
    }
}
