//! What can be known of a set without searching it. The stages are, from the cheapest:
//!
//! 1. [`Search::part`] bounds it by its size, and tries a small set's own secrets as guesses;
//! 2. [`Search::consult_cache`] adds what was found for it, or for a symmetric set, before;
//! 3. [`Search::bound_by_rating`] takes the least rating of any guess.

use arrayvec::ArrayVec;
use hissho_job::Stop;

use super::cache::{Estimate, Key};
use super::context::{Node, Search};
use crate::answers::Answer;
use crate::bounds::{IMPOSSIBLE, Total};
use crate::ids::CodeId;
use crate::ratings::{Collector, Tally, WeightedSet};
use crate::symmetry::{Renaming, StandardForm};

/// The largest set in which each secret is tried as a guess before the cache is asked.
const SMALL: usize = 32;

/// A set of secrets, and what is known of its total.
pub(crate) struct Part<'a> {
    pub(crate) node: Node<'a>,
    /// A lower bound, which is exact if there is a `guess`.
    pub(crate) total: Total,
    /// The first guess of a strategy that attains `total`.
    pub(super) guess: Option<CodeId>,
    /// Whether `total` is at least the least rating of a guess.
    pub(crate) is_rated: bool,
    /// The symmetric set under which the cache knows this one.
    form: Option<StandardForm>,
}

impl Part<'_> {
    pub(crate) fn is_solved(&self) -> bool {
        self.guess.is_some()
    }

    /// Whether the total is known, or known not to be below `budget`.
    pub(super) fn is_settled(&self, budget: Total) -> bool {
        self.is_solved() || self.total >= budget
    }

    pub(crate) fn key(&self) -> Key<'_> {
        let Node { secrets, depth, hints, .. } = self.node;
        Key::new(self.form.as_ref().map_or(secrets, |form| &form.secrets), depth, hints)
    }

    /// The symmetry that maps the part to the set of its [key](Self::key), if that is another set.
    pub(crate) fn renaming(&self) -> Option<&Renaming> {
        let form = self.form.as_ref().filter(|form| form.secrets[..] != *self.node.secrets)?;
        Some(&form.renaming)
    }

    fn learn(&mut self, Estimate { total, guess, branching }: Estimate) {
        self.total = if guess.is_some() { total } else { total.max(self.total) };
        self.guess = guess;
        self.is_rated = true;
        self.node.branching = self.node.branching.min(branching);
    }
}

/// Keeps the guess with the least rating, and ends the work once that is down to `floor`.
struct LeastRated {
    rating: Total,
    guess: Option<CodeId>,
    floor: Total,
}

impl Collector for LeastRated {
    #[inline]
    fn limit(&self) -> Total {
        if self.rating <= self.floor { 0 } else { self.rating }
    }

    #[inline]
    fn accept(&mut self, guess: CodeId, rating: Total) {
        self.rating = rating;
        self.guess = Some(guess);
    }
}

/// The best that a secret of a set does when it is guessed.
enum BestSecret {
    /// It gives every secret an answer of its own.
    SeparatesAll(CodeId),
    /// It does so but for two secrets, which share an answer.
    LeavesOnePair(CodeId),
    Worse,
}

