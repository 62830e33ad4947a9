//! Which guesses are worth trying on a set, and in what order.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hissho_job::Stop;

use super::{Node, Search, Total};
use crate::CodeId;
use crate::answers::WIN;
use crate::ratings::{Collector, Tally};

/// Ratings hardly tell large parts apart, so from this size on guesses go by their likely totals.
const PROMISE_FROM: usize = 256;
/// Below this size, finding a set's symmetries costs more than it saves.
const SYMMETRY_FROM: usize = 12;

/// A lower bound on the total after a guess, and the guess.
pub(super) type Rated = (Total, CodeId);

/// Guesses to try, the promising ones first.
pub(super) struct Candidates<'a> {
    rated: std::vec::IntoIter<Rated>,
    /// Passes no two equivalent guesses. It is costly, so it is asked as late as possible.
    is_new: Option<Box<dyn FnMut(CodeId) -> bool + Send + 'a>>,
}

impl Candidates<'_> {
    pub(super) fn of(rated: Vec<Rated>) -> Self {
        Self { rated: rated.into_iter(), is_new: None }
    }

    pub(super) fn next_below(&mut self, budget: Total) -> Option<Rated> {
        let mut is_new = |guess| self.is_new.as_mut().is_none_or(|is_new| is_new(guess));
        self.rated.find(|&(rating, guess)| rating < budget && is_new(guess))
    }
}

/// Keeps every guess that is rated below a budget.
struct Below {
    budget: Total,
    rated: Vec<Rated>,
}

impl Collector for Below {
    #[inline]
    fn limit(&self) -> Total {
        self.budget
    }

    #[inline]
    fn accept(&mut self, guess: CodeId, rating: Total) {
        self.rated.push((rating, guess));
    }
}

impl Search<'_> {
    /// A filter that passes one guess from each class under the symmetries of `secrets`.
    pub(super) fn classes(
        &self,
        secrets: &[CodeId],
        wanted: bool,
    ) -> impl FnMut(CodeId) -> bool + use<'_> {
        let group = self.symmetries.filter(|_| wanted).map(|all| (all, all.group(secrets)));
        let group = group.filter(|(_, group)| !group.is_trivial());
        let mut marked = vec![false; if group.is_some() { self.answers.guesses } else { 0 }];
        move |guess| {
            group.as_ref().is_none_or(|(all, group)| {
                !marked[usize::from(guess)] && group.mark_class(all.code(guess), &mut marked)
            })
        }
    }

    /// A filter that passes no guess that tells nothing. Without symmetries to do most of that work,
    /// it also passes only one of the guesses that give each secret the same answer.
    fn distinct(&self, secrets: &[CodeId]) -> impl FnMut(CodeId) -> bool {
        let told = move |guess| secrets.iter().map(move |&secret| self.answers.get(secret, guess));
        // Each guess that has passed, after the hash of its answers.
        let mut seen: HashTable<(u64, CodeId)> = HashTable::new();
        move |guess| {
            let first = self.answers.get(secrets[0], guess);
            if first != WIN && told(guess).all(|answer| answer == first) {
                return false;
            }
            if self.symmetries.is_some() {
                return true;
            }
            let mut hasher = FixedState::default().build_hasher();
            told(guess).for_each(|answer| hasher.write_u16(answer));
            let hash = hasher.finish();
            let is_twin = |&(other_hash, other): &(u64, CodeId)| {
                other_hash == hash && told(other).eq(told(guess))
            };
            if seen.find(hash, is_twin).is_some() {
                return false;
            }
            seen.insert_unique(hash, (hash, guess), |&(hash, _)| hash);
            true
        }
    }

    /// The guesses rated below `budget`. Also narrows the node's branching, for its parts to inherit.
    pub(super) fn candidates<'a>(
        &'a self,
        node: &mut Node<'a>,
        budget: Total,
    ) -> Result<Candidates<'a>, Stop> {
        let (secrets, mut below) = (node.secrets, Below { budget, rated: Vec::new() });
        node.branching = self.rate_guesses(*node, &mut below)?;
        let mut rated = below.rated;
        rated.sort_unstable();
        let has_choice = rated.len() > 2 && secrets.len() >= SYMMETRY_FROM;
        let (mut classes, mut distinct) =
            (self.classes(secrets, has_choice), self.distinct(secrets));
        let mut is_new = move |guess| classes(guess) && distinct(guess);
        if self.width.is_none() && secrets.len() < PROMISE_FROM && node.level > 0 {
            return Ok(Candidates { rated: rated.into_iter(), is_new: Some(Box::new(is_new)) });
        }
        let shortlist = self.width.map_or(usize::MAX, |width| width * secrets.len().div_ceil(4));
        let (mut tally, mut ranked) = (Tally::new(self.answers), Vec::new());
        for (rating, guess) in rated.into_iter().filter(|&(_, guess)| is_new(guess)).take(shortlist)
        {
            self.check()?;
            let mut likely = 0.0;
            tally.each_size(secrets, guess, |size| likely += likely_total(size));
            ranked.push((likely, (rating, guess)));
        }
        ranked.sort_by(|one: &(f32, Rated), other| one.0.total_cmp(&other.0));
        let kept = ranked.into_iter().take(self.width.unwrap_or(usize::MAX));
        Ok(Candidates::of(kept.map(|(_, rated)| rated).collect()))
    }
}

/// Roughly what a set of this size costs. It only orders guesses.
fn likely_total(size: usize) -> f32 {
    let size = size as f32;
    size * (1.7 + 0.42 * size.max(2.0).ln()) - 1.0
}
