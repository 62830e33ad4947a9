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

use std::path::Path;

use hissho_puyo::Field;
pub use hissho_puyo::Verdict;
use serde::Serialize;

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
pub struct Proof(hissho_puyo::Proof);

/// Proves who wins.
///
/// # Errors
///
/// Many games are open, and the search then goes on until it meets a limit. The error
/// [knows](Error::known) `height_at_least`: the player can keep to no lower height.
pub fn solve(game: &Game, job: &Job) -> Result<Proof> {
    let open = |open: hissho_puyo::Open| {
        Error::from(open.stop).with_bound("height_at_least", Some(open.too_low + 1))
    };
    hissho_puyo::solve(game.0, &job.0).map(Proof).map_err(open)
}

impl Proof {
    /// Who wins.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict()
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

/// How a field settled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chain {
    /// The number of rounds in which something vanished.
    pub chain: u64,
    /// The field at the end.
    pub settled: String,
    /// The points of Puyo Puyo Tsu, without the bonus for an empty field.
    pub score: u64,
}

/// Lets a field settle. It is given as rows from the top: a letter for each colour, `.` for empty.
pub fn chain(field: &str, job: &Job) -> Result<Chain> {
    let mut field = Field::parse(field)?;
    let chain = field.settle(&job.0)?;
    Ok(Chain { chain: chain.length, settled: field.to_string(), score: chain.score })
}
