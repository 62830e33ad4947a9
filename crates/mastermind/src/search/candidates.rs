//! Move ordering: which guesses are worth trying on a set, and in what order.

use hissho_job::Stop;

use super::context::{Node, Search};
use super::filters::{AnswerFilter, SymmetryFilter};
use super::likely::Forecast;
use crate::bounds::Total;
use crate::ids::CodeId;
use crate::ratings::Collector;

/// Ratings hardly tell large parts apart, so from this size on guesses go by their likely totals.
const LIKELY_ORDER_FROM: usize = 256;
/// Below this size, finding a set's symmetries costs more than it saves.
const SYMMETRY_FROM: usize = 12;

/// A guess, with a lower bound on the total that it leads to. The lowest bound sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    pub(crate) bound: Total,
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

/// Keeps the guesses that are rated below a budget, or at least the best `most` of those.
struct BelowBudget {
    budget: Total,
    most: usize,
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
        if self.candidates.len() / 2 >= self.most {
            self.budget = self.candidates.select_nth_unstable(self.most - 1).1.bound;
            self.candidates.truncate(self.most);
        }
    }
}

/// Puts the lowest bounds first. Most lists have few different ones, so counting beats comparing.
fn sorted(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    const SPAN: usize = 256;
    let lowest = candidates.iter().map(|candidate| candidate.bound).min().unwrap_or(0);
    let is_near = |candidate: &Candidate| candidate.bound - lowest < SPAN as Total;
    if candidates.len() < 64 || !candidates.iter().all(is_near) {
        candidates.sort_unstable();
        return candidates;
    }
    let mut places = [0u32; SPAN];
    for candidate in &candidates {
        places[(candidate.bound - lowest) as usize] += 1;
    }
    let mut start = 0;
    for place in &mut places {
        start += std::mem::replace(place, start);
    }
    let mut ordered = candidates.clone();
    for candidate in candidates {
        let place = &mut places[(candidate.bound - lowest) as usize];
        ordered[*place as usize] = candidate;
        *place += 1;
    }
    ordered
}

impl Search<'_> {
    /// The guesses rated below `budget`, the lowest first. Also narrows the node's branching, for
    /// its parts to inherit.
    pub(crate) fn rated_below(
        &self,
        node: &mut Node<'_>,
        budget: Total,
    ) -> Result<Vec<Candidate>, Stop> {
        // Where there are symmetries, the best rated guesses may all be of one class.
        let most = match self.symmetries {
            None => self.shortlist(node.secrets).saturating_mul(2),
            Some(_) => usize::MAX,
        };
        let mut collector = BelowBudget { budget, most, candidates: Vec::new() };
        node.branching = self.rate_guesses(*node, &mut collector)?;
        #[cfg(test)]
        if crate::planted::Bug::GuessLeftOut.is_planted() {
            collector.candidates.retain(|candidate| node.may_be_secret(candidate.guess));
        }
        Ok(sorted(collector.candidates))
    }

    /// How many of the best rated guesses on `secrets` the search looks at. A full one takes all.
    fn shortlist(&self, secrets: &[CodeId]) -> usize {
        self.width.map_or(usize::MAX, |width| width * secrets.len().div_ceil(4))
    }

    /// The guesses [rated below](Self::rated_below) `budget` that are worth trying.
    pub(super) fn candidates<'a>(
        &'a self,
        node: &mut Node<'a>,
        budget: Total,
    ) -> Result<Candidates<'a>, Stop> {
        let secrets = node.secrets;
        let by_rating = self.rated_below(node, budget)?;

        let wants_symmetry = by_rating.len() > 2 && secrets.len() >= SYMMETRY_FROM;
        // In hard mode, guesses with the same parts may allow different guesses after them.
        let drops_twins = self.hard.is_none()
            && self.symmetries.is_none_or(|symmetries| symmetries.leaves_twins());
        let filter = Filter {
            by_symmetry: if wants_symmetry { SymmetryFilter::new(self, secrets) } else { None },
            by_answers: AnswerFilter::new(self.answers, secrets, drops_twins),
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
        mut by_rating: Vec<Candidate>,
        mut filter: Filter<'_>,
    ) -> Result<Vec<Candidate>, Stop> {
        let shortlist = self.shortlist(secrets);
        if by_rating.len() <= shortlist {
            // All are looked at, and neighbouring guesses share the table's cache lines.
            by_rating.sort_unstable_by_key(|candidate| candidate.guess);
        }
        let mut forecast = Forecast::new(self.answers, secrets);
        let mut ranked: Vec<(f32, Candidate)> = Vec::new();
        for candidate in by_rating {
            if ranked.len() == shortlist {
                break;
            }
            if !filter.passes(candidate.guess) {
                continue;
            }
            self.check()?;
            ranked.push((forecast.after(candidate.guess), candidate));
        }
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        ranked.truncate(self.width.unwrap_or(usize::MAX));
        Ok(ranked.into_iter().map(|(_, candidate)| candidate).collect())
    }
}
