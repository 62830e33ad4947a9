//! The threads of a search, and the questions that can be put to them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hissho_files::Checkpoint;
use hissho_job::{Job, Stop};
use hissho_values::{Player, Store, Value};
use parking_lot::{Mutex, MutexGuard};

use super::claims::ProofSink;
use super::proof;
use super::root::Root;
use super::shared::{Play, Shared};
use super::table::Table;
use super::worker::{Halt, PAST_DEADLINE, Sum, Worker};
use crate::any_position::SharedPosition;
use crate::evaluator::Sign;
use crate::fingerprint::Fingerprint;
use crate::tables::Tables;

/// What can be said of a start in a sum before any search.
#[derive(Clone, Copy)]
pub(crate) struct Glance {
    pub(crate) key: Fingerprint,
    wins: Option<bool>,
    /// The fingerprint of its large parts alone.
    pub(crate) large_parts: Fingerprint,
    pub(crate) has_several_large_parts: bool,
    /// How good it looks for the starter's opponent.
    pub(crate) prospects: i64,
}

pub(crate) struct Team<'a> {
    shared: Arc<Shared<'a>>,
    workers: Vec<Mutex<Worker<'a>>>,
    job: &'a Job,
}

impl<'a> Team<'a> {
    /// A team for `root` and the sums that follow from it.
    pub(crate) fn new(
        root: &Root,
        play: Play,
        checkpoint: Option<&'a Checkpoint>,
        store: &'a Store,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        let shared = Shared::new(play, Arc::new(Table::new(job)?), checkpoint, job)?;
        Self::sharing(root, shared, store, job)
    }

    fn sharing(
        root: &Root,
        shared: Shared<'a>,
        store: &'a Store,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        let shared = Arc::new(shared);
        let mut workers = Vec::new();
        for _ in 0..job.threads() {
            let arenas = root.positions.iter().map(|(position, _)| position.arena(job));
            let arenas = arenas.collect::<Result<_, _>>()?;
            workers.push(Mutex::new(Worker::new(Arc::clone(&shared), arenas, store, job)?));
        }
        Ok(Self { shared, workers, job })
    }

    /// Puts one question to every thread, and takes the answer of any that finishes.
    fn ask<T: Send>(
        &self,
        root: &Root,
        question: &(dyn Fn(&mut Worker<'a>, Sum) -> Result<T, Halt> + Sync),
    ) -> Result<T, Stop> {
        let answer = self.job.run(|| {
            let answers = rayon::broadcast(|thread| {
                self.workers[thread.index()].lock().with_root(root, question)
            });
            answers.into_iter().reduce(Result::or).expect("a job has a thread")
        });
        // An answer is good even if this save fails. The checkpoint keeps the failure.
        let _kept = self.shared.save();
        answer
    }

    /// Whether `starter` wins.
    pub(crate) fn wins(&self, root: &Root, starter: Player) -> Result<bool, Stop> {
        self.workers[0].lock().reports_for = Some(starter);
        self.ask(root, &|worker, sum| worker.wins(sum, starter))
    }

    /// Searches for about so long at most, and says whether that has settled the start.
    pub(crate) fn try_for(
        &self,
        length: Duration,
        root: &Root,
        starter: Player,
    ) -> Result<bool, Stop> {
        let set_deadline = |deadline: Option<Instant>| {
            for worker in &self.workers {
                worker.lock().deadline = deadline;
            }
        };
        set_deadline(Instant::now().checked_add(length));
        let wins = self.wins(root, starter);
        set_deadline(None);
        match wins {
            Err(PAST_DEADLINE) => Ok(false),
            other => other.map(|_| true),
        }
    }

    pub(crate) fn glance(&self, root: &Root, starter: Player) -> Result<Glance, Stop> {
        self.workers[0].lock().with_root(root, |worker, sum| {
            let key = worker.key(sum, starter);
            let mut large_parts = Fingerprint::default();
            let mut prospects = 0;
            for part in &worker.parts[sum.parts()] {
                large_parts = large_parts + part.identity[Player::Left];
                prospects += i64::from(worker.prospects(part.term, !starter));
            }
            let for_left = i64::from(worker.rests[sum.rest].prospects);
            prospects += if starter == Player::Right { for_left } else { -for_left };
            let wins =
                worker.look_up(sum, starter, key).or_else(|| worker.wins_by_margins(sum, starter));
            let has_several_large_parts = sum.parts().len() > 1;
            Ok(Glance { key, wins, large_parts, has_several_large_parts, prospects })
        })
    }

    /// Whether the starter wins, if that is known by now. It works after the job has stopped.
    pub(crate) fn known(&self, glance: Glance) -> Option<bool> {
        glance.wins.or_else(|| Some(self.shared.table.entries().get(glance.key)?.wins()))
    }

    /// Writes the claims that show that each player wins each root when the opponent starts.
    pub(crate) fn prove(&self, goals: &[(Root, Player)], sink: ProofSink<'_>) -> Result<(), Stop> {
        proof::write_wins(&mut self.proving_worker(), goals, sink).map_err(Halt::into_stop)
    }

    /// Writes the rows that show that each of these differences of a position and a value is zero.
    pub(crate) fn prove_values(
        &self,
        differences: &[Root],
        sink: ProofSink<'_>,
    ) -> Result<(), Stop> {
        proof::write_values(&mut self.proving_worker(), differences, sink).map_err(Halt::into_stop)
    }

    fn proving_worker(&self) -> MutexGuard<'_, Worker<'a>> {
        let mut worker = self.workers[0].lock();
        worker.entries = self.shared.table.entries();
        worker.reports_for = None;
        worker
    }

    /// From now on, parts go into the rest as best suits a proof of values.
    pub(crate) fn prepare_for_values(&self) {
        for worker in &self.workers {
            worker.lock().proves_values = true;
        }
    }
}

/// The values of impartial positions, which are one position or the options of one.
pub(crate) fn nimbers(
    positions: &[SharedPosition],
    tables: &mut Tables,
    store: &Store,
    job: &Job,
) -> Result<Vec<Value>, Stop> {
    let root = |position: &SharedPosition| Root {
        positions: vec![(Arc::clone(position), Sign::Plus)],
        value: Value::ZERO,
    };
    let table = tables.reused(|_| true, || Ok(Arc::new(Table::new(job)?)))?;
    let shared = Shared::new(Play::Normal, Arc::clone(table), None, job)?;
    let team = Team::sharing(&root(&positions[0]), shared, store, job)?;
    job.stage("searching for nimbers", None);
    let value = |worker: &mut Worker<'_>, sum: Sum| {
        let mut total = worker.rests[sum.rest].value;
        for index in sum.parts() {
            let nimber = worker.nimber(worker.parts[index])?;
            total = worker.rests.calculator.add(total, worker.rests[nimber].value)?;
        }
        Ok(total)
    };
    positions.iter().map(|position| team.ask(&root(position), &value)).collect()
}
