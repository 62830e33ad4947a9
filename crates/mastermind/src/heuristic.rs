//! Strategies that judge each guess only by the sizes of the parts that it leaves.

use hissho_job::{Job, Stop, with_simd};
use rayon::prelude::*;

use crate::failure::Failure;
use crate::game::Game;
use crate::game::codes::Code;
use crate::game::hints::Hints;
use crate::options::Options;
use crate::scorer::{Label, Scorer};
use crate::strategy::Strategy;
use crate::symmetry::stabilizer;
use crate::tree::{MOST_GUESSES, TOO_DEEP, Tree};

/// From this many secrets on, symmetries and threads are worth their cost.
const LARGE: usize = 64;

/// A rule of thumb for the next guess. Ties go to a guess that may be the secret, then to the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Heuristic {
    /// The least size of the largest part.
    Knuth,
    /// The least sum of `n²` over the sizes of the parts.
    ExpectedSize,
    /// The least sum of `n log n`.
    Entropy,
    /// The most parts.
    MostParts,
    /// The lowest secret that is still possible.
    First,
}

impl Heuristic {
    /// The cost of a guess once one of its parts has grown by a [step](Self::steps).
    #[inline(always)]
    fn add(self, cost: u64, step: u64) -> u64 {
        if self == Self::Knuth { cost.max(step) } else { cost + step }
    }

    /// For each size, what a part adds to a guess's cost when it grows from there by one.
    fn steps(self, secrets: usize) -> Vec<u64> {
        let sizes = 0..secrets as u64;
        match self {
            Self::Knuth | Self::First => sizes.collect(),
            Self::ExpectedSize => sizes.map(|size| 2 * size).collect(),
            Self::MostParts => sizes.map(|size| size.min(1)).collect(),
            Self::Entropy => {
                let logs = logarithms(secrets);
                sizes
                    .map(|size| (size + 1) * logs[size as usize + 1] - size * logs[size as usize])
                    .collect()
            }
        }
    }
}

/// Scaled logarithms up to `most`. Each is the sum of those of its prime factors, so that sums which
/// are equal in truth are equal here.
fn logarithms(most: usize) -> Vec<u64> {
    let scale = (1u64 << 58) as f64 / most as f64;
    let mut logs = vec![0; most + 1];
    for prime in 2..=most {
        if logs[prime] == 0 {
            let log = ((prime as f64).ln() * scale) as u64;
            let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
            for power in powers.take_while(|&power| power <= most) {
                logs.iter_mut().step_by(power).skip(1).for_each(|sum| *sum += log);
            }
        }
    }
    logs
}

/// Fails unless the game is small enough for a heuristic.
pub(crate) fn check_size(game: &Game) -> Result<(), Stop> {
    match game.codes() {
        Some(codes) if codes.count() > 1 << 20 || codes.pegs * codes.colors > 128 => {
            Err(Stop::Limit(
                "heuristics are limited to 1,048,576 codes, and to 128 for pegs times colours",
            ))
        }
        Some(_) => Ok(()),
        None => game.check_size(),
    }
}

/// A guess with its cost under a heuristic, which is 0 if it tells all secrets apart.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) guess: usize,
    cost: u64,
}

pub(crate) struct Player<'a> {
    game: &'a Game,
    heuristic: Heuristic,
    consistent: bool,
    hard: bool,
    scorer: Scorer<'a>,
    steps: Vec<u64>,
    job: &'a Job,
}

impl<'a> Player<'a> {
    /// For a game of a [fit size](check_size), and any subset of `secrets`.
    pub(crate) fn new(
        game: &'a Game,
        secrets: &[usize],
        heuristic: Heuristic,
        options: &Options,
        job: &'a Job,
    ) -> Self {
        let steps = heuristic.steps(secrets.len());
        let Options { consistent, hard, .. } = *options;
        Self { game, heuristic, consistent, hard, scorer: Scorer::new(game), steps, job }
    }

    /// About how many pairs of a secret and a guess it scores in a second.
    pub(crate) fn pairs_a_second(&self) -> f64 {
        self.scorer.pairs_a_second()
    }

    /// The guesses that compete after `history`, in the order that breaks ties. The lowest of a class
    /// under the symmetries that fix `history` stands for all of it. `hints` are on the lowest secret.
    pub(crate) fn guesses(&self, secrets: &[usize], history: &[usize], hints: Hints) -> Vec<usize> {
        let is_possible = |guess: &usize| secrets.binary_search(guess).is_ok();
        let Some(codes) = self.game.codes().filter(|_| secrets.len() >= LARGE) else {
            let others = 0..if self.consistent { 0 } else { self.game.guesses() };
            let keeps_hints = |&guess: &usize| match self.game.words() {
                Some(words) if !hints.is_empty() => {
                    hints.allow(&words.all[secrets[0]].letters, &words.all[guess].letters)
                }
                _ => true,
            };
            return secrets.iter().copied().chain(others.filter(keeps_hints)).collect();
        };
        let history: Vec<Code> = history.iter().map(|&guess| codes.code(guess)).collect();
        let (possible, others): (Vec<_>, Vec<_>) =
            stabilizer(codes, &history).representatives().partition(is_possible);
        possible.into_iter().chain(others.into_iter().filter(|_| !self.consistent)).collect()
    }

