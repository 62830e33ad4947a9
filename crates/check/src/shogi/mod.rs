//! A shogi table, seen only as an untrusted function from positions to values.
//!
//! The checker lists every position itself and tests that its value follows from those of its
//! successors. Distances fall along the way, so by induction every win and loss is real and
//! exact; and a position that is really won or lost could then not pass as a draw.

mod position;
mod rules;

use hissho_job::Job;
use hissho_text::grouped;
use rand_core::RngCore;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use self::position::Position;
pub use self::rules::Rules;
use crate::{Checked, Refusal, require};

/// The result for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// A win in this many plies.
    Win(u32),
    /// A loss in this many plies.
    Loss(u32),
    /// Endless play.
    Draw,
}

/// Positions by plies to the end, and drawn positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Losses at even places and wins at odd ones.
    pub decided: Vec<u64>,
    /// Drawn positions.
    pub draws: u64,
}

impl Counts {
    fn add(&mut self, plies: Option<usize>, count: u64) {
        let Some(plies) = plies else { return self.draws += count };
        self.decided.resize(self.decided.len().max(plies + 1), 0);
        self.decided[plies] += count;
    }

    fn merged(mut self, other: Self) -> Self {
        other.decided.iter().enumerate().for_each(|(plies, &count)| self.add(Some(plies), count));
        self.add(None, other.draws);
        self
    }
}

/// A piece's square, its place among [`Rules::letters`], and whether it is promoted and the mover's.
pub type Listed = (u8, u8, bool, bool);

/// The value that a table gives for the pieces on the board and the mover's hand.
pub type Table<'a> = dyn Fn(&[Listed], &[u8]) -> Result<Value, Refusal> + Sync + 'a;

/// Checks every position, and that the table's own counts are `stated` rightly.
pub fn check(
    rules: &Rules,
    stated: &Counts,
    table: &Table<'_>,
    job: &Job,
) -> Result<Checked, Refusal> {
    const REPORT_EVERY: u64 = 4096;
    let positions = stated.decided.iter().sum::<u64>() + stated.draws;
    job.stage("checking", Some(positions));
    let check_all_with = |kings: Position| -> Result<Counts, Refusal> {
        let (mut counts, mut seen, mut successors) = (Counts::default(), 0, Vec::new());
        kings.each_completion(rules, &mut |position| {
            let value = checked_value(rules, position, table, &mut successors)?;
            let plies = if let Value::Win(plies) | Value::Loss(plies) = value {
                Some(plies as usize)
            } else {
                None
            };
            require!(
                plies.is_none_or(|plies| plies < stated.decided.len()),
                "it has a longer game than it states"
            );
            counts.add(plies, 1);
            seen += 1;
            if seen % REPORT_EVERY == 0 {
                job.advance(REPORT_EVERY)?;
            }
            Ok(())
        })?;
        Ok(counts)
    };
    let add = |one: Counts, other| Ok(one.merged(other));
    let counts = job.run(|| {
        Position::kings_only(rules)
            .into_par_iter()
            .map(check_all_with)
            .try_reduce(Counts::default, add)
    })?;
    require!(counts == *stated, "the counts that it states are not those of its entries");
    let claim = format!(
        "the result and distance of all {} positions of the variant that starts from {}",
        grouped(positions),
        rules.start
    );
    Ok(Checked { claim, trusted: Vec::new() })
}

/// Checks `count` positions that `seed` draws, which proves nothing about the others.
pub fn check_sample(
    rules: &Rules,
    [count, seed]: [u64; 2],
    table: &Table<'_>,
    job: &Job,
) -> Result<Checked, Refusal> {
    const MOST_TRIES: usize = 100_000;
    let kings = Position::kings_only(rules);
    job.stage("checking", Some(count));
    let check_one = |successors: &mut Vec<Position>, number: u64| {
        let mut random = Pcg64::new(u128::from(seed) << 64 | u128::from(number), number.into());
        let mut below = |count: usize| (random.next_u64() % count as u64) as usize;
        let drawn = (0..MOST_TRIES)
            .find_map(|_| kings[below(kings.len())].random_completion(rules, &mut below));
        let position = drawn
            .ok_or(hissho_job::Stop::Limit("its positions are too rare to draw; check them all"))?;
        checked_value(rules, &position, table, successors)?;
        Ok::<_, Refusal>(job.advance(1)?)
    };
    job.run(|| (0..count).into_par_iter().try_for_each_init(Vec::new, check_one))?;
    let claim = format!(
        "{} drawn at random with seed {seed} {} with the table's values after each move, in the variant that starts from {}",
        hissho_text::counted(count, "position", "positions"),
        if count == 1 { "agrees" } else { "agree" },
        rules.start
    );
    let trusted = [
        "every other position: a sample proves no result, not even its own",
        "the counts that the table states",
    ];
    Ok(Checked { claim, trusted: trusted.map(String::from).into() })
}

fn checked_value(
    rules: &Rules,
    position: &Position,
    table: &Table<'_>,
    successors: &mut Vec<Position>,
) -> Result<Value, Refusal> {
    successors.clear();
    position.list_successors(rules, successors);
    let (value, expected) = (position.look_up(table)?, value_by_moves(rules, successors, table)?);
    require!(
        value == expected,
        "it gives {value:?} for {}, but its own values after each move give {expected:?}",
        position.sfen(rules)
    );
    Ok(value)
}

fn value_by_moves(
    rules: &Rules,
    successors: &[Position],
    table: &Table<'_>,
) -> Result<Value, Refusal> {
    let (mut quickest_win, mut slowest_loss, mut can_draw) = (None::<u32>, 0, false);
    for next in successors {
        match next.settled_value(rules).map_or_else(|| next.look_up(table), Ok)? {
            Value::Loss(plies) => {
                quickest_win = Some(quickest_win.unwrap_or(u32::MAX).min(plies.saturating_add(1)))
            }
            Value::Win(plies) => slowest_loss = slowest_loss.max(plies.saturating_add(1)),
            Value::Draw => can_draw = true,
        }
    }
    Ok(quickest_win
        .map_or(if can_draw { Value::Draw } else { Value::Loss(slowest_loss) }, Value::Win))
}
