//! Finite games with repetition, with an index.

use std::path::{Path, PathBuf};

use hissho_retrograde::Outcome;
use hissho_retrograde::numbered::{Ending, Flaw, Numbered, Outcomes};

use super::game::summary;
use super::rules::Game;
use super::shown::shown;
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::shogi::solve::Summary;

/// A [`Game`] whose positions have numbers, so that none has to be stored. All of them are solved,
/// whether play reaches them or not.
pub trait Indexed: Game + Sync {
    /// Names the rules and the index. A table opens only for a game with the same name.
    fn name(&self) -> String;

    /// Every index is below this.
    fn indexes(&self) -> u64;

    /// The index of a position. Positions may share one if a symmetry makes them the same game.
    fn index(&self, position: &Self::Position) -> u64;

    /// A position with this index, or `None` if there is none.
    fn position(&self, index: u64) -> Option<Self::Position>;

    /// The positions with a move to this one. Those in which the game is over do no harm. Without
    /// them, solving takes 8 more bytes for each index and 4 for each move.
    fn unmoves(
        &self,
        _position: &Self::Position,
    ) -> Option<impl IntoIterator<Item = Self::Position>> {
        None::<[Self::Position; 0]>
    }
}

struct ByIndex<'a, G>(&'a G);

impl<G: Indexed> Numbered for ByIndex<'_, G> {
    type Position = G::Position;

    fn count(&self) -> u64 {
        self.0.indexes()
    }

    fn position(&self, number: u64) -> Option<G::Position> {
        self.0.position(number)
    }

    fn ending(&self, position: &G::Position) -> Option<Ending> {
        self.0.ending(position)
    }

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = u64> {
        self.0.moves(position).into_iter().map(|next| self.0.index(&next))
    }

    fn unmoves(&self, position: &G::Position) -> Option<impl Iterator<Item = u64>> {
        Some(self.0.unmoves(position)?.into_iter().map(|earlier| self.0.index(&earlier)))
    }

    fn is_numbered(&self, position: &G::Position, number: u64) -> bool {
        self.0.index(position) == number
    }
}

/// Solves every position on all of the job's threads, checks each outcome against the moves, and
/// writes the table file, whole or not at all.
///
/// # Errors
///
/// [`ErrorKind::Input`] if the index or the unmoves do not fit the moves; the message names a position.
pub fn solve_indexed<G: Indexed>(game: &G, path: impl AsRef<Path>, job: &Job) -> Result<Summary> {
    files::prepare(path.as_ref())?;
    index_of(game, &game.start())?;
    let outcomes = Outcomes::solve(&ByIndex(game), &job.engine)?;
    let summary = check(game, &outcomes, job, |wrong| {
        Error::new(
            ErrorKind::Input,
            format!("the index or the unmoves do not fit the moves: {wrong}"),
        )
    })?;
    files::save(path.as_ref(), |out| {
        outcomes.write(out, &ByIndex(game), &game.name(), &job.engine)
    })?;
    Ok(summary)
}

fn index_of<G: Indexed>(game: &G, position: &G::Position) -> Result<u64> {
    match game.index(position) {
        index if index < game.indexes() && game.position(index).is_some() => Ok(index),
        index => {
            let message = format!("{} has the index {index}, which is not in use", shown(position));
            Err(Error::input(message))
        }
    }
}

fn outcome<G: Indexed>(game: &G, outcomes: &Outcomes, index: u64) -> Result<Outcome> {
    let outcome = outcomes.get(&ByIndex(game), index)?;
    outcome.ok_or_else(|| Error::input(format!("the index {index} is not in use")))
}

fn check<G: Indexed>(
    game: &G,
    outcomes: &Outcomes,
    job: &Job,
    wrong: impl FnOnce(String) -> Error,
) -> Result<Summary> {
    let named = |index| game.position(index).map_or("nothing".to_owned(), |found| shown(&found));
    let misfit = |message| Error::input(message);
    let totals = outcomes.check(&ByIndex(game), &job.engine).map_err(|flaw| match flaw {
        Flaw::Misnumbered(index) => {
            misfit(format!("the index {index} gives {}, which has another index", named(index)))
        }
        Flaw::Stray(from, to) => {
            misfit(format!("{} has a move to the index {to}, which is not in use", named(from)))
        }
        Flaw::Wrong(index, stated, due) => wrong(format!(
            "{} is listed as a {stated}, but its moves make it a {due}",
            named(index)
        )),
        Flaw::Unread(error) => error.into(),
    })?;
    Ok(summary(totals, outcome(game, outcomes, index_of(game, &game.start())?)?))
}

/// A table file, open for probing. Blocks are read when first needed, and a damaged one is an
/// error, never an outcome.
pub struct Table<G> {
    game: G,
    outcomes: Outcomes,
    path: PathBuf,
}

impl<G: Indexed> Table<G> {
    /// Opens a file that [`solve_indexed`] wrote.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`] if it was made for a game with another name or size.
    pub fn open(game: G, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let outcomes = Outcomes::open(&path, &ByIndex(&game), &game.name())
            .map_err(|error| Error::in_file(error, &path))?
            .map_err(|other| Error::in_file(Error::input(other), &path))?;
        Ok(Self { game, outcomes, path })
    }

    /// The outcome for the player to move.
    pub fn outcome(&self, position: &G::Position) -> Result<Outcome> {
        outcome(&self.game, &self.outcomes, index_of(&self.game, position)?)
            .map_err(|error| Error::in_file(error, &self.path))
    }

    /// The position after each move, best first, with the outcome for the player who makes the move.
    /// Its plies include the move.
    pub fn moves(&self, position: &G::Position) -> Result<Vec<(G::Position, Outcome)>> {
        index_of(&self.game, position)?;
        let moves = self.game.ending(position).is_none().then(|| self.game.moves(position));
        let rated = |next| self.outcome(&next).map(|outcome| (next, outcome.before_move()));
        let mut moves = moves.into_iter().flatten().map(rated).collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|(_, outcome)| outcome.rank());
        Ok(moves)
    }

    /// Checks that each outcome follows from the position's ending or moves, which proves them all.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Invalid`] if the file is damaged or wrong.
    pub fn verify(&self, job: &Job) -> Result<Summary> {
        check(&self.game, &self.outcomes, job, |wrong| Error::new(ErrorKind::Invalid, wrong))
            .map_err(|error| Error::in_file(error, &self.path))
    }
}
