//! The score of a move to each position of one pair of kings, in arrays of the checker's own.

use hissho_job::Reservation;

use super::layouts::Layouts;
use super::score::Score;
use super::source::{Source, read_scores};
use crate::refusal::Refusal;
use crate::shogi::kings::Kings;
use crate::shogi::value::Value;

/// A row has a score for each low layout, and then [`Score::NO_MOVE`] for [`Layouts::blocked`].
pub(super) struct Successors {
    pub(super) kings: Kings,
    /// By [`row_number`].
    rows: Vec<Option<Box<[Score]>>>,
    /// The row in which every move has left its player's king attacked. It stands for each absent one.
    exposed: Box<[Score]>,
    /// A row to which no move is legal.
    no_moves: Vec<Score>,
    _memory: Reservation,
}

impl Successors {
    /// The `kings` must be those after a move from a stored position.
    pub(super) fn read(kings: Kings, source: &Source<'_>) -> Result<Self, Refusal> {
        let Source { rules, job, .. } = *source;
        // To leave the king attacked is illegal, or else loses it at once.
        let exposing = if rules.capture_wins {
            Score::of(Value::Win(1).before_move())
        } else {
            Score::NO_MOVE
        };
        let mut exposed = vec![exposing; source.low().len()];
        exposed.push(Score::NO_MOVE);
        let exposed = exposed.into_boxed_slice();
        let no_moves = vec![Score::NO_MOVE; exposed.len()];
        let memory = job.reserve(2 * size_of_val(&*exposed) as u64)?;
        if kings.touch(rules) {
            return Ok(Self { kings, rows: Vec::new(), exposed, no_moves, _memory: memory });
        }

        let row_count = source.high().iter().map(Layouts::len).fold(1, usize::saturating_mul);
        memory.grow(row_count.saturating_mul(size_of::<Option<Box<[Score]>>>()) as u64)?;
        let slice = source.table.slice(kings)?;
        let is_stored = kings.are_stored(rules);
        let numbered_rows = source.rows(kings, &*slice)?.map(job, |row, layouts, addresses| {
            memory.grow(size_of_val(&*exposed) as u64)?;
            let mut scores = exposed.clone();
            let mut keep = |place: usize, score| scores[layouts[place] as usize] = score;
            if is_stored {
                read_scores(&*slice, addresses, &source.move_scores, keep)?;
            } else {
                // The king has come to its far rank, and is not attacked there.
                (0..layouts.len()).for_each(|place| keep(place, Score::WIN_IN_1));
            }
            Ok((row_number(source.high(), &row.layouts), scores))
        })?;

        let mut rows = vec![None; row_count];
        for (number, scores) in numbered_rows {
            rows[number] = Some(scores);
        }
        Ok(Self { kings, rows, exposed, no_moves, _memory: memory })
    }

    pub(super) fn no_moves(&self) -> &[Score] {
        &self.no_moves
    }

    /// The scores of the row that has these `layouts` of the `high` kinds.
    #[inline]
    pub(super) fn row(&self, high: &[Layouts], layouts: &[u32]) -> &[Score] {
        match self.rows.get(row_number(high, layouts)) {
            Some(Some(scores)) => scores,
            _ => &self.exposed,
        }
    }
}

/// A number in mixed radix, with the layout of each high kind as a digit.
#[inline]
fn row_number(high: &[Layouts], layouts: &[u32]) -> usize {
    let mut number = 0;
    for (kind, &layout) in high.iter().zip(layouts).rev() {
        number = number * kind.len() + layout as usize;
    }
    number
}
