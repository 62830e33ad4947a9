//! One stretch of groups, worked through a tile at a time.

use std::ops::Range;

use hissho_job::with_simd;
use hissho_retrograde::{Lanes, Wanted};

use super::plan::Plan;
use super::row::{RowMoves, RowWork};
use super::tile::Tile;
use super::view::ViewRow;
use super::{Digit, Sweeper};
use crate::index::placement::Placement;

/// A row that has candidates.
pub(super) struct Waiting {
    /// Its first group.
    start: u64,
    /// The kings and the high pieces, as they are stored.
    pub(super) placement: Placement,
    /// The row in the view of the pieces' moves.
    pub(super) view: ViewRow,
    /// Where its places that have candidates are listed.
    listed: Range<usize>,
}

pub(super) struct Search<'a, S> {
    sweeper: &'a Sweeper<'a, S>,
    wanted: Wanted,
    targets: &'a [S],
    /// The group of the first of `candidates`.
    first: u64,
    candidates: &'a [S],
    /// The rows for the next tile, which are all of one part.
    waiting: Vec<Waiting>,
    /// The places that have candidates, row after row. It has room for a whole tile.
    listed: Vec<Digit>,
    tile: Tile<S>,
    work: RowWork<'a, S>,
    moves: RowMoves<'a, S>,
    /// The wanted candidates of one row. It has room for a whole row.
    found_in_row: Vec<(u64, S)>,
    found: Vec<(u64, S)>,
}

impl<'a, S: Lanes> Search<'a, S> {
    pub(super) fn new(
        sweeper: &'a Sweeper<'a, S>,
        wanted: Wanted,
        targets: &'a [S],
        first: u64,
        candidates: &'a [S],
    ) -> Self {
        let row_length = sweeper.index.numbering.row_length();
        Self {
            sweeper,
            wanted,
            targets,
            first,
            candidates,
            waiting: Vec::new(),
            listed: vec![0; row_length * Tile::<S>::ROWS],
            tile: Tile::new(row_length),
            work: RowWork::new(sweeper, targets),
            moves: RowMoves::new(),
            found_in_row: vec![(0, S::EMPTY); row_length],
            found: Vec::with_capacity(candidates.len()),
        }
    }

    /// Lists the wanted candidates.
    pub(super) fn run(mut self) -> Vec<(u64, S)> {
        let sweeper = self.sweeper;
        let groups_in_part = sweeper.index.numbering.groups_in_part;
        let row_length = sweeper.index.numbering.row_length() as u64;
        let end = self.first + self.candidates.len() as u64;
        let mut start = self.first - self.first % row_length;
        while start < end {
            let part = start / groups_in_part;
            let plan = &sweeper.plans[part as usize];
            let end_in_part = end.min((part + 1) * groups_in_part);
            while start < end_in_part && self.waiting.len() < Tile::<S>::ROWS {
                self.list_row(plan, start, start.max(self.first)..end.min(start + row_length));
                start += row_length;
            }
            self.finish_waiting(plan);
        }
        self.found
    }

    /// Adds the row at `start` to those that wait, if any of its `groups` has candidates.
    #[inline(never)]
    fn list_row(&mut self, plan: &Plan<'_, S>, start: u64, groups: Range<u64>) {
        let index = self.sweeper.index;
        let placement = index.numbering.placement(start).with_low_layout(index.low().all_in_hand());
        if index.overlaps(&placement) {
            return;
        }
        let sets = (groups.start - self.first) as usize..(groups.end - self.first) as usize;
        // Every place is written, and only those with candidates are kept, which needs no branch.
        let first_listed = self.waiting.last().map_or(0, |row| row.listed.end);
        let listed = &mut self.listed[first_listed..];
        let mut count = 0;
        for (digit, set) in ((groups.start - start) as Digit..).zip(&self.candidates[sets]) {
            listed[count] = digit;
            count += usize::from(!set.is_empty());
        }
        if count > 0 {
            let view = plan.views[0].row(index, plan.part, placement);
            let listed = first_listed..first_listed + count;
            self.waiting.push(Waiting { start, placement, view, listed });
        }
    }

    fn finish_waiting(&mut self, plan: &Plan<'_, S>) {
        let sweeper = self.sweeper;
        if self.waiting.is_empty() {
            return;
        }
        for (column, row) in self.waiting.iter().enumerate() {
            self.tile.fill(column, sweeper, plan, &row.view, self.targets);
        }
        with_simd(
            #[inline(always)]
            || self.tile.move_low_pieces(plan),
        );
        for column in 0..self.waiting.len() {
            let row = &self.waiting[column];
            self.moves.list(sweeper, plan, row);
            self.work.begin(plan, &self.listed[row.listed.clone()]);
            self.work.move_high_pieces(plan, &row.view, &self.moves);
            self.work.add_low_moves(&self.tile, column);
            self.work.move_king(plan, &row.view, &self.moves);
            self.keep_wanted(column);
        }
        self.waiting.clear();
    }

    /// Adds to `found` the wanted candidates of the row that has just been worked on.
    #[inline(never)]
    fn keep_wanted(&mut self, column: usize) {
        let Waiting { start, ref listed, .. } = self.waiting[column];
        let Self { first, candidates, .. } = *self;
        let inverted = match self.wanted {
            Wanted::WithMove => S::EMPTY,
            Wanted::WithoutMove => !S::EMPTY,
        };
        let found = &mut self.found_in_row[..];
        let mut count = 0;
        for (&digit, &with_move) in self.listed[listed.clone()].iter().zip(self.work.with_move()) {
            let group = start + u64::from(digit);
            let set = candidates[(group - first) as usize] & (with_move ^ inverted);
            found[count] = (group, set);
            count += usize::from(!set.is_empty());
        }
        self.found.extend_from_slice(&found[..count]);
    }
}
