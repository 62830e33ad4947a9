//! Guessing games.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

use foldhash::fast::RandomState;
use hissho_mastermind::{Plan, Tabulated, Unfinished};
use hissho_text::counted;

use super::numbering::Numbering;
use super::{Objective, shown};
use crate::{Error, ErrorKind, Job, Result};

/// A game of finding a secret from the answers to guesses. It ends once the answers leave only one
/// secret, unless there are [winning guesses](Self::winning_guess).
///
/// ```
/// use hissho::own::{GuessingGame, GuessingOptions, strategy};
///
/// /// Is the number below this one?
/// struct Below;
///
/// impl GuessingGame for Below {
///     type Secret = u32;
///     type Guess = u32;
///     type Answer = bool;
///
///     fn secrets(&self) -> impl IntoIterator<Item = u32> {
///         0..16
///     }
///
///     fn guesses(&self) -> impl IntoIterator<Item = u32> {
///         0..16
///     }
///
///     fn answer(&self, secret: &u32, guess: &u32) -> bool {
///         secret < guess
///     }
/// }
///
/// let best = strategy(&Below, &GuessingOptions::default(), &hissho::Job::default())?;
/// assert_eq!((best.guess, best.worst()), (Some(8), 4));
/// # Ok::<(), hissho::Error>(())
/// ```
pub trait GuessingGame {
    /// What is to be found.
    type Secret: Clone + Eq + Hash + Debug;
    /// A question, which need not be of the same kind as a secret.
    type Guess: Clone + Eq + Hash + Debug;
    /// What the guesser is told.
    type Answer: Eq + Hash;

    /// All secrets. A repeated one counts once.
    fn secrets(&self) -> impl IntoIterator<Item = Self::Secret>;

    /// All guesses. Any of them may be made at any time.
    fn guesses(&self) -> impl IntoIterator<Item = Self::Guess>;

    /// The answer to `guess` when this is the secret.
    fn answer(&self, secret: &Self::Secret, guess: &Self::Guess) -> Self::Answer;

    /// For a game that, like Mastermind, goes on until the secret is named: the guess that names it.
    /// Each secret needs its own, which may be made whether or not it is among the guesses.
    fn winning_guess(&self, _secret: &Self::Secret) -> Option<Self::Guess> {
        None
    }

    /// Runs work that needs none of the game's code.
    #[doc(hidden)]
    fn aside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        work()
    }
}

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

type StrategyFor<G> =
    Strategy<<G as GuessingGame>::Secret, <G as GuessingGame>::Guess, <G as GuessingGame>::Answer>;

fn refuse<T>(message: impl ToString) -> Result<T> {
    Err(Error::new(ErrorKind::Input, message))
}

/// Finds a strategy and proves that none is better.
///
/// # Errors
///
/// [`ErrorKind::NoStrategy`] if no guess tells two secrets apart, which the message names, or if no
/// strategy meets the limit on guesses. At a limit of the job, the error may [know](Error::known)
/// `total_at_least` and `total_at_most`, or the same for `worst`.
pub fn strategy<G: GuessingGame>(
    game: &G,
    options: &GuessingOptions,
    Job(job, _): &Job,
) -> Result<StrategyFor<G>> {
    let listing = Listing::of(game, job)?;
    let (table, secrets) = (&listing.table, &listing.secrets.positions);
    if let Some(twins) = game.aside(|| table.twins(job))? {
        let [one, other] = twins.map(|secret| shown(&secrets[secret]));
        let message = format!("no guess tells the secrets {one} and {other} apart");
        return Err(Error::new(ErrorKind::NoStrategy, message));
    }
    match game.aside(|| table.solve(options.objective, options.max_guesses, job)) {
        Ok(Some(plan)) => Ok(listing.strategy(game, &plan)),
        Ok(None) => {
            let guesses = counted(options.max_guesses.unwrap_or_default(), "guess", "guesses");
            let message = format!("no strategy finds every secret in {guesses}");
            Err(Error::new(ErrorKind::NoStrategy, message))
        }
        Err(Unfinished(stop, [at_least, at_most])) => {
            let [low, high] = match options.objective {
                Objective::Worst => ["worst_at_least", "worst_at_most"],
                _ => ["total_at_least", "total_at_most"],
            };
            Err(Error::from(stop).with_bound(low, at_least).with_bound(high, at_most))
        }
    }
}

/// The secrets and the guesses that matter, numbered as in their table.
struct Listing<G: GuessingGame> {
    secrets: Numbering<G::Secret>,
    guesses: Numbering<G::Guess>,
    table: Tabulated,
}

impl<G: GuessingGame> Listing<G> {
    fn of(game: &G, job: &hissho_job::Job) -> Result<Self> {
        job.stage("listing the answers", None);
        let (mut secrets, mut guesses) = (Numbering::new(job), Numbering::new(job));
        for secret in game.secrets() {
            Tabulated::check_size(secrets.number(secret, job)? as usize + 1)?;
        }
        let all = &secrets.positions;
        let Some(first) = all.first() else { return refuse("the game has no secret") };
        let is_named = game.winning_guess(first).is_some();
        let mut table = Tabulated::new(all.len(), is_named, job)?;
        let mut add = |guess: &G::Guess| -> Result<bool> {
            let mut labels = HashMap::with_hasher(RandomState::default());
            let label = |secret| {
                let next = labels.len() as u16;
                job.advance(1).map(|()| *labels.entry(game.answer(secret, guess)).or_insert(next))
            };
            Ok(table.add_guess(all.iter().map(label).collect::<std::result::Result<_, _>>()?)?)
        };
        for (place, secret) in all.iter().enumerate() {
            match game.winning_guess(secret) {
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
        for guess in game.guesses() {
            job.check()?;
            if !guesses.positions.contains(&guess) && add(&guess)? {
                guesses.number(guess, job)?;
            }
        }
        Ok(Self { secrets, guesses, table })
    }

    fn strategy(&self, game: &G, plan: &Plan) -> StrategyFor<G> {
        let secrets = &self.secrets.positions;
        let guess = plan.guess.map(|guess| self.guesses.positions[guess].clone());
        let branch = |(secret, next): &(usize, Plan)| {
            Some((game.answer(&secrets[*secret], guess.as_ref()?), self.strategy(game, next)))
        };
        let branches = plan.branches.iter().filter_map(branch).collect();
        Strategy { guess, found: plan.found.map(|secret| secrets[secret].clone()), branches }
    }
}
