//! The whole table of a game with few pieces. A draw or a very long win can take a search through
//! most positions many times over, and then it is quicker to solve them all once.

use std::io::{BufWriter, Write};

use hissho_job::{Job, Stop};
use hissho_retrograde::{Outcome, Peers, TableError};

use super::TOO_DEEP;
use super::entry::{DEEPEST, Entry};
use crate::index::{Index, with_lanes};
use crate::moves::Move;
use crate::position::Position;
use crate::rules::Rules;
use crate::solved::Solved;
use crate::tablebase::Tablebase;

/// A table that could be made for the pieces of a search's root.
pub(super) struct TablePlan {
    rules: Rules,
    /// About how many positions a search visits in the time that the table takes.
    pub(super) cost: u64,
}

pub(super) struct WholeTable(Tablebase);

impl TablePlan {
    pub(super) fn of(rules: &Rules, root: &Position) -> Option<Self> {
        const LEAST_COST: u64 = 200_000;
        let rules = rules.starting_from(root).ok()?;
        let bytes = with_lanes!(&rules, Set => Index::<Set>::memory_to_solve(&rules, 1));
        Some(Self { rules, cost: LEAST_COST.max(bytes / 3) })
    }

    /// `None` if there is no room for it, in memory or in the folder for temporary files.
    pub(super) fn solve(&self, job: &Job) -> Result<Option<WholeTable>, Stop> {
        let solve = || -> Result<Tablebase, TableError> {
            let file = tempfile::NamedTempFile::new()?;
            let mut out = BufWriter::new(file.as_file());
            Solved::new(&self.rules, &Peers::alone(), None, job)?.write(
                &mut out,
                &Peers::alone(),
                job,
            )?;
            out.flush()?;
            Tablebase::open(file.path(), job)
        };
        match solve() {
            Ok(table) => Ok(Some(WholeTable(table))),
            Err(TableError::Stop(stop @ (Stop::Interrupted | Stop::Time(_)))) => Err(stop),
            Err(_) => Ok(None),
        }
    }
}

fn unreadable(error: TableError) -> Stop {
    match error {
        TableError::Stop(stop) => stop,
        _ => Stop::Limit("the temporary file of the variant's table could not be read"),
    }
}

impl WholeTable {
    pub(super) fn outcome(&self, rules: &Rules, position: &Position) -> Result<Outcome, Stop> {
        if let Some(outcome) = position.outcome_outside_table(rules) {
            return Ok(outcome);
        }
        let outcome = self.0.outcome(&self.renumbered(rules, position)).map_err(unreadable)?;
        if outcome.plies() > Some(DEEPEST.into()) { Err(TOO_DEEP) } else { Ok(outcome) }
    }

    /// The move that the table ranks first.
    pub(super) fn best_move(
        &self,
        rules: &Rules,
        position: &Position,
    ) -> Result<Option<Move>, Stop> {
        let ranked = self.0.ranked_moves(&self.renumbered(rules, position)).map_err(unreadable)?;
        let Some((best, _)) = ranked.first() else { return Ok(None) };
        let name = best.usi(self.0.rules());
        let mut moves = position.moves(rules).into_iter().map(|(played, _)| played);
        Ok(moves.find(|played| played.usi(rules) == name))
    }

    /// The table's variant may have fewer kinds of piece, and so number them differently.
    fn renumbered(&self, rules: &Rules, position: &Position) -> Position {
        let renumbered = Position::parse(self.0.rules(), &position.sfen(rules));
        renumbered.expect("play keeps to the pieces of the root")
    }

    /// The quickest win for the player to move, if there is one in at most `most` plies.
    pub(super) fn win(
        &self,
        rules: &Rules,
        position: &Position,
        most: u16,
    ) -> Result<Option<Entry>, Stop> {
        let plies = match self.outcome(rules, position)? {
            Outcome::Win(plies) if plies <= most.into() => plies,
            _ => return Ok(None),
        };
        for (played, after) in position.moves(rules) {
            if self.outcome(rules, &after)? == Outcome::Loss(plies - 1) {
                // The plies stand in for the work, so that a full table keeps the largest parts of a proof.
                let work = plies.min(64) as u8;
                return Ok(Some(Entry {
                    won_in: Some(plies as u16),
                    best: Some(played),
                    work,
                    ..Entry::default()
                }));
            }
        }
        Ok(None)
    }
}
