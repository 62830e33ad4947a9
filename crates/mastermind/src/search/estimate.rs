//! What can be known of a set without searching it, in stages from the cheapest.

use arrayvec::ArrayVec;
use hissho_job::Stop;

use super::cache::{Estimate, Key};
use super::{IMPOSSIBLE, Node, Search, Secrets, Total};
use crate::CodeId;
use crate::ratings::{Collector, rate_all, rate_each};
use crate::symmetry::Symmetry;

/// The largest set in which each secret is tried as a guess before the cache is asked.
const SMALL: usize = 32;
/// From this size on, sorting the guesses into classes costs less than rating them.
const HUGE: usize = 1500;
/// About how much faster a guess is rated with all the others than alone.
const WIDE_GAIN: usize = 8;

/// A set of secrets with a lower bound on its total, which `guess` attains if there is one.
pub(super) struct Part<'a> {
    pub(super) node: Node<'a>,
    pub(super) total: Total,
    pub(super) guess: Option<CodeId>,
    /// Whether every guess has been rated on it.
    pub(super) is_rated: bool,
    /// The symmetric set under which the cache knows it, and the way there.
    form: Option<(Secrets, Symmetry)>,
}

impl Part<'_> {
    pub(super) fn is_settled(&self, budget: Total) -> bool {
        self.guess.is_some() || self.total >= budget
    }

    pub(super) fn key(&self) -> Key<'_> {
        Key::new(self.form.as_ref().map_or(self.node.secrets, |(form, _)| form), self.node.depth)
    }

    fn learn(&mut self, Estimate { total, guess, branching }: Estimate) {
        self.total = if guess.is_some() { total } else { total.max(self.total) };
        (self.guess, self.is_rated) = (guess, true);
        self.node.branching = self.node.branching.min(branching);
    }
}

/// Keeps the guess with the least rating, and stops at `floor`.
struct Least {
    rating: Total,
    guess: Option<CodeId>,
    floor: Total,
}

impl Collector for Least {
    #[inline]
    fn limit(&self) -> Total {
        if self.rating <= self.floor { 0 } else { self.rating }
    }

    #[inline]
    fn accept(&mut self, guess: CodeId, rating: Total) {
        (self.rating, self.guess) = (rating, Some(guess));
    }
}

/// Passes on only the guesses that are among `secrets`.
struct Among<'a, C> {
    secrets: &'a [CodeId],
    collector: &'a mut C,
}

impl<C: Collector> Collector for Among<'_, C> {
    fn limit(&self) -> Total {
        self.collector.limit()
    }

    fn accept(&mut self, guess: CodeId, rating: Total) {
        if self.secrets.binary_search(&guess).is_ok() {
            self.collector.accept(guess, rating);
        }
    }
}

