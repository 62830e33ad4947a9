//! Who wins single-player Puyo Puyo: can the player keep the board low for ever, whatever is dealt?
//!
//! ```
//! use hissho::{Job, puyo};
//!
//! // Quan's Theorem 4.3.
//! let game = puyo::Game::new(2, 5)?.with_lookahead(1)?;
//! assert_eq!(puyo::solve(&game, &Job::default())?.verdict(), puyo::Verdict::Adversary);
//! # Ok::<(), hissho::Error>(())
//! ```

mod cycle;
pub(crate) mod map;
mod play;
mod proofs;
pub mod thesis;

use std::path::Path;

use hissho_job::Stop;
pub use hissho_puyo::{Chain, CycleOptions, Options, Side, Step, Verdict};

pub use self::cycle::{Cycle, Turn, cycle};
pub use self::map::{Map, MapCell, MapOptions, MapRow, map};
pub use self::play::Match;
use crate::{Error, Job, Result, files};

/// A width, a number of colours and a lookahead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(hissho_puyo::Game);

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
    match decide(game, &Options::default(), job)? {
        Decision::Proved(proof) => Ok(proof),
        Decision::Open { reason, .. } => Err(reason),
    }
}

/// How a search ended.
#[derive(Debug)]
#[non_exhaustive]
pub enum Decision {
    /// One side wins.
    Proved(Proof),
    /// Neither side's win was proved.
    #[non_exhaustive]
    Open {
        /// What ended the search. It [knows](Error::known) `height_at_least`.
        reason: Error,
        /// The policies that the adversary cannot keep, each with the widest window tried.
        failed_policies: Vec<String>,
    },
}

/// As [`solve`], but the options may fix either side's method, and an open game is no error.
pub fn decide(game: &Game, options: &Options, job: &Job) -> Result<Decision> {
    match hissho_puyo::solve(game.0, options, &job.0)? {
        Ok(proof) => Ok(Decision::Proved(Proof(proof))),
        Err(open) if open.stop == Stop::Interrupted => Err(unproved(&open)),
        Err(open) => {
            Ok(Decision::Open { reason: unproved(&open), failed_policies: open.failed_policies })
        }
    }
}

fn unproved(open: &hissho_puyo::Open) -> Error {
    Error::from(open.stop).with_bound("height_at_least", Some(open.too_low + 1))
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

    /// Writes the proof file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::save(path.as_ref(), |out| self.0.write(out))
    }
}

/// Lets a field settle. It is given as rows from the top: a letter for each colour, `.` for empty.
/// The URL of an online simulator is read as a [real field](real_chain).
pub fn chain(field: &str, job: &Job) -> Result<Chain> {
    Ok(hissho_puyo::simulate(field, false, &job.0)?)
}

/// As [`chain`], on the real game's field: 6 wide and 13 high, with the top row hidden, and `#`
/// for a nuisance puyo.
pub fn real_chain(field: &str, job: &Job) -> Result<Chain> {
    Ok(hissho_puyo::simulate(field, true, &job.0)?)
}
