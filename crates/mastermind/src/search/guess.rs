//! One guess on one set. It is given up as soon as the bounds on its parts reach the budget, and the
//! bounds are sharpened in stages, cheapest first.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hissho_job::Stop;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::{IMPOSSIBLE, Node, Part, Partition, Search, Total};
use crate::CodeId;

impl Search<'_> {
    /// The least total after `guess` if that is below `budget`; otherwise a bound of `budget` or more.
    pub(super) fn try_guess(
        &self,
        node: Node<'_>,
        guess: CodeId,
        budget: Total,
    ) -> Result<Total, Stop> {
        self.check()?;
        let partition = Partition::new(self.answers, node.secrets, guess);
        let counted = |part: &[CodeId]| self.counted(part.len(), node.branching, node.depth - 1);
        let mut total = node.secrets.len() as Total;
        let mut large: SmallVec<[&[CodeId]; 32]> = SmallVec::new();
        for part in partition.parts() {
            total += counted(part);
            if part.len() > 2 {
                large.push(part);
            }
        }
        if total >= budget {
            return Ok(total);
        }
        large.sort_unstable_by_key(|part| Reverse(part.len()));

        let mut open: SmallVec<[Part<'_>; 16]> = SmallVec::new();
        for secrets in large {
            let part = self.part(node.child(secrets));
            total += part.total - counted(secrets);
            if total >= budget {
                return Ok(total);
            }
            if part.guess.is_none() {
                open.push(part);
            }
        }
        // Without a budget, every part has to be solved.
        if budget >= IMPOSSIBLE && !self.any_strategy {
            total -= open.iter().map(|part| part.total).sum::<Total>();
            return Ok(total + self.solve_all(&mut open)?);
        }
        for is_rating in [false, true] {
            for part in open.iter_mut().filter(|part| !part.is_rated) {
                total -= part.total;
                if is_rating {
                    self.rate(part)?
                } else {
                    self.refresh(part)
                }
                total += part.total;
                if total >= budget {
                    return Ok(total);
                }
            }
        }
        // Searching is cheapest on small parts, but large ones are the likeliest to be impossible.
        if !self.any_strategy {
            open.reverse();
        }
        self.search_parts(&mut open, total, budget)
    }

    /// The sum of the least totals of `parts`, which come largest first.
    fn solve_all(&self, parts: &mut [Part<'_>]) -> Result<Total, Stop> {
        let is_shared = parts.first().is_some_and(|part| self.is_shared(part.node));
        let has_failed = AtomicBool::new(false);
        let solve = |part: &mut Part<'_>| {
            if !has_failed.load(Relaxed) {
                self.solve(part, IMPOSSIBLE)?;
                has_failed.fetch_or(part.guess.is_none(), Relaxed);
            }
            Ok(part.total)
        };
        match is_shared {
            true => parts.par_iter_mut().with_max_len(1).map(solve).sum(),
            false => parts.iter_mut().map(solve).sum(),
        }
    }

    /// Each step by which a bound rises costs more than the one before, so what the budget still
    /// leaves is shared out among the parts.
    fn search_parts(
        &self,
        open: &mut [Part<'_>],
        mut total: Total,
        budget: Total,
    ) -> Result<Total, Stop> {
        /// Some parts will turn out to cost less than their share.
        const OVERASKING: f32 = 1.25;
        let weight = |part: &Part<'_>| (part.node.secrets.len() as f32).sqrt();
        while open.iter().any(|part| part.guess.is_none()) {
            let mut weights: f32 =
                open.iter().filter(|part| part.guess.is_none()).map(weight).sum();
            for part in open.iter_mut().filter(|part| part.guess.is_none()) {
                let left = budget - total;
                let share = (left as f32 * OVERASKING * weight(part) / weights).ceil() as Total;
                weights -= weight(part);
                // Without a budget of its own, "too dear" would be mistaken for "impossible".
                let allowance = if budget >= IMPOSSIBLE {
                    IMPOSSIBLE
                } else {
                    part.total + share.clamp(1, left)
                };
                total -= part.total;
                self.solve(part, allowance)?;
                total += part.total;
                if total >= budget {
                    return Ok(total);
                }
            }
        }
        Ok(total)
    }
}
