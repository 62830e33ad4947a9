//! Derives the claims of a proof from the top down. The search only says which bounds are true; the
//! prover asks for no more of them than it needs.
//!
//! A claim sets goals only for smaller sets than its own. So when the largest sets go first, all
//! that is wanted of a set is known by its turn, and each set is claimed once.

use std::cmp::Reverse;

use super::file::{PartBound, ProofError, ProofFile};
use super::goals::{Goal, Goals};
use crate::bounds::{IMPOSSIBLE, Total};
use crate::game::hints::HardMode;
use crate::ids::CodeId;
use crate::partition::Partition;
use crate::search::{Key, Node, Part, Search, SymmetryFilter};

/// Below this size, a set's symmetries save the checker less than they cost it.
const SYMMETRY_FROM: usize = 12;
/// From this size on, the checker counts guess by guess, so every symmetry saves it work.
const LARGE_SET: usize = 256;

pub(super) struct Prover<'a, 'f> {
    search: &'a Search<'a>,
    file: &'a mut ProofFile<'f>,
    goals: Goals,
}

/// The bounds on one part of a guess.
struct Bounds {
    /// What the checker sees without a claim.
    by_lemmas: Total,
    /// What the proof takes. It starts at what some other guess already needs.
    taken: Total,
}

impl<'a, 'f> Prover<'a, 'f> {
    pub(super) fn new(search: &'a Search<'a>, file: &'a mut ProofFile<'f>) -> Self {
        Self { search, file, goals: Goals::new(search.job) }
    }

    /// Proves `goal` for the strategies that start with `first_guess`, or else for all.
    pub(super) fn prove(
        &mut self,
        goal: Goal,
        first_guess: Option<CodeId>,
    ) -> Result<(), ProofError> {
        let Goal { secrets, depth, hints, bound, branching } = &goal;
        match first_guess {
            Some(guess) => {
                let branching = secrets.len();
                let node = Node { secrets, depth: *depth, hints: *hints, branching, level: 0 };
                let parts = self.bound_parts(node, guess, *bound)?;
                self.file.guess(guess, &parts)?;
            }
            None => self.goals.add(
                &Key::new(secrets, *depth, *hints),
                *bound,
                *branching,
                &self.search.cache,
            )?,
        }
        while let Some(goals) = self.goals.take_largest()? {
            let size = goals[0].secrets.len();
            self.search.job.describe(format!("writing the proof, for sets of {size}"));
            for goal in &goals {
                self.claim(goal)?;
                self.search.job.advance(1)?;
            }
        }
        Ok(())
    }

    /// Writes the claim for `goal`, and lists the guesses that the lemmas do not settle.
    fn claim(&mut self, goal: &Goal) -> Result<(), ProofError> {
        let Goal { secrets, depth, hints, bound, branching } = goal;
        let mut node =
            Node { secrets, depth: *depth, hints: *hints, branching: *branching, level: 0 };
        let length = self.search.hard.map_or(0, HardMode::length);
        if node.depth == 0 {
            return Ok(self.file.claim(goal, 0, length)?);
        }
        // A guess that is rated above `depth` guesses for each secret is impossible by counting.
        let ceiling = self.search.ceiling(node);
        let candidates = self.search.rated_below(&mut node, ceiling.min(*bound))?;
        self.file.claim(goal, node.branching, length)?;

        let size = secrets.len();
        let wants_symmetry = size >= LARGE_SET || (size >= SYMMETRY_FROM && candidates.len() > 2);
        let mut filter =
            if wants_symmetry { SymmetryFilter::new(self.search, secrets) } else { None };
        if let (Some(filter), Some(symmetries)) = (&filter, self.search.symmetries) {
            for renaming in &filter.generators {
                self.file.row(&format!("symmetry {}", symmetries.text(renaming)))?;
            }
        }
        for candidate in candidates {
            let guess = candidate.guess;
            if filter.as_mut().is_some_and(|filter| !filter.passes(guess))
                || self.is_useless(node, guess)
            {
                continue;
            }
            let parts = self.bound_parts(node, guess, *bound)?;
            if !parts.is_empty() {
                self.file.guess(guess, &parts)?;
            }
        }
        Ok(())
    }

    /// Whether `guess` finds no secret, and gets the same answer from all.
    fn is_useless(&self, node: Node<'_>, guess: CodeId) -> bool {
        let answer = |secret: CodeId| self.search.answers.get(secret, guess);
        let first = node.secrets[0];
        guess != first && node.secrets.iter().all(|&secret| answer(secret) == answer(first))
    }

