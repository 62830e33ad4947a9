//! Branch and bound. A guess is given up as soon as the bounds on its parts reach the budget, and
//! the bounds are sharpened in stages, cheapest first: counting, then rating every guess on the
//! part, and only then searching it.

use hashbrown::HashSet;
use hissho_job::{Job, Stop};
use parking_lot::Mutex;
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::CodeId;
use crate::answers::{Answer, Answers};
use crate::bounds::{Depth, IMPOSSIBLE, Total, least_total};
use crate::cache::{Cache, Estimate, Key};
use crate::codes::{Code, Game};
use crate::ratings::{Overview, Rating, rate_all, rate_each};
use crate::symmetry::Stabilizer;

/// Below these sizes, finding the symmetries or sharing among threads costs more than it saves.
const SYMMETRY_FROM: usize = 16;
const THREADS_FROM: usize = 60;
const CHECK_EVERY: u32 = 1024;

/// What all threads of one search share.
pub(crate) struct Context<'a> {
    pub(crate) game: Game,
    pub(crate) answers: &'a Answers,
    pub(crate) cache: Cache,
    pub(crate) job: &'a Job,
    /// Only codes that may be the secret are guessed.
    pub(crate) consistent: bool,
    /// Any strategy within the limit on guesses will do; "exact" totals are then merely attained.
    pub(crate) any_strategy: bool,
}

/// A point in a game.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    /// In rising order.
    pub(crate) secrets: &'a [CodeId],
    pub(crate) depth: Depth,
    /// No guess splits the secrets into more parts.
    pub(crate) branching: usize,
    /// The guesses so far, while some symmetry may still fix them all.
    pub(crate) history: Option<&'a [Code]>,
}

/// The secrets that a guess does not find, by answer.
pub(crate) struct Partition {
    secrets: SmallVec<[CodeId; 128]>,
    ends: SmallVec<[u16; 32]>,
}

