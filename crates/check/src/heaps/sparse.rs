//! Checks the nim-values of an octal game without going through every move.
//!
//! The file names a space, which calls each value rare or common. By the sparse space lemma, a split has a
//! common value only if one of its parts is rare. So a heap with a common value is right if
//!
//! 1. no move that leaves one heap, or a rare part, reaches that value; and
//! 2. each lower value is reached by some move.
//!
//! Both are tested on a run of neighbouring heaps at a time. A run that is too near a rare heap is checked by
//! the definition, so a poor space costs only time.

use hissho_job::{Job, with_simd};
use rayon::prelude::*;

use super::code::Code;
use super::every_move::Sums;
use super::{not_reached, reached_itself};
use crate::refusal::{Refusal, require};

const RUN: usize = 128;
/// The heaps that one thread takes at a time.
const STRETCH: usize = RUN << 12;

#[derive(Clone, Copy)]
pub(super) struct Space {
    /// A value with an even number of these bits is rare.
    pub(super) mask: u16,
    /// For heaps with this remainder by 2, it is the other way round.
    pub(super) swapped: Option<usize>,
}

impl Space {
    fn is_rare(self, value: u16, heap: usize) -> bool {
        (value & self.mask).count_ones().is_multiple_of(2) != (self.swapped == Some(heap % 2))
    }
}

/// A move from any large heap `n`: it leaves `n - distance`, and a fixed part or nothing beside it.
#[derive(Clone, Copy)]
struct Move {
    distance: usize,
    /// The value of the fixed part, or 0.
    beside: u16,
}

impl Move {
    /// The values that it reaches from the run at `start`.
    #[inline(always)]
    fn results(self, values: &[u16], start: usize) -> impl Iterator<Item = u16> {
        values[start - self.distance..][..RUN].iter().map(move |left| left ^ self.beside)
    }
}

pub(super) fn check(code: &Code, space: Space, values: &[u16], job: &Job) -> Result<(), Refusal> {
    require!(code.most_parts() <= 2, "a sparse space is for a game that leaves two heaps at most");
    if let Some(remainder) = space.swapped {
        let mut splits = code.rules.iter().filter(|rule| rule.parts == 2);
        require!(
            remainder < 2 && splits.all(|rule| rule.take % 2 != remainder),
            "its space does not swap for the heaps whose splits leave an odd total"
        );
    }
    let rare_heaps = || (1..values.len()).filter(|&heap| space.is_rare(values[heap], heap));
    let _memory = job.reserve((2 * size_of::<usize>() * rare_heaps().count()) as u64)?;
    let checker =
        Checker { code, values, sums: Sums::new(values), rare: rare_heaps().collect(), job };

    let starts: Vec<usize> = (0..values.len()).step_by(STRETCH).collect();
    let refusal = starts.into_par_iter().find_map_first(|start| {
        with_simd(
            #[inline(always)]
            || checker.check_stretch(start).err(),
        )
    });
    refusal.map_or(Ok(()), Err)
}

struct Checker<'a> {
    code: &'a Code,
    values: &'a [u16],
    sums: Sums<'a>,
    /// The rare heaps from 1 on.
    rare: Vec<usize>,
    job: &'a Job,
}

impl Checker<'_> {
    #[inline(always)]
    fn check_stretch(&self, first: usize) -> Result<(), Refusal> {
        let heaps = self.values.len();
        let most_taken = self.code.most_taken();
        // For each value, the moves that have reached it before. They are tried first.
        let mut remembered: Vec<Vec<Move>> = Vec::new();
        for due in (first..heaps.min(first + STRETCH)).step_by(RUN) {
            // The last run overlaps the one before it.
            let start = due.min(heaps.saturating_sub(RUN));
            let rare = &self.rare[..self.rare.partition_point(|&heap| heap < start + RUN)];
            if start > rare.last().unwrap_or(&0) + most_taken {
                self.require_own_values_unreached(start, rare)?;
                self.require_lower_values_reached(start, &mut remembered)?;
            } else {
                for heap in start..heaps.min(start + RUN) {
                    self.sums.check_heap(self.code, heap)?;
                    self.job.check()?;
                }
            }
            self.job.advance(RUN as u64)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn require_own_values_unreached(&self, start: usize, rare: &[usize]) -> Result<(), Refusal> {
        for rule in &self.code.rules {
            if rule.parts == 1 {
                self.require_change(start, Move { distance: rule.take, beside: 0 })?;
            }
            if rule.parts == 2 {
                for &part in rare {
                    let split = Move { distance: rule.take + part, beside: self.values[part] };
                    self.require_change(start, split)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn require_change(&self, start: usize, played: Move) -> Result<(), Refusal> {
        let own = &self.values[start..][..RUN];
        let changes =
            || played.results(self.values, start).zip(own).map(|(after, own)| after ^ own);
        if changes().fold(u16::MAX, u16::min) > 0 {
            return Ok(());
        }
        Err(reached_itself(start + changes().take_while(|&change| change > 0).count()))
    }

    #[inline(always)]
    fn require_lower_values_reached(
        &self,
        start: usize,
        remembered: &mut Vec<Vec<Move>>,
    ) -> Result<(), Refusal> {
        let own = &self.values[start..][..RUN];
        let largest = own.iter().copied().fold(0, u16::max);
        remembered.resize(remembered.len().max(largest.into()), Vec::new());
        for (value, moves) in (0..largest).zip(remembered) {
            // Above 0 for each heap that still needs a move to the value.
            let mut needs: [u16; RUN] =
                std::array::from_fn(|place| own[place].saturating_sub(value));
            if self.are_met(&mut needs, moves, start, value) {
                continue;
            }
            while let Some(place) = needs.iter().position(|&need| need > 0) {
                let heap = start + place;
                let played =
                    self.move_to(value, heap).ok_or_else(|| not_reached(heap, value.into()))?;
                needs[place] = 0;
                // In this run and all later ones, its fixed part is then smaller than the other.
                if 2 * played.distance < start.saturating_sub(RUN) {
                    self.are_met(&mut needs, &[played], start, value);
                    moves.push(played);
                }
            }
        }
        Ok(())
    }

    /// Clears the need of each heap from which one of `moves` reaches `value`. Says whether none is left.
    #[inline(always)]
    fn are_met(&self, needs: &mut [u16; RUN], moves: &[Move], start: usize, value: u16) -> bool {
        let mut left = *needs;
        for some in moves.chunks(8) {
            for played in some {
                for (need, after) in left.iter_mut().zip(played.results(self.values, start)) {
                    *need = (*need).min(after ^ value);
                }
            }
            if left.into_iter().fold(0, |any, need| any | need) == 0 {
                return true;
            }
        }
        *needs = left;
        false
    }

    /// Goes through the moves of a heap that is too large to be taken whole, until one reaches `value`.
    fn move_to(&self, value: u16, heap: usize) -> Option<Move> {
        for part in 0..=heap / 2 {
            for rule in &self.code.rules {
                let total = heap - rule.take;
                let beside = match rule.parts {
                    1 if part == 0 => 0,
                    2 if part > 0 && 2 * part + usize::from(rule.unequal) <= total => {
                        self.values[part]
                    }
                    _ => continue,
                };
                if self.values[total - part] ^ beside == value {
                    return Some(Move { distance: rule.take + part, beside });
                }
            }
        }
        None
    }
}
