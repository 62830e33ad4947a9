//! Games that are described one numbered position at a time, and may end in any way.
//!
//! The solver tells a win from a loss by the parity of its distance, which fails once a game can end
//! with a win for the player to move. Such a game is solved twice over, side by side. Both copies
//! count that ending as a win in 1, and the second also counts a lost ending as a loss in 2. One
//! thus rounds each distance up and the other down, and the true one is their mean, less 1.

mod graph;
mod outcomes;
mod reversed;

use hissho_job::{Job, Stop};
use rayon::prelude::*;

pub use self::graph::Graph;
pub use self::outcomes::{Flaw, Outcomes, Totals};
use self::reversed::Reversed;
use crate::{BLOCK_GROUPS, Game, Lanes};

/// The positions that one task scans.
const STRETCH: u64 = BLOCK_GROUPS * 4;

/// How a game has ended for the player whose turn it would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// That player has won.
    Win,
    /// That player has lost.
    Loss,
    /// Neither has won.
    Draw,
}

/// A game whose positions have the numbers below some count. A player who cannot move loses.
pub trait Numbered: Sync {
    /// A position, in a form that is ready for use.
    type Position;

    /// Every number is below this.
    fn count(&self) -> u64;

    /// `None` for a number that no position has.
    fn position(&self, number: u64) -> Option<Self::Position>;

    /// `None` if play goes on.
    fn ending(&self, position: &Self::Position) -> Option<Ending>;

    /// Where the moves lead. It is asked only where play goes on.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = u64>;

    /// The positions with a move to this one. If the game does not give them, all moves are listed
    /// and turned round.
    fn unmoves(&self, _position: &Self::Position) -> Option<impl Iterator<Item = u64>> {
        None::<std::iter::Empty<u64>>
    }

    /// Whether the position that was given for `number` really has that number.
    fn is_numbered(&self, _position: &Self::Position, _number: u64) -> bool {
        true
    }
}

/// Folds each stretch of positions on some thread, and merges the results in order.
fn scan<G: Numbered, T: Default + Send, E: From<Stop> + Send>(
    game: &G,
    (stage, job): (&str, &Job),
    visit: impl Fn(&mut T, u64, G::Position) -> Result<(), E> + Sync,
    merge: impl Fn(T, T) -> T + Sync + Send,
) -> Result<T, E> {
    const CHECK_EVERY: u64 = 256;
    job.stage(stage, Some(game.count()));
    let fold = |stretch: u64| {
        let mut found = T::default();
        for number in stretch * STRETCH..game.count().min((stretch + 1) * STRETCH) {
            if number % CHECK_EVERY == CHECK_EVERY - 1 {
                job.advance(CHECK_EVERY)?;
            }
            game.position(number)
                .map(|position| visit(&mut found, number, position))
                .transpose()?;
        }
        Ok(found)
    };
    let stretches = 0..game.count().div_ceil(STRETCH);
    job.check()?;
    job.run(|| stretches.into_par_iter().map(fold).try_reduce(T::default, |a, b| Ok(merge(a, b))))
}

/// A numbered game as the solver and the table file see it. A group has 64 positions, and with two
/// copies the groups take turns.
struct Grouped<'a, G> {
    game: &'a G,
    copies: u64,
    reversed: Option<&'a Reversed>,
}

impl<G: Numbered> Grouped<'_, G> {
    #[inline]
    fn number(&self, group: u64, lane: u32) -> u64 {
        (group >> (self.copies - 1)) * 64 + u64::from(lane)
    }

    #[inline]
    fn copy(&self, group: u64) -> u64 {
        group & (self.copies - 1)
    }

    #[inline]
    fn slot(&self, number: u64, copy: u64) -> (u64, u32) {
        (number / 64 * self.copies + copy, (number % 64) as u32)
    }

    #[inline]
    fn position(&self, number: u64) -> Option<G::Position> {
        (number < self.game.count()).then(|| self.game.position(number))?
    }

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