    /// The first of `guesses` with the least cost.
    pub(crate) fn best_of(&self, secrets: &[usize], guesses: &[usize]) -> Result<Choice, Stop> {
        const CHECKS_A_SECOND: f64 = 200.0;
        let pairs_between_checks = (self.pairs_a_second() / CHECKS_A_SECOND).ceil() as usize;
        let mut set = self.scorer.against(secrets);
        let mut best = Choice { guess: secrets[0], cost: u64::MAX };
        // The size of each part so far, by label; all 0 between guesses.
        let mut sizes = vec![0u32; set.kinds()];
        let mut labels: Vec<Label> = vec![0; secrets.len()];
        for guesses in guesses.chunks(pairs_between_checks.div_ceil(secrets.len()).min(1024)) {
            self.job.check()?;
            if best.cost == 0 {
                break;
            }
            with_simd(
                #[inline(always)]
                || {
                    for &guess in guesses {
                        let mut cost = 0;
                        let mut scored = 0;
                        // The cost only rises, so a guess is given up once it reaches the best.
                        set.each_label(
                            guess,
                            #[inline(always)]
                            |label| {
                                let size = &mut sizes[label as usize];
                                cost = self.heuristic.add(cost, self.steps[*size as usize]);
                                *size += 1;
                                labels[scored] = label;
                                scored += 1;
                                cost < best.cost
                            },
                        );
                        if sizes.len() < scored {
                            sizes.fill(0);
                        } else {
                            for &label in &labels[..scored] {
                                sizes[label as usize] = 0;
                            }
                        }
                        if cost < best.cost {
                            best = Choice { guess, cost };
                        }
                    }
                },
            );
        }
        Ok(best)
    }

    fn next_guess(&self, secrets: &[usize], history: &[usize]) -> Result<usize, Stop> {
        if self.heuristic == Heuristic::First || secrets.len() <= 2 {
            return Ok(secrets[0]);
        }
        // No guess beats a secret that tells all the others apart.
        if secrets.len() < LARGE {
            let among_secrets = self.best_of(secrets, secrets)?;
            if among_secrets.cost == 0 {
                return Ok(among_secrets.guess);
            }
        }
        let mut hints = Hints::default();
        if self.hard
            && let Some(&last) = history.last()
        {
            hints = Hints::new(&[&self.game.letters(last)], &self.game.letters(secrets[0]));
        }
        Ok(self.best_of(secrets, &self.guesses(secrets, history, hints))?.guess)
    }

    /// The secrets that `guess` does not find, by answer. Each part keeps their order.
    fn parts(&self, secrets: &[usize], guess: usize) -> Vec<Vec<usize>> {
        let mut labelled = Vec::with_capacity(secrets.len());
        self.scorer.against(secrets).each_label(guess, |label| {
            labelled.push((label, secrets[labelled.len()]));
            true
        });
        labelled.retain(|&(_, secret)| secret != guess);
        labelled.sort_unstable();
        let parts = labelled.chunk_by(|one, other| one.0 == other.0);
        parts.map(|part| part.iter().map(|&(_, secret)| secret).collect()).collect()
    }

    fn tree(
        &self,
        secrets: &[usize],
        history: &[usize],
        fixed: Option<usize>,
    ) -> Result<Tree, Stop> {
        if history.len() >= MOST_GUESSES.into() {
            return Err(TOO_DEEP);
        }
        let guess = match fixed {
            Some(guess) => guess,
            None => self.next_guess(secrets, history)?,
        };
        let finds = secrets.binary_search(&guess).is_ok();
        self.job.advance(finds.into())?;
        let parts = self.parts(secrets, guess);
        let history = [history, &[guess]].concat();
        let branch = |part: Vec<usize>| self.tree(&part, &history, None);
        let branches: Result<_, _> = match secrets.len() {
            ..LARGE => parts.into_iter().map(branch).collect(),
            _ => parts.into_par_iter().with_max_len(1).map(branch).collect(),
        };
        Ok(Tree { guess, finds, branches: branches? })
    }
}

/// The memory that a [`Player`] needs.
pub(crate) fn reserve(game: &Game, job: &Job) -> Result<hissho_job::Reservation, Stop> {
    job.reserve(game.guesses() as u64 * (256 + 32 * job.threads() as u64))
}

/// The strategy that `heuristic` gives. It takes no account of the objective, or of weights.
pub fn follow(
    game: &Game,
    heuristic: Heuristic,
    options: &Options,
    job: &Job,
) -> Result<Strategy, Failure> {
    check_size(game)?;
    let first = options.first(game)?;
    let _memory = reserve(game, job)?;
    let secrets = Vec::from_iter(game.secrets());
    let tree = job.run(|| {
        let player = Player::new(game, &secrets, heuristic, options, job);
        job.stage("following the heuristic", Some(secrets.len() as u64));
        player.tree(&secrets, &[], first)
    })?;
    if options.max_guesses.is_some_and(|limit| tree.worst() > limit) {
        return Err(Stop::Limit(
            "the heuristic passes the limit on guesses, though another strategy may not",
        )
        .into());
    }
    Ok(Strategy::new(game, options, tree, false))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entropies_that_are_equal_in_truth_tie() {
        let steps = Heuristic::Entropy.steps(1296);
        let cost = |sizes: &[usize]| sizes.iter().flat_map(|&size| &steps[..size]).sum::<u64>();
        // 6^6 = (3^3)^2 (2^2)^3 and 9^9 = (3^3)^6.
        assert_eq!(cost(&[6, 1, 1]), cost(&[3, 3, 2, 2, 2]));
        assert_eq!(cost(&[9]), cost(&[3; 6]));
        assert!(cost(&[500, 500]) < cost(&[499, 501]));
    }
}
