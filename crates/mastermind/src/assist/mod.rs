//! The next guess in a game that is under way.

mod clue;
mod review;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use hissho_job::{Job, Stop};

pub use self::clue::with_letters_of;
use self::clue::{Clue, contradiction, fitting, hints};
pub use self::review::{Turn, review};
use crate::failure::Failure;
use crate::game::Game;
use crate::game::score::Reply;
use crate::heuristic::{self, Heuristic, Player};
use crate::options::Options;
use crate::prepared::Prepared;
use crate::search::{Opening, Outcome, Problem};
use crate::tree::Tree;

/// The heuristic takes about as long as the search is allowed, within these bounds.
const SHORTEST_HEURISTIC: Duration = Duration::from_millis(100);
const LONGEST_HEURISTIC: Duration = Duration::from_secs(1);

/// What to guess next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The guess.
    pub guess: String,
    /// The secrets that fit the answers so far, in dictionary order.
    pub remaining: Vec<String>,
    /// Whether it is proved that no guess is better.
    pub optimal: bool,
    /// Whether the guess has been made already, and was right.
    pub solved: bool,
    /// The guesses from here on, summed over the remaining secrets, if a whole strategy was found.
    pub total: Option<u64>,
    /// What `total` is divided by for its average: the remaining secrets, or the sum of their weights.
    pub weight: u64,
    /// The most guesses from here on in that strategy.
    pub worst: Option<u32>,
    /// How many different answers the guess can get.
    pub parts: usize,
    /// The most secrets that one of those answers leaves.
    pub largest_part: usize,
    /// Why the guess cannot be the secret, if it cannot.
    pub ruled_out: Option<String>,
    /// The least that the objective can be after a guess that may be the secret, where the advised
    /// one may not and this was proved.
    pub best_possible: Option<u64>,
}

/// A game with some secrets left.
struct Position<'a> {
    game: &'a Game,
    options: &'a Options,
    clues: &'a [Clue],
    secrets: &'a [usize],
    /// Only before the first guess.
    first: Option<usize>,
    job: &'a Job,
}

/// The best guess after `clues`. If it is not proved within `patience`, the best so far.
pub fn assist(
    game: &Game,
    clues: &[&str],
    options: &Options,
    patience: Duration,
    job: &Job,
) -> Result<Advice, Failure> {
    heuristic::check_size(game)?;
    let clues: Vec<Clue> =
        clues.iter().map(|clue| Clue::parse(game, clue)).collect::<Result<_, _>>()?;
    let first = options.first(game)?.filter(|_| clues.is_empty());
    let _memory = heuristic::reserve(game, job)?;
    let secrets = fitting(game, &Vec::from_iter(&clues), job)?;
    if secrets.is_empty() {
        return Err(contradiction(game, &clues, job)?.into());
    }
    let position = Position { game, options, clues: &clues, secrets: &secrets, first, job };
    if clues.iter().any(|clue| clue.letters == game.letters(secrets[0])) && secrets.len() == 1 {
        let advice = position.advice(secrets[0], None);
        return Ok(Advice {
            optimal: true,
            solved: true,
            total: Some(0),
            worst: Some(0),
            ..advice
        });
    }
    job.run(|| {
        let player = Player::new(game, &secrets, Heuristic::Entropy, options, job);
        let guess = match first {
            Some(guess) => guess,
            None => position.by_heuristic(&player, patience)?,
        };
        let fallback = position.advice(guess, None);
        match position.by_search(patience, player.pairs_a_second()) {
            Ok(Some(advice)) => Ok(advice),
            Err(failure @ (Failure::NoStrategy | Failure::Stopped(Stop::Interrupted, _))) => {
                Err(failure)
            }
            _ => Ok(fallback),
        }
    })
}

/// Whether the table of answers for `secrets` takes only a small part of the `time` for a search.
fn has_time_for_table(game: &Game, secrets: &[usize], pairs_a_second: f64, time: Duration) -> bool {
    secrets.len() as f64 * game.guesses() as f64 <= pairs_a_second / 4.0 * time.as_secs_f64()
}

