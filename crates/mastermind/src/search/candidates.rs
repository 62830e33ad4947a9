//! Move ordering: which guesses are worth trying on a set, and in what order.

use hissho_job::Stop;

use super::context::{Node, Search};
use super::filters::{AnswerFilter, SymmetryFilter};
use crate::bounds::Total;
use crate::ids::CodeId;
use crate::ratings::{Collector, Tally};

/// Ratings hardly tell large parts apart, so from this size on guesses go by their likely totals.
const LIKELY_ORDER_FROM: usize = 256;
/// Below this size, finding a set's symmetries costs more than it saves.
const SYMMETRY_FROM: usize = 12;

/// A guess, with a lower bound on the total that it leads to. The lowest bound sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    pub(super) bound: Total,
    pub(crate) guess: CodeId,
}

/// Guesses to try, the promising ones first.
pub(super) struct Candidates<'a> {
    remaining: std::vec::IntoIter<Candidate>,
    /// Filtering is costly, so it is put off until a guess is about to be tried.
    filter: Option<Filter<'a>>,
}

/// Passes no two equivalent guesses.
struct Filter<'a> {
    by_symmetry: Option<SymmetryFilter<'a>>,
    by_answers: AnswerFilter<'a>,
}

impl Filter<'_> {
    fn passes(&mut self, guess: CodeId) -> bool {
        self.by_symmetry.as_mut().is_none_or(|filter| filter.passes(guess))
            && self.by_answers.passes(guess)
    }
}

impl Candidates<'_> {
    /// All of `list`, in its order.
    pub(super) fn of(list: Vec<Candidate>) -> Self {
        Self { remaining: list.into_iter(), filter: None }
    }

    /// The next candidate whose bound is below `budget`. Those before it are dropped.
    pub(super) fn next_below(&mut self, budget: Total) -> Option<Candidate> {
        let Self { remaining, filter } = self;
        remaining.find(|candidate| {
            candidate.bound < budget
                && filter.as_mut().is_none_or(|filter| filter.passes(candidate.guess))
        })
    }
}

/// Keeps every guess that is rated below a budget.
struct BelowBudget {
    budget: Total,
    candidates: Vec<Candidate>,
}

impl Collector for BelowBudget {
    #[inline]
    fn limit(&self) -> Total {
        self.budget
    }

    #[inline]
    fn accept(&mut self, guess: CodeId, rating: Total) {
        self.candidates.push(Candidate { bound: rating, guess });
    }
}

impl Search<'_> {
    /// The guesses rated below `budget`, the lowest first. Also narrows the node's branching, for
    /// its parts to inherit.
    pub(crate) fn rated_below(
        &self,
        node: &mut Node<'_>,
        budget: Total,
    ) -> Result<Vec<Candidate>, Stop> {
        let mut collector = BelowBudget { budget, candidates: Vec::new() };
        node.branching = self.rate_guesses(*node, &mut collector)?;
        #[cfg(test)]
        if crate::planted::Bug::GuessLeftOut.is_planted() {
            collector.candidates.retain(|candidate| node.may_be_secret(candidate.guess));
        }
        collector.candidates.sort_unstable();
        Ok(collector.candidates)
    }

    /// Those of the guesses [rated below](Self::rated_below) `budget` that are worth trying.
    pub(super) fn candidates<'a>(
        &'a self,
        node: &mut Node<'a>,
        budget: Total,
    ) -> Result<Candidates<'a>, Stop> {
        let secrets = node.secrets;
        let by_rating = self.rated_below(node, budget)?;

        let wants_symmetry = by_rating.len() > 2 && secrets.len() >= SYMMETRY_FROM;
        let filter = Filter {
            by_symmetry: match self.symmetries {
                Some(symmetries) if wants_symmetry => SymmetryFilter::new(symmetries, secrets),
                _ => None,
            },
            // Where a game has symmetries, they remove most twins already.
            by_answers: AnswerFilter::new(self.answers, secrets, self.symmetries.is_none()),
        };
        if self.width.is_none() && secrets.len() < LIKELY_ORDER_FROM && node.level > 0 {
            return Ok(Candidates { remaining: by_rating.into_iter(), filter: Some(filter) });
        }
        Ok(Candidates::of(self.by_likely_total(secrets, by_rating, filter)?))
    }

    /// Reorders the guesses that pass `filter`. A narrow search looks only at the best rated of them,
    /// and keeps as many as its width.
    fn by_likely_total(
        &self,
        secrets: &[CodeId],
        by_rating: Vec<Candidate>,
        mut filter: Filter<'_>,
    ) -> Result<Vec<Candidate>, Stop> {
        let shortlist = self.width.map_or(usize::MAX, |width| width * secrets.len().div_ceil(4));
        let mut tally = Tally::new(self.answers);
        let mut ranked: Vec<(f32, Candidate)> = Vec::new();
        for candidate in by_rating {
            if ranked.len() == shortlist {
                break;
            }
            if !filter.passes(candidate.guess) {
                continue;
            }
            self.check()?;
            let mut likely = 0.0;
            tally.each_size(secrets, candidate.guess, |size| likely += likely_total(size));
            ranked.push((likely, candidate));
        }
        ranked.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        ranked.truncate(self.width.unwrap_or(usize::MAX));
        Ok(ranked.into_iter().map(|(_, candidate)| candidate).collect())
    }
}

/// Roughly what a set of this size costs. It only orders guesses.
fn likely_total(size: usize) -> f32 {
    let size = size as f32;
    size * (1.7 + 0.42 * size.max(2.0).ln()) - 1.0
}
