//! Proofs that a Mastermind or Wordle strategy is the best, or that there is none.
//!
//! The strategy is played out. That none is better is the first *goal*: a lower bound on the total
//! of a set of secrets. A *claim* meets a goal by going through every guess, and may set further
//! goals, which later claims must meet. The proof holds if no goal is left.
//!
//! | file | job |
//! | --- | --- |
//! | [`header`] | what is to be shown, and its first goal |
//! | [`claim`] | when a claim holds |
//! | [`goals`] | the goals that are still open |
//! | [`bounds`] | the bounds that need no claim |
//! | [`allowed`] | which guesses a claim must go through |
//! | [`renaming`], [`maps`] | permuting the pegs and the colours, or the guesses of a table |
//! | [`guesses`], [`answers`], [`partition`] | the numbered guesses, and how they split a set |
//! | [`screen`] | counts for many guesses at once |
//! | [`row`] | the text |
//!
//! `docs/mastermind-proofs.md` describes the file, and proves the rules and the lemmas.

mod allowed;
mod answers;
mod bounds;
mod claim;
mod goals;
mod guesses;
mod header;
mod maps;
mod partition;
mod renaming;
mod row;
mod screen;
#[cfg(test)]
mod tests;

use hissho_files::DocumentStream;
use hissho_job::Job;
use rayon::prelude::*;

use self::answers::Answers;
use self::claim::Claim;
use self::goals::Goals;
use self::guesses::Guesses;
use self::header::Header;
use self::partition::Partition;
use self::row::{Row, Rows, at_line};
use super::game::Game;
use super::replay::{self, Cost, replay};
use super::rules::Rules;
use crate::refusal::{Checked, Refusal, require};

/// The claims that wait for each thread before their unlisted guesses are checked.
const CLAIMS_FOR_THREAD: usize = 64;

pub(crate) fn check(file: &mut DocumentStream<'_>, job: &Job) -> Result<Checked, Refusal> {
    let mut header = Header::read(&file.fields)?;
    let mut rows = Rows::open(file, job)?;
    let mut guesses = Guesses::read(&mut header.rules.game, header.is_weighted, &mut rows, job)?;
    // A guess that may be the secret keeps to every hint.
    guesses.has_hints = header.rules.hard && !header.rules.consistent;
    if matches!(header.rules.game, Game::Table(_)) {
        maps::read(&mut guesses, &mut rows)?;
    }
    if header.least.is_some() {
        header.require_attained(&play_strategy(&header.rules, &guesses, &mut rows, job)?)?;
    }
    let answers = Answers::new(&header.rules.game, &guesses, job)?;
    maps::check_answers(&answers, job)?;
    job.stage("checking the claims", None);
    check_lower_bound(&header, &answers, &mut rows, job)?;
    Ok(header.checked(&guesses))
}

/// Checks the `play` rows just as the rows of a strategy file.
fn play_strategy(
    rules: &Rules,
    guesses: &Guesses,
    rows: &mut Rows<'_, '_>,
    job: &Job,
) -> Result<Cost, Refusal> {
    let memory = job.empty_reservation();
    let mut plays = Vec::new();
    while let Some((line, Row::Play(numbers))) = rows.next_if(|row| matches!(row, Row::Play(_)))? {
        let mut play = replay::Row { line, guesses: Vec::new() };
        for number in numbers {
            let spelling = guesses.spelling(number).map_err(at_line(line))?;
            memory.grow((4 * size_of::<replay::Row>() + spelling.len()) as u64)?;
            play.guesses.push(spelling.to_owned());
        }
        plays.push(play);
    }
    replay(plays, rules, job)
}

/// Checks the remaining rows, which must meet the header's goal and all that it leads to.
fn check_lower_bound(
    header: &Header,
    answers: &Answers<'_>,
    rows: &mut Rows<'_, '_>,
    job: &Job,
) -> Result<(), Refusal> {
    let mut goals = Goals::new(job);
    let mut partition = Partition::new(answers, job)?;
    let first_goal = header.first_goal(answers.guesses);
    if let Some(first_guess) = &header.rules.first_guess {
        // Only one guess competes, so it alone is listed. No guess has more parts than secrets.
        let Some((line, Row::Guess(case))) = rows.next()? else {
            return Err(Refusal::Wrong("it does not list its first guess".to_owned()));
        };
        let listed = answers.guesses.spelling(case.guess).map_err(at_line(line))?;
        require!(listed == first_guess, "line {line} is not for the first guess");
        let branching = first_goal.secrets.len();
        let mut claim = Claim::new(first_goal, branching, line, job)?;
        claim.add_case(&case, &mut partition, &mut goals).map_err(at_line(line))?;
    } else {
        goals.add(first_goal)?;
    }

    let mut waiting = Vec::new();
    while let Some((line, row)) = rows.next()? {
        let Row::Claim { goal, branching } = row else {
            return Err(Refusal::Wrong(format!("line {line} is out of place")));
        };
        goals.meet(&goal).map_err(at_line(line))?;
        let mut claim = Claim::new(goal, branching, line, job)?;
        while let Some((line, row)) = rows.next_if(|row| !matches!(row, Row::Claim { .. }))? {
            let added = match row {
                Row::Symmetry(renaming) => claim.add_symmetry(renaming, answers.guesses),
                Row::Guess(case) => claim.add_case(&case, &mut partition, &mut goals),
                _ => return Err(Refusal::Wrong(format!("line {line} is out of place"))),
            };
            added.map_err(at_line(line))?;
        }
        waiting.push(claim);
        if waiting.len() == CLAIMS_FOR_THREAD * job.threads() {
            check_unlisted(&mut waiting, header.rules.consistent, answers, job)?;
        }
    }
    check_unlisted(&mut waiting, header.rules.consistent, answers, job)?;
    goals.require_none_open()
}

/// Checks the guesses that `claims` do not list, on all threads, and reports the earliest fault.
fn check_unlisted(
    claims: &mut Vec<Claim>,
    consistent: bool,
    answers: &Answers<'_>,
    job: &Job,
) -> Result<(), Refusal> {
    const CLAIMS_FOR_TASK: usize = 16;
    let check = |claims: &[Claim]| {
        let mut partition = Partition::new(answers, job)?;
        for claim in claims {
            claim.check_unlisted(consistent, &mut partition, job).map_err(at_line(claim.line))?;
            job.advance(1)?;
        }
        Ok(())
    };
    let fault = claims.par_chunks(CLAIMS_FOR_TASK).map(check).find_first(Result::is_err);
    claims.clear();
    fault.unwrap_or(Ok(()))
}