impl Partition {
    pub(crate) fn new(answers: &Answers, secrets: &[CodeId], guess: CodeId) -> Self {
        let row = answers.row(guess);
        let answer = |secret: CodeId| usize::from(row[usize::from(secret)]);
        let mut ends: SmallVec<[u16; 32]> = smallvec::smallvec![0; usize::from(answers.win) + 1];
        let mut sorted: SmallVec<[CodeId; 128]> = smallvec::smallvec![0; secrets.len()];
        let (places, slots) = (&mut ends[..], &mut sorted[..]);
        secrets.iter().for_each(|&secret| places[answer(secret)] += 1);
        places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
        for &secret in secrets {
            slots[usize::from(places[answer(secret)])] = secret;
            places[answer(secret)] += 1;
        }
        ends.pop();
        Self { secrets: sorted, ends }
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &[CodeId]> {
        let ranges = self
            .ends
            .iter()
            .scan(0, |start, &end| Some(std::mem::replace(start, end.into())..usize::from(end)));
        ranges.filter(|range| !range.is_empty()).map(|range| &self.secrets[range])
    }
}

/// One thread's part of a search.
pub(crate) struct Searcher<'a> {
    context: &'a Context<'a>,
    ratings: Vec<Rating>,
    may_share: bool,
    steps: u32,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            ratings: vec![0; context.answers.stride],
            may_share: context.job.threads() > 1,
            steps: 0,
        }
    }

    /// The least total if that is below `budget`; otherwise perhaps only a bound of `budget` or more.
    pub(crate) fn solve(&mut self, node: Node<'_>, budget: Total) -> Result<Estimate, Stop> {
        let known = self.estimate(node);
        if known.guess.is_some() || known.total >= budget {
            return Ok(known);
        }
        let found = self.try_candidates(node, known.total, budget)?;
        self.context.cache.put(&Key::new(node.secrets, node.depth), found);
        Ok(found)
    }

    /// The best that is known without searching.
    fn estimate(&mut self, node: Node<'_>) -> Estimate {
        let counted = least_total(node.secrets.len(), node.branching, node.depth);
        if counted >= IMPOSSIBLE {
            return Estimate::at_least(IMPOSSIBLE);
        }
        if let Some(obvious) = self.obvious(node) {
            return obvious;
        }
        let key = Key::new(node.secrets, node.depth);
        self.context.cache.get(&key).unwrap_or_else(|| {
            let Overview { best, branching } = self.rate(node);
            let rated =
                Total::from(best).max(least_total(node.secrets.len(), branching, node.depth));
            self.context.cache.put(&key, Estimate::at_least(rated));
            Estimate::at_least(rated)
        })
    }

    /// A secret that tells all the others apart gives `2n - 1`, the least possible. Failing that,
    /// one that leaves a single pair gives `2n`, and no guess from outside the set does better.
    #[inline]
    fn obvious(&self, node: Node<'_>) -> Option<Estimate> {
        let (secrets, count) = (node.secrets, node.secrets.len());
        if count <= 2 {
            return Some(Estimate::exactly(2 * count as Total - 1, secrets[0]));
        }
        if count > node.branching + 2 || self.context.answers.win >= u64::BITS as Answer {
            return None;
        }
        let mut nearly = None;
        for &guess in secrets {
            let row = self.context.answers.row(guess);
            let answers =
                secrets.iter().fold(0u64, |seen, &secret| seen | 1 << row[usize::from(secret)]);
            match count - answers.count_ones() as usize {
                0 => return Some(Estimate::exactly(2 * count as Total - 1, guess)),
                1 if node.depth >= 3 => nearly = Some(Estimate::exactly(2 * count as Total, guess)),
                _ => {}
            }
        }
        nearly
    }

    fn rate(&mut self, node: Node<'_>) -> Overview {
        let answers = self.context.answers;
        if self.context.consistent {
            rate_each(
                answers,
                node.secrets,
                node.branching,
                node.secrets.iter().copied(),
                &mut self.ratings,
            )
        } else {
            rate_all(answers, node.secrets, node.branching, &mut self.ratings)
        }
    }

    /// The guesses rated below `budget`, best first, one from each class of equivalent guesses.
    /// Also narrows what `node` says of its branching and symmetry, for its parts to inherit.
    fn candidates<'n>(
        &mut self,
        node: &mut Node<'n>,
        budget: Total,
    ) -> impl Iterator<Item = (Total, CodeId)> + Send + use<'a, 'n> {
        let Context { game, answers, consistent, .. } = *self.context;
        node.branching = self.rate(*node).branching;
        let secrets = node.secrets;
        let ratings = &self.ratings[..if consistent { secrets.len() } else { answers.codes }];
        let mut rated: Vec<u32> = Vec::new();
        for (chunk, ratings) in ratings.chunks(32).enumerate() {
            if ratings.iter().fold(false, |any, &rating| any | (Total::from(rating) < budget)) {
                let below = (32 * chunk as u32..)
                    .zip(ratings)
                    .filter(|&(_, &rating)| Total::from(rating) < budget);
                rated.extend(below.map(|(place, &rating)| u32::from(rating) << 16 | place));
            }
        }
        rated.sort_unstable();

        let stabilizer = node
            .history
            .filter(|_| secrets.len() >= SYMMETRY_FROM)
            .map(|history| Stabilizer::new(game, history));
        let mut classes = stabilizer
            .filter(|group| !group.is_trivial())
            .map(|group| (group, vec![false; answers.codes]));
        node.history = node.history.filter(|_| classes.is_some());
        let mut splits: HashSet<SmallVec<[Answer; 32]>> = HashSet::new();
        let guesses = rated.into_iter().map(move |rated| {
            let place = rated as CodeId;
            (rated >> 16, if consistent { secrets[usize::from(place)] } else { place })
        });
        guesses.filter(move |&(_, guess)| {
            let row = answers.row(guess);
            classes.as_mut().is_none_or(|(group, marked)| group.mark_class(guess.into(), marked))
                && splits.insert(secrets.iter().map(|&secret| row[usize::from(secret)]).collect())
        })
    }

    /// Every first guess worth trying, or the `fixed` one, each with a lower bound, best first.
    /// Rating every code on every secret would take longer than solving a small game.
    pub(crate) fn first_candidates(
        &mut self,
        root: &mut Node<'_>,
        fixed: Option<CodeId>,
    ) -> Vec<(Total, CodeId)> {
        let Context { game, answers, .. } = *self.context;
        let (group, mut marked) = (Stabilizer::new(game, &[]), vec![false; answers.codes]);
        let classes: Vec<CodeId> = root
            .secrets
            .iter()
            .copied()
            .filter(|&code| group.mark_class(code.into(), &mut marked))
            .collect();
        root.branching = rate_each(
            answers,
            root.secrets,
            root.branching,
            classes.iter().copied(),
            &mut self.ratings,
        )
        .branching;
        let bound = |guess: CodeId| {
            let partition = Partition::new(answers, root.secrets, guess);
            let parts =
                partition.parts().map(|part| least_total(part.len(), root.branching, Depth::MAX));
            (root.secrets.len() as Total + parts.sum::<Total>(), guess)
        };
        let mut candidates: Vec<_> =
            fixed.map_or(classes, |guess| vec![guess]).into_iter().map(bound).collect();
        candidates.sort_unstable();
        candidates
    }

    /// `floor` is a lower bound: a guess that attains it ends the search.
    fn try_candidates(
        &mut self,
        mut node: Node<'_>,
        floor: Total,
        budget: Total,
    ) -> Result<Estimate, Stop> {
        let context = self.context;
        let mut candidates = self.candidates(&mut node, budget);
        let best = Mutex::new(Estimate::at_least(budget));
        // `Err(None)` ends the loop because no later candidate can do better.
        let consider = |searcher: &mut Self, (rating, guess): (Total, CodeId)| {
            let so_far = *best.lock();
            if so_far.total <= rating.max(floor) || (context.any_strategy && so_far.guess.is_some())
            {
                return Err(None);
            }
            let total = searcher.try_guess(node, guess, so_far.total)?;
            let mut best = best.lock();
            if total < best.total {
                *best = Estimate::exactly(total, guess);
            }
            Ok(())
        };
        // The first guess sets the budget for the rest, so it is never shared.
        let alone =
            if self.may_share && node.secrets.len() >= THREADS_FROM { 1 } else { usize::MAX };
        let mut ending =
            candidates.by_ref().take(alone).try_for_each(|candidate| consider(self, candidate));
        if ending.is_ok() && alone == 1 {
            let queue = Mutex::new(candidates);
            let help = |_| {
                let mut helper = Self { may_share: false, ..Self::new(context) };
                std::iter::from_fn(|| queue.lock().next())
                    .try_for_each(|candidate| consider(&mut helper, candidate))
                    .err()
                    .flatten()
            };
            ending = Err((0..context.job.threads())
                .into_par_iter()
                .map(help)
                .reduce(|| None, Option::or));
        }
        ending.err().flatten().map_or(Ok(best.into_inner()), Err)
    }

    /// The least total after `guess` if that is below `budget`; otherwise a bound of `budget` or more.
    pub(crate) fn try_guess(
        &mut self,
        node: Node<'_>,
        guess: CodeId,
        budget: Total,
    ) -> Result<Total, Stop> {
        self.steps += 1;
        if self.steps == CHECK_EVERY {
            self.context.job.advance(std::mem::take(&mut self.steps).into())?;
        }
        let partition = Partition::new(self.context.answers, node.secrets, guess);
        let (mut total, depth) = (node.secrets.len() as Total, node.depth - 1);
        let mut open: SmallVec<[(&[CodeId], Total); 32]> = SmallVec::new();
        for part in partition.parts() {
            if part.len() == node.secrets.len() {
                return Ok(IMPOSSIBLE);
            }
            let bound = least_total(part.len(), node.branching, depth);
            total += bound;
            if part.len() > 2 {
                open.push((part, bound));
            }
        }
        // Rating raises the bounds of large parts most, while searching is cheapest on small ones.
        open.sort_unstable_by_key(|(part, _)| std::cmp::Reverse(part.len()));

        for (secrets, bound) in &mut open {
            if total >= budget {
                return Ok(total);
            }
            let estimate = self.estimate(Node { secrets, depth, ..node });
            total += estimate.total.saturating_sub(*bound);
            *bound = estimate.total.max(*bound);
            if estimate.guess.is_some() {
                *secrets = &[];
            }
        }
        let history =
            node.history.map(|earlier| [earlier, &[self.context.game.code(guess.into())]].concat());
        for &(secrets, bound) in open.iter().rev().filter(|(secrets, _)| !secrets.is_empty()) {
            if total >= budget {
                break;
            }
            let part = Node { secrets, depth, history: history.as_deref(), ..node };
            // Without a budget of its own, "too dear" would be mistaken for "impossible".
            let allowance =
                if budget >= IMPOSSIBLE { IMPOSSIBLE } else { budget - (total - bound) };
            total += self.solve(part, allowance)?.total - bound;
        }
        Ok(total)
    }
}
