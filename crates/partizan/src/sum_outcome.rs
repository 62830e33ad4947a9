//! Who wins a sum of unlike games.
//!
//! One large position is best searched, and many middling ones are best evaluated and added. Nothing
//! tells which is which beforehand. So each round tries for some time to evaluate each term, and
//! then to search the sum of those that are left. The next round has twice the time.

use std::time::Duration;

use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Player, Store, Value};

use crate::outcome::{FirstMove, Search, Start, Term};
use crate::tables::Tables;

const FIRST_ROUND: Duration = Duration::from_millis(200);

/// How far the evaluation of a term has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Untried,
    /// With its sign.
    Evaluated(Value),
    /// It would pass a limit other than that of time.
    OutOfReach,
}

struct Sum<'a> {
    terms: &'a [Term],
    progress: Vec<Progress>,
    /// The written value plus those of the terms that are evaluated.
    total: Value,
    tables: &'a mut Tables,
    store: &'a Store,
}

/// How Left's start and Right's turn out in the sum of `terms` and `value`.
pub fn sum_starts(
    terms: &[Term],
    value: Value,
    tables: &mut Tables,
    store: &Store,
    job: &Job,
) -> Result<[Start; 2], Stop> {
    let progress = vec![Progress::Untried; terms.len()];
    let mut sum = Sum { terms, progress, total: value, tables, store };
    let mut round = FIRST_ROUND;
    loop {
        sum.evaluate_terms(round, job)?;
        if !sum.progress.contains(&Progress::Untried) {
            return sum.starts(job);
        }
        match sum.starts(&job.slice(round)) {
            Ok(starts) => return Ok(starts),
            Err(_) => job.check()?,
        }
        round = round.saturating_mul(2);
    }
}

impl Sum<'_> {
    fn evaluate_terms(&mut self, time_for_each: Duration, job: &Job) -> Result<(), Stop> {
        for index in 0..self.terms.len() {
            if self.progress[index] == Progress::Untried {
                match self.evaluate(index, &job.slice(time_for_each)) {
                    Ok(()) | Err(Stop::Time(_) | Stop::Interrupted) => job.check()?,
                    Err(Stop::Memory { .. } | Stop::Limit(_)) => {
                        self.progress[index] = Progress::OutOfReach;
                        *self.tables = Tables::default();
                    }
                }
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, index: usize, job: &Job) -> Result<(), Stop> {
        let value = self.value_of(&self.terms[index], job)?;
        self.total = Calculator::new(self.store, job).add(self.total, value)?;
        self.progress[index] = Progress::Evaluated(value);
        Ok(())
    }

    fn value_of(&mut self, term: &Term, job: &Job) -> Result<Value, Stop> {
        let value = term.position.value(self.tables, self.store, job)?;
        if term.is_negated { Calculator::new(self.store, job).negate(value) } else { Ok(value) }
    }

    /// The indices of the terms that have no value.
    fn unevaluated(&self) -> Vec<usize> {
        let is_evaluated = |&index: &usize| matches!(self.progress[index], Progress::Evaluated(_));
        (0..self.terms.len()).filter(|index| !is_evaluated(index)).collect()
    }

    /// A search of those terms and `value`, unless there are none.
    fn search<'j>(&'j self, value: Value, job: &'j Job) -> Result<Option<Search<'j>>, Stop> {
        let terms =
            Vec::from_iter(self.unevaluated().into_iter().map(|index| self.terms[index].clone()));
        if terms.is_empty() {
            return Ok(None);
        }
        Search::of_sum(&terms, value, self.store, job).map(Some)
    }

    fn starts(&mut self, job: &Job) -> Result<[Start; 2], Stop> {
        let mut starts = match self.search(self.total, job)? {
            Some(mut search) => [search.start(Player::Left)?, search.start(Player::Right)?],
            None => {
                Player::BOTH.map(|starter| match self.store.wins_second(self.total, !starter) {
                    true => Start::Loses,
                    false => Start::Wins(None),
                })
            }
        };
        for starter in Player::BOTH {
            match &mut starts[starter] {
                Start::Loses => {}
                Start::Wins(Some(played)) => played.term = self.unevaluated()[played.term],
                Start::Wins(played) => *played = self.move_in_evaluated_term(starter, job)?,
            }
        }
        Ok(starts)
    }

    fn move_in_evaluated_term(
        &mut self,
        starter: Player,
        job: &Job,
    ) -> Result<Option<FirstMove>, Stop> {
        let mut calculator = Calculator::new(self.store, job);
        for (index, term) in self.terms.iter().enumerate() {
            let Progress::Evaluated(value) = self.progress[index] else { continue };
            let others = calculator.subtract(self.total, value)?;
            for (name, position) in term.position.moves(term.sign().role_of(starter), job)? {
                let option = Term { position, ..*term };
                let after = calculator.add(others, self.value_of(&option, job)?)?;
                let wins = match self.search(after, job)? {
                    Some(search) => !search.wins(!starter)?,
                    None => self.store.wins_second(after, starter),
                };
                if wins {
                    return Ok(Some(FirstMove { term: index, name, position: option.position }));
                }
            }
        }
        Ok(None)
    }
}
