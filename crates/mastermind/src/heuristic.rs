//! Strategies that judge each guess only by the sizes of the parts that it leaves.

use hissho_job::{Job, Stop, with_simd};
use rayon::prelude::*;

use crate::answers::{Answer, Answers};
use crate::game::codes::{Code, Codes};
use crate::symmetry::stabilizer;
use crate::tree::{MOST_GUESSES, TOO_DEEP, Tree};
use crate::{CodeId, Failure, Game, Options, Strategy};

/// From this many secrets on, symmetries and threads are worth their cost.
const LARGE: usize = 64;

/// A rule of thumb for the next guess. Ties go to a guess that may be the secret, then to the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Where answers come from. Codes need no table, which lets heuristics go beyond exact solving.
enum Scorer {
    /// For each code, a bit for each peg's colour and a bit for each use of a colour.
    Bits(Codes, Vec<[u128; 2]>),
    Table(Answers),
}

impl Scorer {
    fn new(game: &Game, secrets: &[usize], job: &Job) -> Result<Self, Stop> {
        let Some(codes) = game.codes() else {
            let secrets = Vec::from_iter(secrets.iter().map(|&secret| secret as CodeId));
            return Ok(Self::Table(game.answers(&secrets, job)?));
        };
        let bits = |rank| {
            let (code, mut bits) = (codes.code(rank), [0u128; 2]);
            for (peg, &color) in code[..codes.pegs].iter().enumerate() {
                let uses = code[..peg].iter().filter(|&&earlier| earlier == color).count();
                bits[0] |= 1 << (usize::from(color) * codes.pegs + peg);
                bits[1] |= 1 << (usize::from(color) * codes.pegs + uses);
            }
            bits
        };
        Ok(Self::Bits(codes, (0..codes.count()).map(bits).collect()))
    }

    fn kinds(&self) -> usize {
        match self {
            Self::Bits(codes, _) => codes.kinds(),
            Self::Table(answers) => answers.kinds,
        }
    }

    #[inline(always)]
    fn answer(&self, secret: usize, guess: usize) -> usize {
        usize::from(match self {
            Self::Bits(codes, bits) => {
                let common =
                    |kind: usize| (bits[secret][kind] & bits[guess][kind]).count_ones() as Answer;
                codes.label(common(1), common(0))
            }
            Self::Table(answers) => answers.get(secret as CodeId, guess as CodeId),
        })
    }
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

pub(crate) struct Player<'a> {
    game: &'a Game,
    heuristic: Heuristic,
    consistent: bool,
    scorer: Scorer,
    steps: Vec<u64>,
    job: &'a Job,
}

impl<'a> Player<'a> {
    /// For a game of a [fit size](check_size), and any subset of `secrets`.
    pub(crate) fn new(
        game: &'a Game,
        secrets: &[usize],
        heuristic: Heuristic,
        consistent: bool,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        let (scorer, steps) = (Scorer::new(game, secrets, job)?, heuristic.steps(secrets.len()));
        Ok(Self { game, heuristic, consistent, scorer, steps, job })
    }

    /// The guesses that compete after `history`, in the order that breaks ties. The lowest of a class
    /// under the symmetries that fix `history` stands for all of it.
    pub(crate) fn guesses(&self, secrets: &[usize], history: &[usize]) -> Vec<usize> {
        let is_possible = |guess: &usize| secrets.binary_search(guess).is_ok();
        let Some(codes) = self.game.codes().filter(|_| secrets.len() >= LARGE) else {
            let others = 0..if self.consistent { 0 } else { self.game.guesses() };
            return secrets.iter().copied().chain(others).collect();
        };
        let history: Vec<Code> = history.iter().map(|&guess| codes.code(guess)).collect();
        let (possible, others): (Vec<_>, Vec<_>) =
            stabilizer(codes, &history).representatives().partition(is_possible);
        possible.into_iter().chain(others.into_iter().filter(|_| !self.consistent)).collect()
    }

    /// The first of `guesses` with the least cost.
    pub(crate) fn best_of(
        &self,
        secrets: &[usize],
        guesses: &[usize],
    ) -> Result<(u64, usize), Stop> {
        const PAIRS_BETWEEN_CHECKS: usize = 1 << 20;
        let (mut best, mut sizes) = ((u64::MAX, secrets[0]), vec![0u32; self.scorer.kinds()]);
        let mut told = vec![0; secrets.len()];
        for guesses in guesses.chunks(PAIRS_BETWEEN_CHECKS.div_ceil(secrets.len()).min(1024)) {
            self.job.check()?;
            if best.0 == 0 {
                break;
            }
            with_simd(
                #[inline(always)]
                || {
                    for &guess in guesses {
                        let (mut cost, mut scored) = (0, 0);
                        while scored < secrets.len() && cost < best.0 {
                            told[scored] = self.scorer.answer(secrets[scored], guess);
                            let size = &mut sizes[told[scored]];
                            let step = self.steps[*size as usize];
                            cost = if self.heuristic == Heuristic::Knuth {
                                cost.max(step)
                            } else {
                                cost + step
                            };
                            (*size, scored) = (*size + 1, scored + 1);
                        }
                        told[..scored].iter().for_each(|&answer| sizes[answer] = 0);
                        if cost < best.0 {
                            best = (cost, guess);
                        }
                    }
                },
            );
        }
        Ok(best)
    }

    fn next_guess(&self, secrets: &[usize], history: &[usize]) -> Result<usize, Stop> {
        if self.heuristic == Heuristic::First {
            return Ok(secrets[0]);
        }
        // No guess beats a secret that tells all the others apart.
        if secrets.len() < LARGE
            && let (0, guess) = self.best_of(secrets, secrets)?
        {
            return Ok(guess);
        }
        Ok(self.best_of(secrets, &self.guesses(secrets, history))?.1)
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
        let guess = fixed.map_or_else(|| self.next_guess(secrets, history), Ok)?;
        let mut rest = Vec::from_iter(secrets.iter().copied().filter(|&secret| secret != guess));
        let finds = rest.len() < secrets.len();
        self.job.advance(finds.into())?;
        let answer = |secret: &usize| self.scorer.answer(*secret, guess);
        rest.sort_by_cached_key(answer);
        let parts = Vec::from_iter(rest.chunk_by(|one, other| answer(one) == answer(other)));
        let history = [history, &[guess]].concat();
        let branch = |part| self.tree(part, &history, None);
        let branches: Result<_, _> = match secrets.len() {
            ..LARGE => parts.into_iter().map(branch).collect(),
            _ => parts.into_par_iter().with_max_len(1).map(branch).collect(),
        };
        Ok(Tree { guess, finds, branches: branches? })
    }
}

/// The memory that a [`Player`] needs beside any table.
pub(crate) fn reserve(game: &Game, job: &Job) -> Result<hissho_job::Reservation, Stop> {
    job.reserve(game.guesses() as u64 * (256 + 32 * job.threads() as u64))
}

/// The strategy that `heuristic` gives. It takes no account of the objective.
pub fn follow(
    game: &Game,
    heuristic: Heuristic,
    options: &Options,
    job: &Job,
) -> Result<Strategy, Failure> {
    check_size(game)?;
    let first = options.first(game)?;
    let (_memory, secrets) = (reserve(game, job)?, Vec::from_iter(game.secrets()));
    let tree = job.run(|| {
        let player = Player::new(game, &secrets, heuristic, options.consistent, job)?;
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
