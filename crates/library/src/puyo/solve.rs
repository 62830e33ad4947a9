//! Games, and the proof of who wins one.

use std::path::Path;

use hissho_job::Stop;
use hissho_puyo::{Options, Verdict};

use crate::bounds::{Bounds, Quantity};
use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;
use crate::solved::Solved;

/// A width, a number of colours and a lookahead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(pub(super) hissho_puyo::Game);

impl Game {
    /// A game without lookahead, in which pairs of one colour may be dealt.
    pub fn new(width: u32, colors: u32) -> Result<Self> {
        Ok(Self(hissho_puyo::Game::new(width, colors)?))
    }

    /// The player sees this many pairs beyond the falling one.
    pub fn with_lookahead(self, pairs: u32) -> Result<Self> {
        Ok(Self(self.0.with_lookahead(pairs)?))
    }

    /// Pairs of one colour are never dealt.
    pub fn without_doubles(self) -> Result<Self> {
        Ok(Self(self.0.without_doubles()?))
    }
}

/// The winner's strategy.
#[derive(Debug)]
pub struct Proof(pub(crate) hissho_puyo::Proof);

/// Proves who wins.
///
/// # Errors
///
/// Many games are open, and the search then goes on until it meets a limit. The error
/// [knows](Error::known) `height_at_least`: the player can keep to no lower height.
pub fn solve(game: &Game, job: &Job) -> Result<Proof> {
    attempt(game, &Options::default(), job)?.exact()
}

/// As [`solve`], but the options may fix either side's method, and an open game is no error. It gives
/// the policies that the adversary cannot keep, each with the widest window that was tried.
pub fn attempt(game: &Game, options: &Options, job: &Job) -> Result<Solved<Proof, Vec<String>>> {
    match hissho_puyo::solve(game.0, options, &job.engine)? {
        Ok(proof) => Ok(Solved::Exact(Proof(proof))),
        Err(open) if open.stop == Stop::Interrupted => Err(unproved(&open)),
        Err(open) => Ok(Solved::Stopped { reason: unproved(&open), so_far: open.failed_policies }),
    }
}

pub(super) fn unproved(open: &hissho_puyo::Open) -> Error {
    let height = Bounds::at_least(Quantity::Height, u64::from(open.too_low) + 1);
    Error::from(open.stop).with_bounds(height)
}

impl Proof {
    /// Who wins.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict()
    }

    /// Whether the player wins at a height that was not shown to be the least. Only [`Options`]
    /// can bring that about.
    pub fn height_is_bound(&self) -> bool {
        self.0.height_is_bound()
    }

    /// The options under which it was found, for a person.
    pub fn method(&self) -> String {
        self.0.method()
    }

    /// The number of situations, up to symmetry, in which the strategy says what to do.
    pub fn rows(&self) -> usize {
        self.0.rows()
    }

    /// Writes a proof of the whole answer, whole or not at all. For a player's win, that searches the
    /// height below once more.
    pub fn save_complete(&self, path: impl AsRef<Path>, job: &Job) -> Result<()> {
        let losses = self.0.losses(&job.engine)?;
        files::save(path.as_ref(), |out| self.0.write_with(losses.as_ref(), out))
    }

    /// Writes the winner's strategy, whole or not at all. It does not show that a height is the least.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::save(path.as_ref(), |out| self.0.write(out))
    }
}