impl Search<'_> {
    /// The first estimate of a set. For a small set of `n` secrets:
    ///
    /// - a secret that separates all others is found at once, and each other one by a second guess.
    ///   That makes `2n − 1`, the least possible;
    /// - failing that, the total is at least `2n`, since a guess from outside the set finds nothing.
    ///   A secret that leaves one pair attains `2n`, if a third guess is allowed.
    #[inline]
    pub(crate) fn part<'a>(&self, node: Node<'a>) -> Part<'a> {
        let size = node.secrets.len();
        let total = self.bound_by_size(node.secrets, node.branching, node.depth);
        let mut part = Part { node, total, guess: None, is_rated: false, form: None };
        let is_deduction = self.answers.first_question.is_some();
        let largest_trivial = if is_deduction { 1 } else { 2 };
        let twice_size = 2 * size as Total;
        if size <= largest_trivial && total < IMPOSSIBLE {
            let weight = |secret: &CodeId| self.answers.weights.of(*secret);
            part.guess = node.secrets.iter().copied().rev().max_by_key(weight);
        } else if self.answers.weights.are_given() {
            if !is_deduction && size <= SMALL {
                self.try_weighted_secrets(&mut part);
            }
        } else if !is_deduction && size <= SMALL && total <= twice_size {
            part.total = twice_size;
            match self.best_secret(node.secrets) {
                BestSecret::SeparatesAll(secret) => {
                    part.total = twice_size - 1;
                    part.guess = Some(secret);
                }
                BestSecret::LeavesOnePair(secret) if node.depth >= 3 => part.guess = Some(secret),
                BestSecret::LeavesOnePair(_) | BestSecret::Worse => {}
            }
            #[cfg(test)]
            if crate::planted::Bug::BoundTooHigh.is_planted() && !part.is_solved() {
                part.total += 1;
            }
        }
        part
    }

    /// Tries each weighted secret as the guess. A guess from outside the set costs at least twice their
    /// weight, and each of the secrets at least its rating.
    fn try_weighted_secrets(&self, part: &mut Part<'_>) {
        let node = part.node;
        let mut set = WeightedSet::new(self.answers, node.secrets);
        let mut least = 2 * set.weight;
        if part.total > least {
            return;
        }
        for guess in set.secrets.clone() {
            if 2 * set.weight - self.answers.weights.of(guess) > least {
                break;
            }
            let rated = set.rate(guess, node.secrets.len());
            if rated.rating < least || (rated.rating == least && part.guess.is_none()) {
                least = rated.rating;
                part.guess = self.attains_rating(node, rated.largest_part).then_some(guess);
            }
        }
        part.total = part.total.max(least);
    }

    /// Whether a guess that leaves no larger part than this has its rating as its total. That is so
    /// if each part is one secret, or two that there is time to guess in turn.
    fn attains_rating(&self, node: Node<'_>, largest_part: usize) -> bool {
        let most = if self.answers.first_question.is_some() { 1 } else { 2 };
        largest_part <= most && largest_part < node.depth.into()
    }

    /// Of equally good secrets, it names the lowest.
    #[inline]
    fn best_secret(&self, secrets: &[CodeId]) -> BestSecret {
        let rows: ArrayVec<&[u8], SMALL> =
            secrets.iter().map(|&secret| self.answers.row(secret)).collect();
        let mut best = BestSecret::Worse;
        for &guess in secrets {
            let repeats = if self.answers.kinds <= 64 {
                repeats_by_bit_set(&rows, guess)
            } else {
                self.repeats_up_to_two(secrets, guess)
            };
            match (repeats, &best) {
                (0, _) => return BestSecret::SeparatesAll(guess),
                (1, BestSecret::Worse) => best = BestSecret::LeavesOnePair(guess),
                _ => {}
            }
        }
        best
    }

    /// How many secrets answer `guess` as an earlier one does. It stops counting at 2.
    #[inline]
    fn repeats_up_to_two(&self, secrets: &[CodeId], guess: CodeId) -> usize {
        let mut seen: ArrayVec<Answer, SMALL> = ArrayVec::new();
        let mut repeats = 0;
        for &secret in secrets {
            let answer = self.answers.get(secret, guess);
            if seen.contains(&answer) {
                repeats += 1;
                if repeats == 2 {
                    break;
                }
            }
            seen.push(answer);
        }
        repeats
    }

    /// Adds what the cache knows of the part.
    #[inline]
    pub(crate) fn consult_cache(&self, part: &mut Part<'_>) {
        if part.is_settled(IMPOSSIBLE) {
            return;
        }
        if let (Some(symmetries), None) = (self.symmetries, &part.form) {
            part.form = Some(symmetries.standard_form(part.node.secrets));
        }
        let Some(mut known) = self.cache.get(&part.key()) else { return };
        // The stored guess is for the standard form, so it is mapped back.
        if let (Some(symmetries), Some(form)) = (self.symmetries, &part.form) {
            let back = |guess| symmetries.image(&symmetries.inverse(&form.renaming), guess);
            known.guess = known.guess.map(back);
        }
        part.learn(known);
    }

    /// Tells the part and the cache, which must have been [consulted](Self::consult_cache).
    /// Returns the estimate as it is stored under the part's key.
    pub(super) fn record(&self, part: &mut Part<'_>, mut found: Estimate) -> Estimate {
        part.learn(found);
        if let (Some(symmetries), Some(form)) = (self.symmetries, &part.form) {
            found.guess = found.guess.map(|guess| symmetries.image(&form.renaming, guess));
        }
        self.cache.put(&part.key(), found);
        found
    }

    /// Raises the part's bound to the least rating of any guess.
    pub(crate) fn bound_by_rating(&self, part: &mut Part<'_>) -> Result<(), Stop> {
        let node = part.node;
        let mut least = LeastRated { rating: IMPOSSIBLE, guess: None, floor: part.total };
        let branching = self.rate_guesses(node, &mut least)?;
        let by_size = self.bound_by_size(node.secrets, branching, node.depth);
        let total = least.rating.max(part.total).max(by_size);
        let mut guess = None;
        let may_have_only_pairs = node.secrets.len() <= 2 * branching + 1;
        if let Some(best) = least.guess
            && total == least.rating
            && may_have_only_pairs
        {
            let mut largest_part = 0;
            Tally::new(self.answers).each_size(node.secrets, best, |size| {
                largest_part = largest_part.max(size);
            });
            guess = self.attains_rating(node, largest_part).then_some(best);
        }
        self.record(part, Estimate { total, guess, branching });
        Ok(())
    }
}

/// How many of `rows` answer `guess` as an earlier one does, where all answers are below 64.
#[inline]
fn repeats_by_bit_set(rows: &[&[u8]], guess: CodeId) -> usize {
    let mut seen = 0u64;
    for row in rows {
        seen |= 1 << (row[usize::from(guess)] % 64);
    }
    rows.len() - seen.count_ones() as usize
}
