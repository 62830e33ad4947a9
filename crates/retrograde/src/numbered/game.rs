//! What a numbered game must tell, and a parallel pass over its positions.

use hissho_job::{Job, Stop};
use rayon::prelude::*;

use crate::game::BLOCK_GROUPS;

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
pub(super) fn scan<G: Numbered, T: Default + Send, E: From<Stop> + Send>(
    game: &G,
    stage: &str,
    job: &Job,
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
            if let Some(position) = game.position(number) {
                visit(&mut found, number, position)?;
            }
        }
        Ok(found)
    };
    let stretches = 0..game.count().div_ceil(STRETCH);
    job.check()?;
    job.run(|| stretches.into_par_iter().map(fold).try_reduce(T::default, |a, b| Ok(merge(a, b))))
}
