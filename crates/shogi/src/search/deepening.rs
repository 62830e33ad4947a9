//! Asking for one side's win again and again, with an ever larger budget.

use hissho_job::Stop;

use super::entry::{Allowance, DEEPEST};
use super::team::Team;
use super::worker::{Halt, Worker};
use super::{Search, TOO_DEEP};
use crate::board::Side;
use crate::position::Position;

/// Until a search has visited so many positions, waking the other threads would only slow it.
const SHARED_AFTER: u64 = 20_000;

pub(super) struct Deepening<'a> {
    search: &'a Search<'a>,
    position: Position,
    pub(super) attacker: Side,
    /// The allowance of the next round.
    allowance: Allowance,
    /// By how much the budget rises.
    step: u16,
    /// The positions that all rounds have visited.
    pub(super) nodes: u64,
    alone: Worker<'a>,
}

impl<'a> Deepening<'a> {
    /// Looks for a win in at most `plies`, from the budget at which an earlier search left off.
    pub(super) fn new(
        search: &'a Search<'a>,
        position: &Position,
        attacker: Side,
        plies: u16,
    ) -> Self {
        let known = search.table.get(&search.packing.key(position, attacker));
        let failed = known.failed.filter(|failed| failed.plies >= plies);
        let budget = failed.map_or(1, |failed| failed.budget.clamp(1, DEEPEST));
        Self {
            search,
            position: *position,
            attacker,
            allowance: Allowance { budget, plies },
            step: 1,
            nodes: 0,
            alone: Worker::new(search, attacker, None),
        }
    }

    /// Whether the budget can rise no further.
    pub(super) fn is_exhausted(&self) -> bool {
        self.allowance.budget > DEEPEST
    }

    /// Searches once, on the job's threads, and gives the plies of a win if it finds one.
    pub(super) fn round(&mut self) -> Result<Option<u16>, Stop> {
        if self.is_exhausted() {
            return Err(TOO_DEEP);
        }
        self.search.job.check()?;
        let earlier = self.nodes;
        let result = if self.search.job.threads() > 1 && earlier >= SHARED_AFTER {
            self.search_together()
        } else {
            self.search_alone()
        };
        // The step is set so that a round takes about as long as all rounds before it.
        let latest = self.nodes - earlier;
        if 2 * latest < earlier && 8 * self.step < self.allowance.budget {
            self.step += 1;
        } else if latest > 2 * earlier && self.step > 1 {
            self.step -= 1;
        }
        self.allowance.budget += self.step;
        result.map_err(|halt| match halt {
            Halt::Stop(stop) => stop,
            Halt::Overtaken => unreachable!("the thread that ends first is not overtaken"),
        })
    }

    fn search_alone(&mut self) -> Result<Option<u16>, Halt> {
        let result = self.alone.won_in(&self.position, self.allowance);
        self.nodes = self.alone.nodes;
        result
    }

    fn search_together(&mut self) -> Result<Option<u16>, Halt> {
        let team = Team::new(self.search.job.threads());
        let reports = rayon::broadcast(|_| {
            let mut worker = Worker::new(self.search, self.attacker, Some(&team));
            let result = worker.won_in(&self.position, self.allowance);
            team.finish();
            (result, worker.nodes)
        });
        let mut kept = Err(Halt::Overtaken);
        for (result, nodes) in reports {
            self.nodes += nodes;
            if matches!(kept, Err(Halt::Overtaken)) || matches!(result, Ok(Some(_))) {
                kept = result;
            }
        }
        kept
    }
}
