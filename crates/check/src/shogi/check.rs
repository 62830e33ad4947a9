//! Holding a table to the rules: at one position, at all of them, or at a sample.

use hissho_job::{Job, Stop};
use hissho_text::{counted, grouped};
use rand_core::RngCore;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::listing::{each_completion, king_pairs, random_completion};
use super::moves::Moves;
use super::piece::{MAX_PIECES, Player};
use super::position::Position;
use super::rules::Rules;
use super::table::{Listed, Table};
use super::value::{Counts, Value};
use crate::refusal::{Checked, Refusal, require};
use crate::statement::Statement;

/// What a position that has passed its check turned out to be.
enum Passed {
    Ending,
    Stored(Value),
}

/// Checks one position at a time.
struct Checker<'a> {
    rules: &'a Rules,
    table: &'a dyn Table,
    /// Kept between positions, to save allocating it anew.
    successors: Vec<Position>,
}

impl<'a> Checker<'a> {
    fn new(rules: &'a Rules, table: &'a dyn Table) -> Self {
        Self { rules, table, successors: Vec::new() }
    }

    fn check(&mut self, position: &Position) -> Result<Passed, Refusal> {
        let rules = self.rules;
        let moves = Moves::of(position, rules);
        let (probed_value, probed_moves) = self.probe(position)?;
        require!(
            probed_moves == moves,
            "a probe of {} does not list exactly the legal moves",
            position.sfen(rules)
        );

        if let Some(value) = position.ending_value(rules) {
            // A win in 1 outside the table is only as good as the move that takes the king.
            require!(
                value != Value::Win(1)
                    || position.king_square(Player::Opponent).is_some_and(|king| moves.reach(king)),
                "in {} the king is attacked, but no legal move takes it",
                position.sfen(rules)
            );
            require!(
                probed_value == value,
                "a probe gives {probed_value:?} for {}, but the rules give {value:?}",
                position.sfen(rules)
            );
            return Ok(Passed::Ending);
        }

        let value = self.stored_value(position)?;
        let expected = self.value_by_moves(position, &moves)?;
        require!(
            value == expected,
            "it gives {value:?} for {}, but its own values after each move give {expected:?}",
            position.sfen(rules)
        );
        require!(
            probed_value == value,
            "a probe gives {probed_value:?} for {}, but it stores {value:?}",
            position.sfen(rules)
        );
        Ok(Passed::Stored(value))
    }

    /// The value of the best move. A player who has no move has lost.
    fn value_by_moves(&mut self, position: &Position, moves: &Moves) -> Result<Value, Refusal> {
        moves.play(position, self.rules, &mut self.successors);
        let mut best = Value::Loss(0);
        for next in &self.successors {
            let value = match next.ending_value(self.rules) {
                Some(value) => value,
                None => self.stored_value(next)?,
            };
            best = best.better(value.before_move());
        }
        Ok(best)
    }

    fn stored_value(&self, position: &Position) -> Result<Value, Refusal> {
        let mut buffer = Default::default();
        self.table.stored_value(listed(position, &mut buffer), &position.movers_hand)
    }

    fn probe(&self, position: &Position) -> Result<(Value, Moves), Refusal> {
        let mut buffer = Default::default();
        let pieces = listed(position, &mut buffer);
        let mut moves = Moves::default();
        let value = self.table.probe(
            pieces,
            &position.movers_hand,
            &position.opponents_hand,
            &mut moves,
        )?;
        Ok((value, moves))
    }
}

/// The pieces on the board, in the form in which a table takes them.
fn listed<'a>(position: &Position, buffer: &'a mut [Listed; MAX_PIECES]) -> &'a [Listed] {
    for (entry, piece) in buffer.iter_mut().zip(position.pieces()) {
        *entry = (piece.square, piece.kind, piece.promoted, piece.owner == Player::Mover);
    }
    &buffer[..position.pieces().len()]
}

/// The positions that have passed.
#[derive(Default)]
struct Tally {
    stored: Counts,
    endings: u64,
}

impl Tally {
    fn merged(mut self, other: Self) -> Self {
        self.stored.add(&other.stored);
        self.endings += other.endings;
        self
    }
}

