//! A numbered game in the groups that the solver works on.

use super::game::{Ending, Numbered};
use super::reversed::Reversed;
use crate::{Game, Lanes};

/// A numbered game as the solver and the table file see it. A group has 64 positions, and with two
/// copies the groups take turns.
pub(super) struct Grouped<'a, G> {
    pub(super) game: &'a G,
    /// 2 if the game has an ending that the mover has won, and otherwise 1.
    pub(super) copies: u64,
    /// The unmoves, while a game that does not give them is solved.
    pub(super) reversed: Option<&'a Reversed>,
}

impl<G: Numbered> Grouped<'_, G> {
    /// The number of the position in a lane. The shift divides by `copies`.
    #[inline]
    fn number(&self, group: u64, lane: u32) -> u64 {
        (group >> (self.copies - 1)) * 64 + u64::from(lane)
    }

    /// Which copy a group belongs to.
    #[inline]
    fn copy(&self, group: u64) -> u64 {
        group & (self.copies - 1)
    }

    /// The group and lane of a position in one copy.
    #[inline]
    pub(super) fn slot(&self, number: u64, copy: u64) -> (u64, u32) {
        (number / 64 * self.copies + copy, (number % 64) as u32)
    }

    #[inline]
    fn position(&self, number: u64) -> Option<G::Position> {
        if number < self.game.count() { self.game.position(number) } else { None }
    }

    /// The lanes of `set` that are positions which `keep` accepts.
    #[inline]
    fn filter(&self, group: u64, set: u64, keep: impl Fn(G::Position) -> bool) -> u64 {
        set.filter(|lane| self.position(self.number(group, lane)).is_some_and(&keep))
    }
}

impl<G: Numbered> Game for Grouped<'_, G> {
    type Set = u64;

    fn groups(&self) -> u64 {
        self.game.count().div_ceil(64) * self.copies
    }

    fn positions(&self, group: u64) -> u64 {
        self.filter(group, u64::MAX, |_| true)
    }

    fn omits_wins(&self) -> bool {
        self.copies == 2
    }

    fn won_in_one(&self, group: u64, positions: u64) -> u64 {
        let candidates = if self.copies == 2 { positions } else { 0 };
        self.filter(group, candidates, |position| self.game.ending(&position) == Some(Ending::Win))
    }

    fn keep_without_moves(&self, candidates: &mut Vec<(u64, u64)>, _: impl Fn(u64) -> u64) {
        // The second copy leaves its lost endings to round 2.
        candidates.retain(|&(group, _)| self.copy(group) == 0);
        self.keep_without_escape(candidates, |_| u64::MAX);
    }

    fn keep_without_escape(&self, candidates: &mut Vec<(u64, u64)>, open: impl Fn(u64) -> u64) {
        candidates.retain_mut(|(group, set)| {
            let is_open = |next: u64| {
                let (group, lane) = self.slot(next, self.copy(*group));
                next < self.game.count() && open(group) >> lane & 1 == 1
            };
            *set = self.filter(*group, *set, |position| match self.game.ending(&position) {
                Some(ending) => ending == Ending::Loss,
                None => !self.game.moves(&position).any(is_open),
            });
            *set != 0
        });
    }

    fn predecessors(&self, decided: &[(u64, u64)], _: u32, mut visit: impl FnMut(u64, u64)) {
        for &(group, set) in decided {
            let mut mark = |earlier: u64| {
                let (group, lane) = self.slot(earlier, self.copy(group));
                visit(group, 1 << lane);
            };
            let plays_on = |&earlier: &u64| {
                self.position(earlier).is_some_and(|earlier| self.game.ending(&earlier).is_none())
            };
            for number in set.lanes().map(|lane| self.number(group, lane)) {
                if let Some(reversed) = self.reversed {
                    reversed.sources(number).for_each(&mut mark);
                } else if let Some(position) = self.position(number) {
                    let unmoves = self.game.unmoves(&position).into_iter().flatten();
                    unmoves.filter(plays_on).for_each(&mut mark);
                }
            }
        }
    }
}
