//! The stored positions of one pair of kings, each with its stored value and its best move so far.

use hissho_job::Reservation;
use rayon::prelude::*;

use super::layouts::Layouts;
use super::rows::{ROWS_IN_TASK, Row};
use super::score::Score;
use super::source::{Source, read_scores};
use crate::refusal::Refusal;
use crate::shogi::kings::Kings;
use crate::shogi::plain::require_follows;
use crate::shogi::position::Position;
use crate::shogi::standing::Standing;
use crate::shogi::table::Slice;
use crate::shogi::value::{Counts, Value};

/// One position of a row.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The layout of the low kind.
    pub(super) layout: u32,
    stored: Score,
    pub(super) best: Score,
}

pub(super) struct RowEntries {
    pub(super) row: Row,
    pub(super) all: Vec<Entry>,
    /// The entries that the table has as draws in check, in order. Their `best` is the opponent's count.
    pub(super) drawn_in_check: Vec<Entry>,
}

pub(super) struct Entries {
    kings: Kings,
    rows: Vec<RowEntries>,
    _memory: Reservation,
}

impl Entries {
    /// Reads the stored values. No move has been tried yet.
    pub(super) fn read(
        kings: Kings,
        slice: &dyn Slice,
        source: &Source<'_>,
    ) -> Result<Self, Refusal> {
        let memory = source.job.empty_reservation();
        let rows = source.rows(kings, slice)?.map(source.job, |&row, layouts, addresses| {
            let bytes = size_of::<RowEntries>() + layouts.len() * size_of::<Entry>();
            memory.grow(bytes as u64)?;
            let mut all = Vec::with_capacity(layouts.len());
            read_scores(slice, addresses, &source.own_scores, |place, stored| {
                all.push(Entry { layout: layouts[place], stored, best: Score::NO_MOVE });
            })?;
            let mut drawn_in_check = Vec::new();
            if source.rules.perpetual_check_loses {
                let wanted = || all.iter().filter(|entry| is_draw_in_check(entry.stored, source));
                let count = wanted().count();
                memory.grow((count * size_of::<Entry>()) as u64)?;
                drawn_in_check.reserve_exact(count);
                drawn_in_check.extend(wanted().copied());
            }
            Ok(RowEntries { row, all, drawn_in_check })
        })?;
        Ok(Self { kings, rows, _memory: memory })
    }

    /// Gives each row to `work`.
    pub(super) fn each_row(
        &mut self,
        source: &Source<'_>,
        work: impl Fn(&mut RowEntries) + Sync,
    ) -> Result<(), Refusal> {
        self.rows.par_chunks_mut(ROWS_IN_TASK).try_for_each(|rows| {
            rows.iter_mut().for_each(&work);
            Ok(source.job.check()?)
        })
    }

    /// Once every move has been tried: tests that each stored value is the best move's, and counts them.
    pub(super) fn compare(&self, source: &Source<'_>) -> Result<Counts, Refusal> {
        let rows_for_each_thread = self.rows.len().div_ceil(source.job.threads()).max(1);
        let shares = self.rows.par_chunks(rows_for_each_thread);
        let shares: Vec<_> = shares.map(|rows| self.compare_rows(rows, source)).collect();
        let mut counts = Counts::default();
        for share in shares {
            counts.add(&share?);
        }
        Ok(counts)
    }

    fn compare_rows(&self, rows: &[RowEntries], source: &Source<'_>) -> Result<Counts, Refusal> {
        let mut by_score = vec![0; 1 << u16::BITS];
        let scale = &source.scale;
        for RowEntries { row, all, drawn_in_check } in rows {
            let mut high = None;
            let mut counted = drawn_in_check.iter();
            for &Entry { layout, stored, best } in all {
                by_score[usize::from(stored.0)] += 1;
                if stored == best && !scale.is_endless(stored) {
                    continue;
                }
                let mut best = scale.value(best);
                if is_draw_in_check(stored, source) {
                    let greatest = counted.next().expect("each is listed again").best;
                    if let Value::Endless(Standing::Draw { opponents, .. }) = &mut best {
                        *opponents = greatest.0.into();
                    }
                }
                let high = high.get_or_insert_with(|| self.high_pieces(row, source));
                let position = with_layout(*high, source.low(), layout);
                require_follows(&position, scale.value(stored), best, source.rules)?;
            }
        }
        let mut counts = Counts::default();
        for (score, count) in (0..=u16::MAX).zip(by_score) {
            if count > 0 {
                counts.record(source.scale.value(Score(score)), count);
            }
        }
        Ok(counts)
    }

    /// What the positions of a row have in common.
    fn high_pieces(&self, row: &Row, source: &Source<'_>) -> Position {
        let mut position = self.kings.position();
        for (kind, layout) in source.high().iter().zip(row.layouts) {
            position = with_layout(position, kind, layout);
        }
        position
    }
}

/// Whether a `stored` value is a draw whose counts say that the last move was a check.
fn is_draw_in_check(stored: Score, source: &Source<'_>) -> bool {
    source.scale.opponents_checks(stored).0 > 0
}

fn with_layout(mut position: Position, kind: &Layouts, layout: u32) -> Position {
    let layout = &kind.positions[layout as usize];
    for &piece in layout.pieces() {
        position = position.with(piece);
    }
    let kind = usize::from(kind.kind);
    position.movers_hand[kind] = layout.movers_hand[kind];
    position.opponents_hand[kind] = layout.opponents_hand[kind];
    position
}
