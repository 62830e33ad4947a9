//! A guessing game as the table that the search takes.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use hissho_mastermind::{Names, NoSymmetry, Plan, Tabulated};

use super::fallible::{TryGuessingGame, failed};
use super::numbering::Numbering;
use super::shown::shown;
use super::strategy::Strategy;
use crate::error::{Error, Result};

pub(super) type StrategyFor<G> = Strategy<
    <G as TryGuessingGame>::Secret,
    <G as TryGuessingGame>::Guess,
    <G as TryGuessingGame>::Answer,
>;

fn refuse<T>(message: impl std::fmt::Display) -> Result<T> {
    Err(Error::input(message))
}

/// The secrets and the guesses that matter, numbered as in their table.
pub(super) struct Listing<G: TryGuessingGame> {
    pub(super) secrets: Numbering<G::Secret>,
    guesses: Numbering<G::Guess>,
    pub(super) table: Tabulated,
}

impl<G: TryGuessingGame> Listing<G> {
    pub(super) fn of(game: &G, job: &hissho_job::Job) -> Result<Self> {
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
        let weight = |secret| game.try_secret_weight(secret).map_err(failed);
        table.weigh(all.iter().map(weight).collect::<Result<_>>()?)?;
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
        let mut listing = Self { secrets, guesses, table };
        listing.add_symmetries(game, job)?;
        Ok(listing)
    }

    /// For each symmetry that the game lists, the number of each secret's image.
    fn images(&self, game: &G, job: &hissho_job::Job) -> Result<Vec<Vec<usize>>> {
        let secrets = &self.secrets.positions;
        let mut symmetries: Vec<Vec<usize>> = Vec::new();
        for (place, secret) in secrets.iter().enumerate() {
            job.check()?;
            let images = game.try_symmetric_secrets(secret).map_err(failed)?;
            Tabulated::check_symmetries(images.len())?;
            if place == 0 {
                symmetries.resize(images.len(), Vec::new());
            }
            if images.len() != symmetries.len() {
                let [one, other] = [&secrets[0], secret].map(shown);
                return refuse(format!(
                    "{one} and {other} have unequal numbers of symmetric secrets"
                ));
            }
            for (symmetry, image) in symmetries.iter_mut().zip(&images) {
                let Some(number) = secrets.get_index_of(image) else {
                    let [secret, image] = [secret, image].map(shown);
                    return refuse(format!(
                        "a symmetry maps {secret} to {image}, which is no secret"
                    ));
                };
                symmetry.push(number);
            }
        }
        Ok(symmetries)
    }

    fn add_symmetries(&mut self, game: &G, job: &hissho_job::Job) -> Result<()> {
        for (number, images) in (1..).zip(self.images(game, job)?) {
            let secret = |secret: usize| shown(&self.secrets.positions[secret]);
            let table = &mut self.table;
            let fault = match game.run_solver(|| table.add_symmetry(&images, job)) {
                Ok(()) => continue,
                Err(NoSymmetry::Stopped(stop)) => return Err(stop.into()),
                Err(NoSymmetry::SameImage([one, other])) => {
                    format!("{} and {} have the same image", secret(one), secret(other))
                }
                Err(NoSymmetry::OtherWeight(one)) => {
                    format!("{} and its image differ in weight", secret(one))
                }
                Err(NoSymmetry::UnmatchedGuess(guess)) => format!(
                    "no guess can stand for {} among the images",
                    shown(&self.guesses.positions[guess])
                ),
            };
            return refuse(format!("symmetry {number} does not keep the game: {fault}"));
        }
        Ok(())
    }

    pub(super) fn names(&self) -> Names {
        Names {
            secrets: self.secrets.positions.iter().map(shown).collect(),
            guesses: self.guesses.positions.iter().map(shown).collect(),
        }
    }

    pub(super) fn strategy(&self, game: &G, plan: &Plan) -> Result<StrategyFor<G>> {
        let secrets = &self.secrets.positions;
        let guess = plan.guess.map(|guess| self.guesses.positions[guess].clone());
        let mut branches = Vec::new();
        if let Some(guess) = &guess {
            for (secret, next) in &plan.branches {
                let answer = game.try_answer(&secrets[*secret], guess).map_err(failed)?;
                branches.push((answer, self.strategy(game, next)?));
            }
        }
        Ok(Strategy {
            guess,
            found: plan.found.map(|secret| secrets[secret].clone()),
            branches,
            found_weight: plan.found.map_or(0, |secret| self.table.weight(secret)),
            best_for: None,
        })
    }
}
