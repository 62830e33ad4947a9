//! The plain test at positions drawn at random.

use hissho_job::{Job, Stop};
use hissho_text::counted;
use rand_core::RngCore;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::listing::{king_pairs, random_completion};
use super::plain::Checker;
use super::position::Position;
use super::probes::Passed;
use super::rules::Rules;
use super::table::Table;
use crate::refusal::{Checked, Refusal};
use crate::statement::Statement;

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
