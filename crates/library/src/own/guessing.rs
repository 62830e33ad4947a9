//! Guessing games.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use hissho_mastermind::{Objective, Plan, Tabulated, Unfinished};
use hissho_text::counted;

use super::fallible::{TryGuessingGame, failed};
use super::numbering::Numbering;
use super::shown::shown;
use crate::bounds::{Bounds, Quantity};
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;

/// Which strategies compete, and for what.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuessingOptions {
    /// What to make least.
    pub objective: Objective,
    /// No secret may take more guesses than this.
    pub max_guesses: Option<u32>,
}

/// What to do from some point of a game on, for secrets `S`, guesses `G` and answers `A`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strategy<S, G, A> {
    /// The guess to make, unless the game is over.
    pub guess: Option<G>,
    /// The secret with which the game ends here: the only one left, or the one that the guess names.
    pub found: Option<S>,
    /// Each answer that the other secrets can give, and what follows it.
    pub branches: Vec<(A, Self)>,
}

impl<S, G, A> Strategy<S, G, A> {
    /// The number of secrets that it finds.
    pub fn secrets(&self) -> u64 {
        u64::from(self.found.is_some()) + self.next().map(Self::secrets).sum::<u64>()
    }

    /// The sum of the guesses over those secrets.
    pub fn total(&self) -> u64 {
        let here = if self.guess.is_some() { self.secrets() } else { 0 };
        here + self.next().map(Self::total).sum::<u64>()
    }

    /// The most guesses that a secret takes.
    pub fn worst(&self) -> u32 {
        u32::from(self.guess.is_some()) + self.next().map(Self::worst).fold(0, u32::max)
    }

    fn next(&self) -> impl Iterator<Item = &Self> {
        self.branches.iter().map(|(_, next)| next)
    }
}

type StrategyFor<G> = Strategy<
    <G as TryGuessingGame>::Secret,
    <G as TryGuessingGame>::Guess,
    <G as TryGuessingGame>::Answer,
>;

fn refuse<T>(message: impl std::fmt::Display) -> Result<T> {
    Err(Error::input(message))
}

/// Finds a strategy and proves that none is better.
///
/// # Errors
///
/// [`ErrorKind::NoStrategy`] if no guess tells two secrets apart, which the message names, or if no
/// strategy meets the limit on guesses. At a limit of the job, the error may [know](Error::known)
/// `total_at_least` and `total_at_most`, or the same for `worst`.
pub fn strategy<G: TryGuessingGame>(
    game: &G,
    options: &GuessingOptions,
    Job { engine: job, .. }: &Job,
) -> Result<StrategyFor<G>> {
    let listing = Listing::of(game, job)?;
    let table = &listing.table;
    let secrets = &listing.secrets.positions;
    if let Some(twins) = game.run_solver(|| table.twins(job))? {
        let [one, other] = twins.map(|secret| shown(&secrets[secret]));
        let message = format!("no guess tells the secrets {one} and {other} apart");
        return Err(Error::new(ErrorKind::NoStrategy, message));
    }
    match game.run_solver(|| table.solve(options.objective, options.max_guesses, job)) {
        Ok(Some(plan)) => listing.strategy(game, &plan),
        Ok(None) => {
            let guesses = counted(options.max_guesses.unwrap_or_default(), "guess", "guesses");
            let message = format!("no strategy finds every secret in {guesses}");
            Err(Error::new(ErrorKind::NoStrategy, message))
        }
        Err(Unfinished(stop, [at_least, at_most])) => {
            let quantity = match options.objective {
                Objective::Worst => Quantity::Worst,
                _ => Quantity::Total,
            };
            let [at_least, at_most] = [at_least, at_most].map(|bound| bound.map(u64::from));
            Err(Error::from(stop).with_bounds(Bounds { quantity, at_least, at_most }))
        }
    }
}

/// The secrets and the guesses that matter, numbered as in their table.
struct Listing<G: TryGuessingGame> {
    secrets: Numbering<G::Secret>,
    guesses: Numbering<G::Guess>,
    table: Tabulated,
}

impl<G: TryGuessingGame> Listing<G> {
    fn of(game: &G, job: &hissho_job::Job) -> Result<Self> {
        job.stage("listing the answers", None);
        let mut secrets = Numbering::new(job);
        let mut guesses = Numbering::new(job);
        for secret in game.try_secrets().map_err(failed)? {
            Tabulated::check_size(secrets.number(secret, job)? as usize + 1)?;
        }
        let all = &secrets.positions;
        let Some(first) = all.first() else { return refuse("the game has no secret") };
        let is_named = game.try_winning_guess(first).map_err(failed)?.is_some();
        let mut table = Tabulated::new(all.len(), is_named, job)?;
        let mut add = |guess: &G::Guess| -> Result<bool> {
            // Answers are numbered in the order in which they first occur.
            let mut numbers = HashMap::with_hasher(RandomState::default());
            let mut answers = Vec::with_capacity(all.len());
            for secret in all {
                job.advance(1)?;
                let next = numbers.len() as u16;
                let answer = game.try_answer(secret, guess).map_err(failed)?;
                answers.push(*numbers.entry(answer).or_insert(next));
            }
            Ok(table.add_guess(answers.into())?)
        };
        for (place, secret) in all.iter().enumerate() {
            match game.try_winning_guess(secret).map_err(failed)? {
                Some(guess) if is_named => {
                    add(&guess)?;
                    let earlier = guesses.number(guess, job)? as usize;
                    if earlier != place {
                        let [one, other] = [&all[earlier], secret].map(shown);
                        return refuse(format!("{one} and {other} have the same winning guess"));
                    }
                }
                None if !is_named => {}
                _ => {
                    let [one, other] = [first, secret].map(shown);
                    return refuse(format!("only one of {one} and {other} has a winning guess"));
                }
            }
        }
        for guess in game.try_guesses().map_err(failed)? {
            job.check()?;
            if !guesses.positions.contains(&guess) && add(&guess)? {
                guesses.number(guess, job)?;
            }
        }
        Ok(Self { secrets, guesses, table })
    }

    fn strategy(&self, game: &G, plan: &Plan) -> Result<StrategyFor<G>> {
        let secrets = &self.secrets.positions;
        let guess = plan.guess.map(|guess| self.guesses.positions[guess].clone());
        let mut branches = Vec::new();
        if let Some(guess) = &guess {
            for (secret, next) in &plan.branches {
                let answer = game.try_answer(&secrets[*secret], guess).map_err(failed)?;
                branches.push((answer, self.strategy(game, next)?));
            }
        }
        Ok(Strategy { guess, found: plan.found.map(|secret| secrets[secret].clone()), branches })
    }
}
