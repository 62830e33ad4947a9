//! Holding a table to the rules one position at a time. The tests hold `fast` to this.

use hissho_job::Job;
use rayon::prelude::*;

use super::kings::Kings;
use super::ledger::Ledger;
use super::listing::each_completion;
use super::moves::Moves;
use super::piece::Player;
use super::position::Position;
use super::probes::{Passed, check_probe};
use super::rules::Rules;
use super::table::{Table, listed};
use super::tally::Tally;
use super::value::Value;
use crate::refusal::{Refusal, require};

/// Checks one position at a time.
pub(super) struct Checker<'a> {
    pub(super) rules: &'a Rules,
    table: &'a dyn Table,
    /// Kept between positions, to save allocating it anew.
    successors: Vec<Position>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(rules: &'a Rules, table: &'a dyn Table) -> Self {
        Self { rules, table, successors: Vec::new() }
    }

    pub(super) fn check(&mut self, position: &Position) -> Result<Passed, Refusal> {
        let moves = Moves::of(position, self.rules);
        let passed = check_probe(position, &moves, self.rules, self.table)?;
        if let Passed::Stored(value) = passed {
            require_follows(position, value, self.value_by_moves(position, &moves)?, self.rules)?;
        }
        Ok(passed)
    }

    /// The value of the best move. A player who has no move has lost.
    fn value_by_moves(&mut self, position: &Position, moves: &Moves) -> Result<Value, Refusal> {
        moves.play(position, self.rules, &mut self.successors);
        let mut best = Value::Loss(0);
        let mut buffer = Default::default();
        for next in &self.successors {
            let value = match next.ending_value(self.rules) {
                Some(value) => value,
                None => self.table.stored_value(listed(next, &mut buffer), &next.movers_hand)?,
            };
            best = best.better(value.before_move());
        }
        Ok(best)
    }
}

/// Tests that the `stored` value of a position is what the value of its `best` move makes it.
pub(super) fn require_follows(
    position: &Position,
    stored: Value,
    best: Value,
    rules: &Rules,
) -> Result<(), Refusal> {
    let expected = match best {
        Value::Win(_) | Value::Loss(_) => best,
        _ if !rules.perpetual_check_loses => Value::Draw,
        // Under the rule a draw needs its counts, so none may be stored without them.
        Value::Draw => return Err(Refusal::Wrong("it has a draw without its counts".into())),
        Value::Endless(standing) => {
            let is_in_check = position.is_in_check(rules, Player::Mover);
            let standing = standing.with_last_move(is_in_check);
            Value::Endless(standing.ok_or_else(|| Refusal::Wrong("a count overflows".into()))?)
        }
    };
    require!(
        stored == expected,
        "it gives {stored:?} for {}, but its own values after each move give {expected:?}",
        position.sfen(rules)
    );
    Ok(())
}

/// Checks the pairs of kings that `ledger` still lacks, with a probe of every position.
pub fn check_plain(ledger: &Ledger<'_>, table: &dyn Table, job: &Job) -> Result<(), Refusal> {
    let pairs = ledger.remaining();
    job.stage("checking one position at a time", Some(pairs.len() as u64));
    job.run(|| {
        pairs.par_iter().try_for_each(|&kings| {
            ledger.enter(kings, check_pair(kings, ledger, table, job)?)?;
            Ok(job.advance(1)?)
        })
    })
}

fn check_pair(
    kings: Kings,
    ledger: &Ledger<'_>,
    table: &dyn Table,
    job: &Job,
) -> Result<Tally, Refusal> {
    const LIMITS_EVERY: u64 = 4096;
    let mut checker = Checker::new(ledger.rules, table);
    let mut tally = Tally::default();
    each_completion(&kings.position(), ledger.rules, &mut |position| {
        if let Passed::Stored(value) = checker.check(position)? {
            require!(
                value.plies().is_none_or(|plies| plies < ledger.stated.decided.len()),
                "it has a longer game than it states"
            );
            tally.stored.record(value, 1);
        }
        tally.probes += 1;
        if tally.probes.is_multiple_of(LIMITS_EVERY) {
            job.check()?;
        }
        Ok(())
    })?;
    Ok(tally)
}
