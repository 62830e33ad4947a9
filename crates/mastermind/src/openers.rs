//! The best first guesses of a game.

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use hissho_text::InputError;

use crate::failure::Failure;
use crate::game::Game;
use crate::ids::CodeId;
use crate::objective::Objective;
use crate::options::Options;
use crate::prepared::Prepared;

/// A first guess, with the least total of any strategy that starts with it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Opener {
    /// The guess.
    pub guess: String,
    /// The least total after it, which is proved.
    pub total: u64,
}

/// The best first guesses.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ranking {
    /// The lowest total first, and equal totals in dictionary order.
    pub openers: Vec<Opener>,
    /// How many first guesses compete: every word, or the lowest code of each class.
    pub candidates: usize,
    /// How many of those are listed, or proved to come after those that are.
    pub compared: usize,
    /// What a total is divided by for its average: the number of secrets, or the sum of their weights.
    pub weight: u64,
}

/// The `top` first guesses, with the reason if the ranking was stopped before it compared them all.
/// It shares the checkpoint of [`solve_from`](crate::solve_from), whatever `top` is.
pub fn openers(
    game: &Game,
    options: &Options,
    top: usize,
    checkpoint: Option<&Checkpoint>,
    job: &Job,
) -> Result<(Ranking, Option<Stop>), Failure> {
    check_ranking(options, top)?;
    game.check_size()?;
    options.check(game)?;
    let name = |guess: CodeId| game.text(guess.into());
    let ranked = job.run(|| {
        let prepared = Prepared::new(game, game.secrets(), options, job)?;
        Ok::<_, Stop>(prepared.problem(None).rank(top, &name, checkpoint, job))
    })?;
    if ranked.leaders.is_empty() {
        return Err(ranked.stop.map_or(Failure::NoStrategy, Failure::from));
    }
    let leaders = ranked.leaders.iter();
    let ranking = Ranking {
        openers: leaders.map(|one| Opener { guess: name(one.guess), total: one.bound }).collect(),
        candidates: ranked.openers,
        compared: ranked.compared,
        weight: game.weight(),
    };
    Ok((ranking, ranked.stop))
}

/// Fails unless first guesses can be ranked under these options.
pub fn check_ranking(options: &Options, top: usize) -> Result<(), InputError> {
    let fault = if top == 0 {
        "ask for at least one first guess"
    } else if options.first_guess.is_some() {
        "first guesses are ranked against each other, so none can be fixed; `solve --first` gives the total of one"
    } else if options.objective != Objective::Total {
        "first guesses are ranked by their totals; a limit on guesses bounds the worst case"
    } else {
        return Ok(());
    };
    Err(InputError::new(fault))
}
