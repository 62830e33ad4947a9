//! A game against a proof or an adversary, one move at a time.

use std::path::Path;

use hissho_check::Refusal;
use hissho_puyo::{Chain, Options, Side, Unplayable};

use super::solve::{Game, Proof, attempt};
use super::thesis::Adversary;
use crate::error::{Error, Result};
use crate::files;
use crate::job::Job;
use crate::solved::Solved;

/// A game on a real field against a proof or one of the thesis's adversaries. A clone is cheap, and
/// can serve to take moves back.
///
/// ```
/// use hissho::{Job, puyo};
///
/// let job = Job::default();
/// let proof = puyo::solve(&puyo::Game::new(2, 2)?, &job)?;
/// let mut game = puyo::Match::against_proof(&proof, &job)?;
/// assert_eq!(game.side(), puyo::Side::Adversary);
/// for pair in ["AB", "AA", "BB", "AB", "AB"] {
///     game.play(pair, &job)?;
///     assert!(game.field().split('|').count() <= 3);
/// }
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone)]
pub struct Match(hissho_puyo::Match);

fn explain(reason: Unplayable) -> Error {
    match reason {
        Unplayable::Input(error) => error.into(),
        Unplayable::Proof(error) => Refusal::from(error).into(),
        Unplayable::Stop(stop) => stop.into(),
    }
}

impl Match {
    /// The height that the opponent keeps to, if it is a strategy of the player's.
    pub(crate) fn height(&self) -> Option<u32> {
        self.0.height()
    }

    /// The caller places the pairs that `adversary` deals.
    pub fn against(adversary: Adversary, game: &Game) -> Result<Self> {
        hissho_puyo::Match::against(adversary, game.0).map(Self).map_err(explain)
    }

    /// The caller takes the side that loses.
    pub fn against_proof(proof: &Proof, job: &Job) -> Result<Self> {
        Self::against_text(&files::written(|out| proof.0.write(out))?, job)
    }

    /// Solves the game first, for a win at any height.
    pub(crate) fn against_winner(game: &Game, job: &Job) -> Result<Self> {
        let mut options = Options::default();
        options.any_height = true;
        match attempt(game, &options, job)? {
            Solved::Exact(proof) => Self::against_proof(&proof, job),
            Solved::Stopped { reason, .. } => {
                Err(reason.prefixed("this game is not settled, so there is no strategy to face"))
            }
        }
    }

    /// The caller takes the side that loses by a saved proof, which is not verified.
    pub fn against_file(path: impl AsRef<Path>, job: &Job) -> Result<Self> {
        let text = files::read_narrow(path.as_ref(), job)?;
        Self::against_text(&text, job).map_err(|error| Error::in_file(error, path.as_ref()))
    }

    fn against_text(text: &str, job: &Job) -> Result<Self> {
        hissho_puyo::Match::against_proof(text, &job.engine).map(Self).map_err(explain)
    }

    /// The caller's side.
    pub fn side(&self) -> Side {
        self.0.side()
    }

    /// The number of colours.
    pub fn colors(&self) -> u32 {
        self.0.game().colors()
    }

    /// The settled field: its rows from the top, joined by `|`.
    pub fn field(&self) -> String {
        self.0.field().to_string()
    }

    /// The known pairs, the next to fall first.
    pub fn queue(&self) -> Vec<String> {
        self.0.queue()
    }

    /// Whether one of the thesis's adversaries has run out of colours.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Makes the caller's move and the opponent's reply. After an error, nothing has changed.
    ///
    /// The adversary's move is a pair. The player's is a column, counted from 1, in which the pair
    /// stands with its first colour below, or a column for each puyo; `BA 2` sets their order.
    /// There is no chain while the opening pairs are dealt.
    pub fn play(&mut self, typed: &str, job: &Job) -> Result<Option<Chain>> {
        self.0.play(typed, &job.engine).map_err(explain)
    }
}