impl Search<'_> {
    /// Counts, and tries a small set's own secrets. One that tells all the others apart gives
    /// `2n - 1`, the least possible. Failing that, one that leaves a single pair gives `2n`, and no
    /// guess from outside the set does better.
    #[inline]
    pub(super) fn part<'a>(&self, node: Node<'a>) -> Part<'a> {
        let (secrets, count) = (node.secrets, node.secrets.len());
        let (mut total, mut guess) = (self.counted(count, node.branching, node.depth), None);
        let twice = 2 * count as Total;
        if self.answers.first_question.is_some() {
            guess = (count == 1 && total < IMPOSSIBLE).then_some(secrets[0]);
        } else if count <= 2 && total < IMPOSSIBLE {
            guess = Some(secrets[0]);
        } else if count <= SMALL && total <= twice {
            total = twice;
            match self.best_secret(secrets) {
                (0, secret) => (total, guess) = (twice - 1, Some(secret)),
                (1, secret) if node.depth >= 3 => guess = Some(secret),
                _ => {}
            }
        }
        Part { node, total, guess, is_rated: false, form: None }
    }

    /// The secret that, as a guess, has the fewest secrets answered like an earlier one, and how
    /// many those are. Both are exact only below 2.
    #[inline]
    fn best_secret(&self, secrets: &[CodeId]) -> (usize, CodeId) {
        let rows: ArrayVec<&[u8], SMALL> =
            secrets.iter().map(|&secret| self.answers.row(secret)).collect();
        let repeats = |guess: CodeId| {
            if self.answers.kinds <= 64 {
                let seen =
                    rows.iter().fold(0u64, |seen, row| seen | 1 << (row[usize::from(guess)] % 64));
                return secrets.len() - seen.count_ones() as usize;
            }
            let mut seen: ArrayVec<_, SMALL> = ArrayVec::new();
            let told = secrets.iter().map(|&secret| self.answers.get(secret, guess));
            told.filter(|&answer| (seen.contains(&answer), seen.push(answer)).0).take(2).count()
        };
        let mut best = (usize::MAX, secrets[0]);
        for &guess in secrets {
            best = best.min((repeats(guess), guess));
            if best.0 == 0 {
                break;
            }
        }
        best
    }

    /// Adds what the cache knows.
    #[inline]
    pub(super) fn refresh(&self, part: &mut Part<'_>) {
        if part.is_settled(IMPOSSIBLE) {
            return;
        }
        if part.form.is_none() {
            part.form = self.symmetries.map(|all| all.standard_form(part.node.secrets));
        }
        if let Some(mut known) = self.cache.get(&part.key()) {
            if let (Some(all), Some((_, symmetry))) = (self.symmetries, &part.form) {
                known.guess = known.guess.map(|guess| all.image(&symmetry.inverse(), guess));
            }
            part.learn(known);
        }
    }

    /// Tells the part and the cache. The part must have been [refreshed](Self::refresh).
    /// Returns the estimate as it is stored under the part's key.
    pub(super) fn record(&self, part: &mut Part<'_>, mut found: Estimate) -> Estimate {
        part.learn(found);
        if let (Some(all), Some((_, symmetry))) = (self.symmetries, &part.form) {
            found.guess = found.guess.map(|guess| all.image(symmetry, guess));
        }
        self.cache.put(&part.key(), found);
        found
    }

    /// Raises the part's bound to the least rating of any guess.
    pub(super) fn rate(&self, part: &mut Part<'_>) -> Result<(), Stop> {
        let Node { secrets, depth, .. } = part.node;
        let mut least = Least { rating: IMPOSSIBLE, guess: None, floor: part.total };
        let branching = self.rate_guesses(part.node, &mut least)?;
        let total = least.rating.max(part.total).max(self.counted(secrets.len(), branching, depth));
        // The rating is attained if the guess leaves no pair, or one and a guess to spare for it.
        let is_attained = |guess: &CodeId| {
            let separating =
                2 * secrets.len() as Total - Total::from(secrets.binary_search(guess).is_ok());
            total == least.rating && total <= separating + Total::from(depth >= 3)
        };
        let guess = least.guess.filter(is_attained);
        self.record(part, Estimate { total, guess, branching });
        Ok(())
    }

    /// Rates the allowed guesses, and returns their branching.
    pub(super) fn rate_guesses(
        &self,
        node: Node<'_>,
        collector: &mut impl Collector,
    ) -> Result<usize, Stop> {
        let Node { secrets, branching, .. } = node;
        self.check()?;
        if let Some(first) = self.answers.first_question {
            return self.rate_questions(node, first, collector);
        }
        let job = self.job;
        if secrets.len() >= HUGE && self.symmetries.is_some() {
            let (mut classes, all) =
                (self.classes(secrets, true), 0..self.answers.guesses as CodeId);
            let is_allowed =
                |guess: &CodeId| !self.consistent || secrets.binary_search(guess).is_ok();
            let few = Vec::from_iter(all.filter(is_allowed).filter(|&guess| classes(guess)));
            if few.len() * 2 * WIDE_GAIN < self.answers.guesses {
                return rate_each(
                    self.answers,
                    secrets,
                    branching,
                    few.into_iter(),
                    job,
                    collector,
                );
            }
        }
        if !self.consistent {
            rate_all(self.answers, secrets, branching, job, collector)
        } else if secrets.len() * WIDE_GAIN < self.answers.guesses {
            rate_each(self.answers, secrets, branching, secrets.iter().copied(), job, collector)
        } else {
            rate_all(self.answers, secrets, branching, job, &mut Among { secrets, collector })
        }
    }
}
