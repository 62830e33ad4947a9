//! Solving a whole game.

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};

use crate::bounds::IMPOSSIBLE;
use crate::failure::{Failure, Known};
use crate::game::{Definition, Game};
use crate::options::Options;
use crate::prepared::Prepared;
use crate::search::Outcome;
use crate::strategy::Strategy;

/// Finds a strategy and proves that none is better.
pub fn solve(game: &Game, options: &Options, job: &Job) -> Result<Strategy, Failure> {
    solve_from(game, options, None, job)
}

/// What a checkpoint states that it is for. It does not depend on how the colours are named.
pub fn work(game: &Game, options: &Options) -> Result<String, Failure> {
    game.check_size()?;
    let Options { objective, consistent, max_guesses, .. } = options;
    let objective = objective.name();
    // A rule is stated only where it applies, so that a checkpoint without it stays valid.
    let if_so = |applies: bool, line: &'static str| if applies { line } else { "" };
    let hard = if_so(options.hard, "\nhard: true");
    let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".to_owned());
    let (plain, rules) = match game.definition() {
        Definition::Codes { pegs, letters, repeats, black_only } => {
            let black_only = if_so(black_only, "\nblack-only: true");
            let colors = letters.chars().count();
            (
                &Game::new(pegs as u32, colors as u32, repeats)?,
                format!("pegs: {pegs}\ncolors: {colors}\nrepeats: {repeats}{black_only}"),
            )
        }
        Definition::Words { secrets, guesses, same_letters, weights } => {
            let lines = |name: &str, words: Vec<String>| {
                String::from_iter(words.iter().map(|word| format!("\n{name}: {word}")))
            };
            let same_letters = lines("same-letters", same_letters);
            let weights = lines("weight", weights.iter().flatten().map(u64::to_string).collect());
            (
                game,
                format!(
                    "words{same_letters}{}{}{weights}",
                    lines("secret", secrets),
                    lines("guess", guesses)
                ),
            )
        }
    };
    Ok(format!(
        "mastermind\n{rules}\nobjective: {objective}\nconsistent: {consistent}{hard}\nmax-guesses: {}\nfirst-guess: {}",
        or_none(max_guesses.map(|limit| limit.to_string())),
        or_none(options.first(game)?.map(|guess| plain.text(guess))),
    ))
}

/// Like [`solve`], but goes on from a checkpoint for this [`work`] and saves to it.
pub fn solve_from(
    game: &Game,
    options: &Options,
    checkpoint: Option<&Checkpoint>,
    job: &Job,
) -> Result<Strategy, Failure> {
    game.check_size()?;
    let first = options.first(game)?;
    let Outcome { best, at_least, stop } = job.run(|| {
        let prepared = Prepared::new(game, game.secrets(), options, job)?;
        Ok::<_, Stop>(prepared.problem(first).solve_from(checkpoint, job))
    })?;
    let best = best.map(|tree| Strategy::new(game, options, tree, stop.is_none()));
    match stop {
        None => best.ok_or(Failure::NoStrategy),
        Some(stop) => {
            let at_least = (1..IMPOSSIBLE).contains(&at_least).then_some(at_least);
            Err(Failure::Stopped(stop, Known { at_least, best: best.map(Box::new) }))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use hissho_job::Limits;

    use super::*;
    use crate::objective::Objective;

    #[test]
    fn closing_the_bounds_in_rounds_reaches_the_published_totals() {
        let game = Game::new(4, 6, true).unwrap();
        for (consistent, max_guesses, total) in
            [(false, None, 5625), (false, Some(5), 5626), (true, None, 5660)]
        {
            let options = Options { consistent, max_guesses, ..Options::default() };
            assert_eq!(solve(&game, &options, &Job::with_threads(2)).unwrap().total(), total);
        }
    }

    #[test]
    fn a_search_that_is_stopped_again_and_again_reaches_the_same_optimum_and_repeats_little() {
        let game = Game::new(4, 6, true).unwrap();
        for (objective, consistent, max_guesses, optimum) in [
            (Objective::Total, false, None, 5625),
            (Objective::Total, false, Some(5), 5626),
            (Objective::Total, true, None, 5660),
            (Objective::Worst, false, None, 5),
        ] {
            let options = Options { objective, consistent, max_guesses, ..Options::default() };
            let file = tempfile::NamedTempFile::new().unwrap();
            let work = work(&game, &options).unwrap();
            let run = |time: Option<Duration>| {
                let checkpoint = Checkpoint::open(file.path(), &work, Duration::MAX).unwrap();
                let job = Job::new(Limits { time, threads: 1.try_into().ok(), memory: None });
                let ended = solve_from(&game, &options, Some(&checkpoint), &job);
                assert!(checkpoint.failure().is_none());
                let value = |best: Strategy| match objective {
                    Objective::Total => best.total(),
                    Objective::Worst => best.worst().into(),
                };
                ended.ok().map(|best| (value(best), job.progress().done))
            };
            let mut times = (1..).map(|step| Some(Duration::from_millis(3 * step)));
            assert_eq!(times.find_map(run).unwrap().0, optimum);
            if objective == Objective::Total {
                let (again, steps) = run(None).unwrap();
                let fresh = Job::with_threads(1);
                solve(&game, &options, &fresh).unwrap();
                assert_eq!(again, optimum);
                assert!(steps < fresh.progress().done, "{steps} steps");
            }
        }
    }
}