    /// Sets the goals by which `guess` reaches `bound`, and returns them in the order of their secrets.
    fn bound_parts(
        &mut self,
        node: Node<'_>,
        guess: CodeId,
        bound: Total,
    ) -> Result<Vec<PartBound>, ProofError> {
        let search = self.search;
        search.check()?;
        if node.depth == 0 {
            return Ok(Vec::new());
        }
        let partition = Partition::new(search.answers, node.secrets, guess);
        let (mut total, mut parts) = self.bound_by_lemmas(node, guess, &partition, bound);

        let mut bounds = Vec::new();
        for part in &mut parts {
            if total >= bound {
                break;
            }
            let by_lemmas = part.total;
            search.consult_cache(part);
            let taken = by_lemmas.max(self.goals.bound(&part.key()));
            part.total = part.total.max(taken);
            total += taken - by_lemmas;
            bounds.push(Bounds { by_lemmas, taken });
        }
        if total < bound {
            self.take_more(&mut parts, &mut bounds, bound - total, bound)?;
        }

        let mut stated = Vec::new();
        for (part, Bounds { by_lemmas, taken }) in parts.iter().zip(bounds) {
            if taken > by_lemmas {
                self.goals.add(&part.key(), taken, part.node.branching, &search.cache)?;
                let renaming = search.symmetries.zip(part.renaming());
                stated.push(PartBound {
                    secret: part.node.secrets[0],
                    bound: taken,
                    renaming: renaming.map(|(symmetries, renaming)| symmetries.text(renaming)),
                });
            }
        }
        stated.sort_unstable_by_key(|part| part.secret);
        Ok(stated)
    }

    /// What counting and separation give for a guess, as far as it takes to reach `bound`. Also the
    /// parts whose totals may be higher, the largest first.
    fn bound_by_lemmas<'p>(
        &self,
        node: Node<'_>,
        guess: CodeId,
        partition: &'p Partition,
        bound: Total,
    ) -> (Total, Vec<Part<'p>>) {
        let search = self.search;
        let by_size = |part: &[CodeId]| search.bound_by_size(part, node.branching, node.depth - 1);
        let mut total = search.weight(node.secrets);
        for part in partition.parts() {
            total = (total + by_size(part)).min(IMPOSSIBLE);
        }
        let mut unsolved = Vec::new();
        for secrets in partition.parts().filter(|part| part.len() > 2) {
            if total >= bound {
                break;
            }
            let mut part = search.part(search.child(node, guess, secrets));
            total += part.total - by_size(secrets);
            if !part.is_solved() {
                part.node.branching = part.node.branching.min(search.answers.kinds);
                unsolved.push(part);
            }
        }
        unsolved.sort_by_key(|part| Reverse(part.node.secrets.len()));
        (total, unsolved)
    }

    /// Raises the bounds that the search knows for `parts` until they add up to `needed`.
    fn raise_bounds(&self, parts: &mut [Part<'_>], needed: Total) -> Result<(), ProofError> {
        let search = self.search;
        let mut known: Total = parts.iter().map(|part| part.total).sum();
        for part in parts.iter_mut().filter(|part| !part.is_rated) {
            if known >= needed {
                break;
            }
            known -= part.total;
            search.bound_by_rating(part)?;
            known += part.total;
        }
        if known < needed {
            // Searching is cheapest on small parts, but large ones are the likeliest to be impossible.
            let turn = |parts: &mut [Part<'_>]| {
                if !search.any_strategy {
                    parts.reverse();
                }
            };
            turn(parts);
            known = search.search_parts(parts, known, needed)?;
            turn(parts);
        }
        if known < needed { Err(ProofError::Refuted) } else { Ok(()) }
    }

    /// Takes `missing` more of `parts` towards `bound`. Small sets have the shortest proofs, so they give first.
    fn take_more(
        &self,
        parts: &mut [Part<'_>],
        bounds: &mut [Bounds],
        mut missing: Total,
        bound: Total,
    ) -> Result<(), ProofError> {
        if bound == IMPOSSIBLE {
            self.raise_bounds(parts, IMPOSSIBLE)?;
            let place = parts.iter().rposition(|part| part.total >= IMPOSSIBLE);
            bounds[place.ok_or(ProofError::Refuted)?].taken = IMPOSSIBLE;
            return Ok(());
        }
        let taken: Total = bounds.iter().map(|bounds| bounds.taken).sum();
        self.raise_bounds(parts, taken + missing)?;
        for (part, bounds) in parts.iter().zip(bounds).rev() {
            let more = missing.min(part.total.saturating_sub(bounds.taken));
            bounds.taken += more;
            missing -= more;
        }
        Ok(())
    }
}
