//! What each guess of a game cost, against the best that could have been made in its place.

use std::time::{Duration, Instant};

use hissho_job::{Job, Stop};

use super::clue::{Clue, contradiction, fitting, hints};
use super::has_time_for_table;
use crate::bounds::IMPOSSIBLE;
use crate::failure::Failure;
use crate::game::Game;
use crate::heuristic;
use crate::options::Options;
use crate::prepared::Prepared;
use crate::scorer::Scorer;
use crate::search::{Outcome, Problem};

/// One guess of a game, beside the best. Its figures are the objective from that guess on, over all
/// secrets that were left and with the best play after it, so luck has no part in them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "ReviewedGuess"))]
#[non_exhaustive]
pub struct Turn {
    /// The guess that was made.
    pub guess: String,
    /// The answer that it got.
    pub answer: String,
    /// How many secrets were left before it.
    pub remaining: usize,
    /// What a total is divided by for its average: those secrets, or the sum of their weights.
    pub weight: u64,
    /// The least objective after this guess, if that was proved.
    pub played: Option<u64>,
    /// The least objective after any guess, if that was proved.
    pub best: Option<u64>,
    /// The best guess that was found; this one, unless another is better.
    pub best_guess: Option<String>,
    /// How far `played` is above `best`, if both were proved.
    pub cost: Option<u64>,
    /// The cost is proved to be no less than this.
    pub cost_at_least: u64,
    /// Why the guess has no cost, if that is not for want of time.
    pub fault: Option<String>,
}

/// Reviews each of `clues`, up to the one that finds the secret. All share one `patience`.
pub fn review(
    game: &Game,
    clues: &[&str],
    options: &Options,
    patience: Duration,
    job: &Job,
) -> Result<Vec<Turn>, Failure> {
    heuristic::check_size(game)?;
    options.check(game)?;
    let mut clues: Vec<Clue> =
        clues.iter().map(|clue| Clue::parse(game, clue)).collect::<Result<_, _>>()?;
    let _memory = heuristic::reserve(game, job)?;
    if fitting(game, &Vec::from_iter(&clues), job)?.is_empty() {
        return Err(contradiction(game, &clues, job)?.into());
    }
    if let Some(winning) = clues.iter().position(|clue| clue.fits(game, &clue.letters)) {
        clues.truncate(winning + 1);
    }
    let reviewer = Reviewer {
        game,
        options,
        pairs_a_second: Scorer::new(game).pairs_a_second(),
        deadline: Instant::now().checked_add(patience),
        job,
    };
    // The last guesses are the quickest to judge, so they go first.
    let mut turns = Vec::new();
    for (turn, clue) in clues.iter().enumerate().rev() {
        turns.push(job.run(|| reviewer.turn(&clues[..turn], clue))?);
    }
    turns.reverse();
    Ok(turns)
}

struct Reviewer<'a> {
    game: &'a Game,
    options: &'a Options,
    pairs_a_second: f64,
    deadline: Option<Instant>,
    job: &'a Job,
}

impl Reviewer<'_> {
    fn turn(&self, earlier: &[Clue], clue: &Clue) -> Result<Turn, Stop> {
        let game = self.game;
        let mut secrets = Vec::new();
        for secret in game.secrets() {
            let letters = game.letters(secret);
            if earlier.iter().all(|clue| clue.fits(game, &letters)) {
                secrets.push(secret);
            }
        }
        let mut turn = Turn {
            guess: clue.guess.clone(),
            answer: clue.reply.to_string(),
            remaining: secrets.len(),
            weight: game.weights().sum(&secrets),
            played: None,
            best: None,
            best_guess: None,
            cost: None,
            cost_at_least: 0,
            fault: None,
        };
        let guess = self.allowed_guess(earlier, clue, &secrets);
        turn.fault = guess.err().map(str::to_owned);
        // As with advice, a limit of the job leaves the figures open and is no failure.
        match self.compare(earlier, guess.ok(), &secrets, &mut turn) {
            Err(Stop::Interrupted) => Err(Stop::Interrupted),
            _ => Ok(turn),
        }
    }

    /// The number of the clue's guess, or why the rules do not allow it.
    fn allowed_guess(
        &self,
        earlier: &[Clue],
        clue: &Clue,
        secrets: &[usize],
    ) -> Result<usize, &'static str> {
        let Self { game, options, .. } = *self;
        let guess = game.parse(&clue.guess).map_err(|_| "it is not in the lists of words")?;
        if options.consistent && secrets.binary_search(&guess).is_err() {
            return Err("it could not be the secret, so it is not a consistent guess");
        }
        let hints = hints(game, options, earlier, secrets[0]);
        if !hints.allow(&game.letters(secrets[0]), &clue.letters) {
            return Err("it breaks hard mode");
        }
        Ok(guess)
    }

    /// Fills in as many of the turn's figures as there is time for.
    fn compare(
        &self,
        earlier: &[Clue],
        guess: Option<usize>,
        secrets: &[usize],
        turn: &mut Turn,
    ) -> Result<(), Stop> {
        let Self { game, options, deadline, job, .. } = *self;
        game.check_size()?;
        let time_left =
            deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
        if !has_time_for_table(game, secrets, self.pairs_a_second, time_left) {
            return Ok(());
        }
        let prepared = Prepared::new(game, secrets.iter().copied(), options, job)?;
        let hints = hints(game, options, earlier, secrets[0]);
        let depth = options.depth(earlier.len());
        let problem =
            |first, deadline| Problem { hints, depth, deadline, ..prepared.problem(first) };
        let solve = |problem: Problem<'_>| match problem.solve(job) {
            Outcome { stop: Some(Stop::Interrupted), .. } => Err(Stop::Interrupted),
            outcome => Ok(outcome),
        };
        let any = problem(None, deadline);

        let mut played_at_least = 0;
        if guess.is_some() {
            let halfway = deadline.map(|end| end - time_left / 2);
            let outcome = solve(problem(guess, halfway))?;
            match (&outcome.best, outcome.stop) {
                (Some(tree), None) => turn.played = Some(any.value(tree)),
                (None, None) => {
                    turn.fault =
                        Some("no strategy keeps to the limit on guesses after it".to_owned());
                }
                (_, Some(_)) if outcome.at_least < IMPOSSIBLE => played_at_least = outcome.at_least,
                (_, Some(_)) => {}
            }
        }
        let outcome = solve(any)?;
        let Some(tree) = &outcome.best else { return Ok(()) };
        let best_at_most = any.value(tree);
        turn.best = outcome.stop.is_none().then_some(best_at_most);
        turn.cost = turn.played.zip(turn.best).map(|(played, best)| played - best);
        turn.cost_at_least = turn.played.unwrap_or(played_at_least).saturating_sub(best_at_most);
        let is_as_good = turn.played.is_some_and(|played| played <= best_at_most);
        turn.best_guess = Some(if is_as_good { turn.guess.clone() } else { game.text(tree.guess) });
        Ok(())
    }
}