/// Checks every position, and that the table's own counts are `stated` rightly.
pub fn check(
    rules: &Rules,
    stated: &Counts,
    table: &dyn Table,
    job: &Job,
) -> Result<Checked, Refusal> {
    job.stage("checking", Some(stated.positions()));
    let tally = job.run(|| {
        king_pairs(rules)
            .par_iter()
            .map(|kings| check_completions(kings, Checker::new(rules, table), stated, job))
            .try_reduce(Tally::default, |one, other| Ok(one.merged(other)))
    })?;
    require!(tally.stored == *stated, "the counts that it states are not those of its entries");

    let mut covered = format!("{} positions", grouped(stated.positions()));
    if tally.endings > 0 {
        covered += &format!(" and {}", counted(tally.endings, "ending", "endings"));
    }
    let claim = format!(
        "the result and distance of all {covered} of the variant that starts from {}",
        rules.start
    );
    let statement =
        Statement::ShogiTable { start: rules.start.to_string(), positions: stated.positions() };
    Ok(Checked { claim, statement, trusted: Vec::new(), complete: true })
}

/// Checks every position that has these kings.
fn check_completions(
    kings: &Position,
    mut checker: Checker<'_>,
    stated: &Counts,
    job: &Job,
) -> Result<Tally, Refusal> {
    const REPORT_EVERY: u64 = 4096;
    let mut tally = Tally::default();
    let mut stored = 0_u64;
    each_completion(kings, checker.rules, &mut |position| {
        match checker.check(position)? {
            Passed::Ending => {
                tally.endings += 1;
                if tally.endings.is_multiple_of(REPORT_EVERY) {
                    job.check()?;
                }
            }
            Passed::Stored(value) => {
                require!(
                    value.plies().is_none_or(|plies| plies < stated.decided.len()),
                    "it has a longer game than it states"
                );
                tally.stored.record(value);
                stored += 1;
                if stored.is_multiple_of(REPORT_EVERY) {
                    job.advance(REPORT_EVERY)?;
                }
            }
        }
        Ok(())
    })?;
    Ok(tally)
}

/// Checks `count` stored positions that `seed` draws, which proves nothing about the others.
pub fn check_sample(
    rules: &Rules,
    [count, seed]: [u64; 2],
    table: &dyn Table,
    job: &Job,
) -> Result<Checked, Refusal> {
    let king_pairs = king_pairs(rules);
    job.stage("checking", Some(count));
    let check_one = |checker: &mut Checker<'_>, number: u64| -> Result<(), Refusal> {
        // Each draw has a generator of its own, so the sample does not depend on the threads.
        let random = Pcg64::new(u128::from(seed) << 64 | u128::from(number), number.into());
        check_random_position(checker, &king_pairs, random)?;
        Ok(job.advance(1)?)
    };
    let new_checker = || Checker::new(rules, table);
    job.run(|| (0..count).into_par_iter().try_for_each_init(new_checker, check_one))?;

    let claim = format!(
        "{} drawn at random with seed {seed} {} with the table's values after each move, in the variant that starts from {}",
        counted(count, "position", "positions"),
        if count == 1 { "agrees" } else { "agree" },
        rules.start
    );
    let trusted = vec![
        "every other position: a sample proves no result, not even its own".to_owned(),
        "the counts that the table states".to_owned(),
    ];
    let statement =
        Statement::ShogiSample { start: rules.start.to_string(), positions: count, seed };
    Ok(Checked { claim, statement, trusted, complete: false })
}

/// Draws and checks positions until one of them is a stored one.
fn check_random_position(
    checker: &mut Checker<'_>,
    king_pairs: &[Position],
    mut random: Pcg64,
) -> Result<(), Refusal> {
    const MOST_TRIES: usize = 100_000;
    let mut random_below = |count: usize| (random.next_u64() % count as u64) as usize;
    for _ in 0..MOST_TRIES {
        let kings = &king_pairs[random_below(king_pairs.len())];
        if let Some(position) = random_completion(kings, checker.rules, &mut random_below)
            && let Passed::Stored(_) = checker.check(&position)?
        {
            return Ok(());
        }
    }
    Err(Stop::Limit("its positions are too rare to draw; check them all").into())
}