impl Position<'_> {
    /// The best of as many evenly spaced guesses as there is time for.
    fn by_heuristic(&self, player: &Player<'_>, patience: Duration) -> Result<usize, Stop> {
        let Self { game, secrets, .. } = *self;
        let history =
            Vec::from_iter(self.clues.iter().filter_map(|clue| game.parse(&clue.guess).ok()));
        let hints = hints(game, self.options, self.clues, secrets[0]);
        let guesses = player.guesses(secrets, &history, hints);
        let seconds = patience.clamp(SHORTEST_HEURISTIC, LONGEST_HEURISTIC).as_secs_f64();
        let pairs = guesses.len() as f64 * secrets.len() as f64;
        let step = (pairs / (player.pairs_a_second() * seconds)).ceil() as usize;
        let sample = Vec::from_iter(guesses.into_iter().step_by(step));
        Ok(player.best_of(secrets, &sample)?.guess)
    }

    /// `None` if there is no time even for the table of answers, or for a first strategy.
    fn by_search(
        &self,
        patience: Duration,
        pairs_a_second: f64,
    ) -> Result<Option<Advice>, Failure> {
        let Self { game, options, job, .. } = *self;
        let deadline = Instant::now().checked_add(patience);
        let depth = options.depth(self.clues.len());
        if self.secrets.len() <= 2 && self.first.is_none() {
            let leaf = |&guess: &usize| Tree { guess, finds: true, branches: Vec::new() };
            let weights = game.weights();
            let mut in_turn = self.secrets.to_vec();
            in_turn.sort_by_key(|&secret| Reverse(weights.of(secret)));
            let tree =
                Tree { branches: in_turn[1..].iter().map(leaf).collect(), ..leaf(&in_turn[0]) };
            let advice = Advice { optimal: true, ..self.advice(tree.guess, Some(&tree)) };
            return if tree.worst() <= depth.into() {
                Ok(Some(advice))
            } else {
                Err(Failure::NoStrategy)
            };
        }
        game.check_size()?;
        if !has_time_for_table(game, self.secrets, pairs_a_second, patience) {
            return Ok(None);
        }
        let prepared = Prepared::new(game, self.secrets.iter().copied(), options, job)?;
        let hints = hints(game, options, self.clues, self.secrets[0]);
        let problem = Problem { hints, depth, deadline, ..prepared.problem(self.first) };
        // A fixed guess is compared with no other.
        let (best, optimal) = match problem.solve(job) {
            Outcome { stop: Some(Stop::Interrupted), .. } => return Err(Stop::Interrupted.into()),
            Outcome { best: None, stop: None, .. } => return Err(Failure::NoStrategy),
            Outcome { best: None, .. } => return Ok(None),
            Outcome { best: Some(best), stop, .. } => {
                (best, stop.is_none() && self.first.is_none())
            }
        };
        let advice = |tree: &Tree| Advice { optimal, ..self.advice(tree.guess, Some(tree)) };
        if best.finds || !optimal {
            return Ok(Some(advice(&best)));
        }
        Ok(Some(match (Problem { opening: Opening::Possible, ..problem }).solve(job) {
            Outcome { stop: Some(Stop::Interrupted), .. } => return Err(Stop::Interrupted.into()),
            Outcome { best: Some(rival), .. } if problem.value(&rival) == problem.value(&best) => {
                advice(&rival)
            }
            Outcome { best: Some(rival), stop: None, .. } => {
                Advice { best_possible: Some(problem.value(&rival)), ..advice(&best) }
            }
            _ => advice(&best),
        }))
    }

    fn advice(&self, guess: usize, tree: Option<&Tree>) -> Advice {
        let game = self.game;
        let spelling = self.game.letters(guess);
        let mut sizes: HashMap<Reply, usize> = HashMap::new();
        for &secret in self.secrets {
            *sizes.entry(game.reply(&game.letters(secret), &spelling)).or_default() += 1;
        }
        let broken = self.clues.iter().find(|clue| !clue.fits(game, &spelling)).map(|clue| {
            let earlier = &clue.guess;
            let instead = game.reply(&spelling, &clue.letters);
            format!("{earlier} would then have got {instead}, not {}", clue.reply)
        });
        let unlisted =
            (!game.may_be_secret(guess)).then(|| "it is not in the list of secrets".to_owned());
        Advice {
            guess: game.text(guess),
            remaining: self.secrets.iter().map(|&secret| game.text(secret)).collect(),
            optimal: false,
            solved: false,
            total: tree.map(|tree| tree.total(&game.weights())),
            weight: game.weights().sum(self.secrets),
            worst: tree.map(Tree::worst),
            parts: sizes.len(),
            largest_part: sizes.into_values().fold(0, usize::max),
            ruled_out: broken.or(unlisted),
            best_possible: None,
        }
    }
}
