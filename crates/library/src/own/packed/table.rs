//! Solving a packed game, and what its table tells.

use std::cmp::Ordering;
use std::fs::File;
use std::path::Path;

use hissho_packed::Value;

use super::adapter::{Adapter, fingerprint};
use super::game::Game;
use super::game::sealed::Sealed;
use crate::checkpoint::{Checkpoint, explained};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::picture::Picture;
use crate::pictures;
use crate::shogi::{Outcome, Summary};

/// What best play gives a player. The score comes first; then whoever scores above 0 hurries, and the other delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// Who wins, and in how many plies that score is reached.
    pub outcome: Outcome,
    /// The final score.
    pub score: i32,
}

impl Rating {
    fn of(value: Value) -> Self {
        let outcome = match value.score().cmp(&0) {
            Ordering::Greater => Outcome::Win(value.plies()),
            Ordering::Less => Outcome::Loss(value.plies()),
            Ordering::Equal => Outcome::Draw,
        };
        Self { outcome, score: value.score() }
    }
}

/// One position of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe<P> {
    /// For the player to move.
    pub rating: Rating,
    /// The position after each move, best first, with its rating for the player who moves. The plies include the move.
    pub moves: Vec<(P, Rating)>,
}

/// The positions of some kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding<P> {
    /// The number of such positions.
    pub count: u64,
    /// Up to five such positions.
    pub examples: Vec<P>,
}

/// What a whole table holds. Zugzwangs are found only if the game has [`passed`](Game::passed).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats<P> {
    /// The positions whose win takes the most plies.
    pub longest_wins: Finding<P>,
    /// The positions that the player to move loses, whoever that is.
    pub full_zugzwangs: Finding<P>,
    /// The positions that the player to move loses, and that are drawn with the other to move.
    pub half_zugzwangs: Finding<P>,
}

/// The rating of every position that play can reach, and of their symmetric images.
pub struct Table<G> {
    game: G,
    table: hissho_packed::Table,
    start: Rating,
}

/// Lists every position that play can reach, and solves them all. The table is in a file of the system's
/// temporary folder until it is dropped.
///
/// # Errors
///
/// At a limit, the error [knows](Error::known) `positions_at_least`. Rules that break a promise of [`Game`] are
/// an [`ErrorKind::Input`] that names a position.
pub fn solve<G: Game>(game: G, job: &Job) -> Result<Table<G>> {
    let table = hissho_packed::solve(&Adapter(&game), None, &job.engine)?;
    Table::new(game, table)
}

/// As [`solve`], with each finished layer kept in a checkpoint.
pub fn solve_resumably<G: Game>(game: G, checkpoint: &Checkpoint, job: &Job) -> Result<Table<G>> {
    let work = format!("own solve\ngame: {:?}\nrules: {:x}", game.name(), fingerprint(&game)?);
    let open = checkpoint.open(&work)?;
    let solved = hissho_packed::solve(&Adapter(&game), Some(&open.file), &job.engine);
    Table::new(game, solved.map_err(|stopped| explained(stopped.into(), Some(&open)))?)
}

impl<G: Game> Table<G> {
    fn new(game: G, table: hissho_packed::Table) -> Result<Self> {
        let probe = table.probe(&Adapter(&game), game.start().into())?;
        let (start, _) =
            probe.ok_or_else(|| Error::new(ErrorKind::Invalid, "the table lacks the start"))?;
        Ok(Self { game, table, start: Rating::of(start) })
    }

    /// Opens a file that was [saved](Self::save) for a game with the same name and start.
    pub fn open(game: G, path: impl AsRef<Path>, job: &Job) -> Result<Self> {
        let open = || {
            let table =
                hissho_packed::Table::open(File::open(&path)?, &Adapter(&game), &job.engine)?;
            Self::new(game, table)
        };
        open().map_err(|error| Error::in_file(error, path.as_ref()))
    }

    /// Writes its file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::save(path.as_ref(), |out| self.table.write(out))
    }

    /// How many positions have each rating, from the worst.
    pub fn histogram(&self) -> Vec<(Rating, u64)> {
        self.table.census().map(|(value, count)| (Rating::of(value), count)).collect()
    }

    /// The counts, and the outcome of the start.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary {
            positions: 0,
            wins: 0,
            losses: 0,
            draws: 0,
            longest: 0,
            start: self.start.outcome,
        };
        for (Rating { outcome, .. }, count) in self.histogram() {
            let kind = match outcome {
                Outcome::Win(_) => &mut summary.wins,
                Outcome::Loss(_) => &mut summary.losses,
                Outcome::Draw => &mut summary.draws,
            };
            *kind = kind.saturating_add(count);
            summary.positions = summary.positions.saturating_add(count);
            summary.longest = summary.longest.max(outcome.plies().unwrap_or(0));
        }
        summary
    }

    /// `None` for a position that the table does not have.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`] if its rating does not follow from its moves, as when the rules have changed.
    pub fn probe(&self, position: G::Position) -> Result<Option<Probe<G::Position>>> {
        let Some((value, moves)) = self.table.probe(&Adapter(&self.game), position.into())? else {
            return Ok(None);
        };
        let rated = |(next, value)| (Sealed::truncated(next), Rating::of(value));
        Ok(Some(Probe { rating: Rating::of(value), moves: moves.into_iter().map(rated).collect() }))
    }

    /// Reads the whole table.
    pub fn stats(&self, job: &Job) -> Result<Stats<G::Position>> {
        let survey = self.table.survey(&Adapter(&self.game), &job.engine)?;
        let finding = |hissho_packed::Finding { count, examples }| Finding {
            count,
            examples: examples.into_iter().map(Sealed::truncated).collect(),
        };
        Ok(Stats {
            longest_wins: finding(survey.longest_wins),
            full_zugzwangs: finding(survey.full_zugzwangs),
            half_zugzwangs: finding(survey.half_zugzwangs),
        })
    }

    /// The won and the lost positions by their distance to the end.
    pub fn picture(&self) -> Picture {
        let mut counts = vec![[0_u64; 2]; self.summary().longest as usize + 1];
        for (Rating { outcome, .. }, count) in self.histogram() {
            let bar = match outcome {
                Outcome::Win(plies) => &mut counts[plies as usize][0],
                Outcome::Loss(plies) => &mut counts[plies as usize][1],
                Outcome::Draw => continue,
            };
            *bar = bar.saturating_add(count);
        }
        Picture(pictures::distances::histogram(&counts))
    }
}
