//! The table, with all that is needed to list its positions and to score its codes.

use hissho_job::Job;

use super::layouts::Layouts;
use super::rows::Rows;
use super::scale::Scale;
use super::score::Score;
use crate::refusal::Refusal;
use crate::shogi::kings::Kings;
use crate::shogi::rules::Rules;
use crate::shogi::table::{Slice, Slices};
use crate::shogi::value::{Counts, Value};

/// What every step of the fast check shares.
pub(super) struct Source<'a> {
    pub(super) rules: &'a Rules,
    pub(super) table: &'a dyn Slices,
    pub(super) job: &'a Job,
    /// The layouts of the low kind, and then of each high kind.
    kinds: Vec<Layouts>,
    pub(super) scale: Scale,
    /// By code: the score of a position for the player to move.
    pub(super) own_scores: Vec<Score>,
    /// By code: the score of a move to the position.
    pub(super) move_scores: Vec<Score>,
}

impl<'a> Source<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        stated: &Counts,
        table: &'a dyn Slices,
        job: &'a Job,
    ) -> Result<Self, Refusal> {
        let scale = if rules.perpetual_check_loses {
            Scale::with_standings(stated.decided.len(), &table.standings())?
        } else {
            Scale::plain()
        };
        Ok(Self {
            rules,
            table,
            job,
            kinds: Layouts::of_each_kind(rules, job)?,
            own_scores: scale.by_code(|value| value),
            move_scores: scale.by_code(Value::before_move),
            scale,
        })
    }

    pub(super) fn low(&self) -> &Layouts {
        &self.kinds[0]
    }

    pub(super) fn high(&self) -> &[Layouts] {
        &self.kinds[1..]
    }

    pub(super) fn rows(&self, kings: Kings, slice: &dyn Slice) -> Result<Rows, Refusal> {
        Rows::new(kings, &self.kinds, self.rules, slice, self.job)
    }
}

pub(super) fn unstated_code() -> Refusal {
    Refusal::Wrong("it has a longer game than it states".into())
}

/// Reads the codes at `addresses`, and gives `keep` the place and the score of each.
#[inline]
pub(super) fn read_scores(
    slice: &dyn Slice,
    addresses: &[u64],
    scores_by_code: &[Score],
    mut keep: impl FnMut(usize, Score),
) -> Result<(), Refusal> {
    let mut codes = vec![0; addresses.len()];
    slice.read(addresses, &mut codes)?;
    for (place, code) in codes.into_iter().enumerate() {
        let Some(&score) = scores_by_code.get(code as usize) else {
            return Err(unstated_code());
        };
        keep(place, score);
    }
    Ok(())
}
