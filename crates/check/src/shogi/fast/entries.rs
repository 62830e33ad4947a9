//! The stored positions of one pair of kings, each with its stored value and its best move so far.

use hissho_job::Reservation;
use rayon::prelude::*;

use super::rows::{ROWS_IN_TASK, Row};
use super::score::Score;
use super::source::{Source, read_scores};
use crate::refusal::Refusal;
use crate::shogi::kings::Kings;
use crate::shogi::plain::contradiction;
use crate::shogi::position::Position;
use crate::shogi::table::Slice;
use crate::shogi::value::Counts;

/// One position of a row.
pub(super) struct Entry {
    /// The layout of the low kind.
    pub(super) layout: u32,
    stored: Score,
    pub(super) best: Score,
}

pub(super) struct Entries {
    kings: Kings,
    rows: Vec<(Row, Vec<Entry>)>,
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
            let bytes = size_of::<(Row, Vec<Entry>)>() + layouts.len() * size_of::<Entry>();
            memory.grow(bytes as u64)?;
            let mut entries = Vec::with_capacity(layouts.len());
            read_scores(slice, addresses, &source.own_scores, |place, stored| {
                entries.push(Entry { layout: layouts[place], stored, best: Score::NO_MOVE });
            })?;
            Ok((row, entries))
        })?;
        Ok(Self { kings, rows, _memory: memory })
    }

    /// Gives each row to `work`.
    pub(super) fn each_row(
        &mut self,
        source: &Source<'_>,
        work: impl Fn(&Row, &mut [Entry]) + Sync,
    ) -> Result<(), Refusal> {
        self.rows.par_chunks_mut(ROWS_IN_TASK).try_for_each(|rows| {
            for (row, entries) in rows {
                work(row, entries);
            }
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

    fn compare_rows(
        &self,
        rows: &[(Row, Vec<Entry>)],
        source: &Source<'_>,
    ) -> Result<Counts, Refusal> {
        let mut by_score = vec![0; 1 << u16::BITS];
        for (row, entries) in rows {
            for &Entry { layout, stored, best } in entries {
                if stored != best {
                    let position = self.position(row, layout, source);
                    return Err(contradiction(
                        &position,
                        stored.value(),
                        best.value(),
                        source.rules,
                    ));
                }
                by_score[usize::from(stored.0)] += 1;
            }
        }
        let mut counts = Counts::default();
        for (score, count) in (0..=u16::MAX).zip(by_score) {
            if count > 0 {
                counts.record(Score(score).value(), count);
            }
        }
        Ok(counts)
    }

    /// One of the positions, for a message.
    fn position(&self, row: &Row, low_layout: u32, source: &Source<'_>) -> Position {
        let mut position = self.kings.position();
        for (kind, layout) in
            source.high().iter().zip(row.layouts).chain([(source.low(), low_layout)])
        {
            let layout = &kind.positions[layout as usize];
            for &piece in layout.pieces() {
                position = position.with(piece);
            }
            let kind = usize::from(kind.kind);
            position.movers_hand[kind] = layout.movers_hand[kind];
            position.opponents_hand[kind] = layout.opponents_hand[kind];
        }
        position
    }
}
