//! Evaluation as a rival to the search for a winner.
//!
//! The work of a search multiplies over independent parts, and that of their values only adds up.
//! But values can be far harder than winners. So for a position in several large parts, the two
//! methods take ever longer turns until one of them is done.

use std::time::Duration;

use hissho_job::{Job, Stop};
use hissho_values::{Calculator, Store};

use crate::analysis::Analysis;
use crate::position::Position;
use crate::tables::Tables;

const FIRST_TURN: Duration = Duration::from_millis(20);
/// The search is what was asked for, and gets this many times as long.
const SHARE_OF_SEARCH: u32 = 3;

pub(crate) struct Rival {
    position: Position,
    /// What the evaluator has found, unless it has reached a limit.
    tables: Option<Tables>,
    analysis: Option<Analysis>,
    turn: Duration,
}

impl Rival {
    pub(crate) fn new(position: &Position) -> Self {
        Self {
            position: position.clone(),
            tables: Some(Tables::default()),
            analysis: None,
            turn: FIRST_TURN,
        }
    }

    /// The position's analysis, if that is done first. `search` goes on for a time, and says
    /// whether it is done.
    pub(crate) fn race(
        &mut self,
        search: impl Fn(Duration) -> Result<bool, Stop>,
        store: &Store,
        job: &Job,
    ) -> Result<Option<&Analysis>, Stop> {
        while self.tables.is_some() {
            match search(self.turn.saturating_mul(SHARE_OF_SEARCH)) {
                Ok(true) => break,
                Ok(false) => self.take_turn(store, &job.slice(self.turn)),
                Err(Stop::Memory { .. }) => self.take_turn(store, job),
                Err(stop) => return Err(stop),
            }
            job.check()?;
            self.turn = self.turn.saturating_mul(2);
        }
        Ok(self.analysis.as_ref())
    }

    fn take_turn(&mut self, store: &Store, job: &Job) {
        let Some(tables) = &mut self.tables else { return };
        match self.position.analyze(tables, &mut Calculator::new(store, job), job) {
            Err(Stop::Time(_) | Stop::Interrupted) => {}
            ended => {
                self.analysis = ended.ok();
                self.tables = None;
            }
        }
    }
}
