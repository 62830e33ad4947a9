//! Solving a whole game.

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use hissho_text::InputError;

use crate::search::{Depth, Opening, Outcome, Problem};
use crate::symmetry::SetSymmetries;
use crate::{CodeId, Definition, Game, Strategy};

/// What a strategy should make least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Objective {
    /// The sum of the guesses over all secrets, and so their average.
    #[default]
    Total,
    /// The most guesses that any secret takes.
    Worst,
}

/// Which strategies compete, and for what.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What to make least.
    pub objective: Objective,
    /// Allows only guesses that may be the secret.
    pub consistent: bool,
    /// No secret may take more guesses than this.
    pub max_guesses: Option<u32>,
    /// Fixes the first guess.
    pub first_guess: Option<String>,
}

impl Options {
    pub(crate) fn first(&self, game: &Game) -> Result<Option<usize>, InputError> {
        match self.first_guess.as_deref().map(|guess| game.parse(guess)).transpose()? {
            Some(guess) if self.consistent && !game.may_be_secret(guess) => {
                Err(InputError::new(format!(
                    "`{}` is never the secret, so it is not a consistent guess",
                    game.text(guess)
                )))
            }
            first => Ok(first),
        }
    }

    /// The guesses that are left once `played` have been made.
    pub(crate) fn depth(&self, played: usize) -> Depth {
        let left = |limit: u32| (limit as usize).saturating_sub(played).min(Depth::MAX.into());
        self.max_guesses.map_or(Depth::MAX, |limit| left(limit) as Depth)
    }
}

/// What a search that did not finish has found.
#[derive(Clone, Debug, Default)]
pub struct Known {
    /// No strategy has a lower objective.
    pub at_least: Option<u32>,
    /// The best strategy so far.
    pub best: Option<Box<Strategy>>,
}

/// Why there is no result to give.
#[derive(Clone, Debug)]
pub enum Failure {
    /// A guess or an answer is wrong.
    Input(InputError),
    /// It is proved that no strategy finds every secret within the limit on guesses.
    NoStrategy,
    /// The work did not finish.
    Stopped(Stop, Known),
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop, Known::default())
    }
}

/// Finds a strategy and proves that none is better.
pub fn solve(game: &Game, options: &Options, job: &Job) -> Result<Strategy, Failure> {
    solve_from(game, options, None, job)
}

/// What a checkpoint states that it is for. It does not depend on how the colours are named.
pub fn work(game: &Game, options: &Options) -> Result<String, Failure> {
    game.check_size()?;
    let Options { objective, consistent, max_guesses, .. } = options;
    let objective = if *objective == Objective::Total { "total" } else { "worst" };
    let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".to_owned());
    let (plain, rules) = match game.definition() {
        Definition::Codes { pegs, letters, repeats } => {
            let colors = letters.chars().count();
            (
                &Game::new(pegs as u32, colors as u32, repeats)?,
                format!("pegs: {pegs}\ncolors: {colors}\nrepeats: {repeats}"),
            )
        }
        Definition::Words { secrets, guesses, same_letters } => {
            let lines = |name: &str, words: Vec<String>| {
                String::from_iter(words.iter().map(|word| format!("\n{name}: {word}")))
            };
            let same_letters = lines("same-letters", same_letters);
            (
                game,
                format!(
                    "words{same_letters}{}{}",
                    lines("secret", secrets),
                    lines("guess", guesses)
                ),
            )
        }
    };
    Ok(format!(
        "mastermind\n{rules}\nobjective: {objective}\nconsistent: {consistent}\nmax-guesses: {}\nfirst-guess: {}",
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
    let opening =
        options.first(game)?.map_or(Opening::Any, |guess| Opening::Fixed(guess as CodeId));
    let secrets: Vec<CodeId> = game.secrets().map(|secret| secret as CodeId).collect();
    let symmetries = game.codes().map(SetSymmetries::new);
    let Outcome { best, at_least, stop } = job.run(|| {
        let problem = Problem {
            answers: &game.answers(&secrets, job)?,
            symmetries: symmetries.as_ref(),
            secrets: &secrets,
            objective: options.objective,
            consistent: options.consistent,
            depth: options.depth(0),
            opening,
            deadline: None,
        };
        Ok::<_, Stop>(problem.solve_from(checkpoint, job))
    })?;
    let best = best.map(|tree| Strategy::new(game, options, tree, stop.is_none()));
    match stop {
        None => best.ok_or(Failure::NoStrategy),
        Some(stop) => {
            let at_least =
                u32::try_from(at_least).ok().filter(|bound| (1..u32::MAX).contains(bound));
            Err(Failure::Stopped(stop, Known { at_least, best: best.map(Box::new) }))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use hissho_job::Limits;

    use super::*;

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
            let options = Options { objective, consistent, max_guesses, first_guess: None };
            let (file, work) =
                (tempfile::NamedTempFile::new().unwrap(), work(&game, &options).unwrap());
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
                let (fresh, (again, steps)) = (Job::with_threads(1), run(None).unwrap());
                solve(&game, &options, &fresh).unwrap();
                assert_eq!(again, optimum);
                assert!(steps < fresh.progress().done, "{steps} steps");
            }
        }
    }
}
