//! The search itself: which state to work on next, and what depends on what.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use hissho_job::{Job, Reservation, Stop};
use rayon::prelude::*;

use super::arena::{Answer, Arena};
use super::attempt::{Attempt, Finding};
use super::refutation::{Refutable, refuting_rows};
use super::rows::{Rows, reachable_rows};
use super::states::{NONE, OPENING, StateId, States, Status, Successor, bytes_with};
use super::worker::{Batch, Decision, Edge, Performed, Task, Worker};

/// A batch is chosen without its own findings, so it has only one task for this many known states.
const STATES_PER_TASK: usize = 64;
const MOST_TASKS_PER_THREAD: usize = 2048;
/// A thread takes this many tasks at a time.
const TASKS_IN_CHUNK: usize = 8;
/// While a batch is recorded, the states of so many later edges are being fetched.
const EDGES_AHEAD: usize = 16;
/// Memory is claimed for this many edges in advance.
const SPARE_EDGES: usize = 256;

/// A decision that leads to some state, as a link in that state's list of such decisions.
#[derive(Clone, Copy)]
struct Dependency {
    decision: Decision,
    /// The next link of the list, or [`NONE`].
    next: u32,
}

pub(crate) struct Search<A: Arena> {
    workers: Vec<Worker<A>>,
    threads: usize,
    challenges: usize,
    states: States<A::Key>,
    /// One for each state and challenge.
    answers: Vec<Answer>,
    /// The links of all lists. A link stays even when its decision has been replaced.
    dependencies: Vec<Dependency>,
    /// The states to explore: a stack for each priority.
    queued: Vec<Vec<StateId>>,
    /// The heads of the lists of dependencies on states that turned out lost.
    broken: Vec<u32>,
    /// The lost states in the order of their loss, if that is to be proved.
    losses: Option<Vec<StateId>>,
    /// The tasks of the batch, or those that a deadline left.
    tasks: Vec<Task>,
    memory: Reservation,
    /// How many more edges can be recorded within the claimed memory.
    spare_edges: usize,
}

impl<A: Arena> Search<A> {
    pub(crate) fn new(arena: A, job: &Job) -> Self {
        let mut states = States::new();
        let opening = states.intern(Successor::new(arena.opening()));
        debug_assert_eq!(opening, OPENING);
        states[OPENING].status = Status::Queued;
        Self {
            threads: if A::IS_PARALLEL { job.threads() } else { 1 },
            challenges: arena.challenges(),
            answers: vec![0; arena.challenges()],
            workers: vec![Worker::new(arena)],
            states,
            dependencies: Vec::new(),
            queued: vec![vec![OPENING]],
            broken: Vec::new(),
            losses: None,
            tasks: Vec::new(),
            memory: job.empty_reservation(),
            spare_edges: 0,
        }
    }

    /// Claims what recording the workers' batches will take.
    fn claim_memory(&mut self) -> Result<(), Stop> {
        let edges: usize = self.workers.iter().map(|worker| worker.batch.edges.len()).sum();
        if edges <= self.spare_edges {
            self.spare_edges -= edges;
            return Ok(());
        }
        let more = edges + SPARE_EDGES;
        if self.dependencies.len() + more >= NONE as usize / 2 {
            return Err(Stop::Limit("a search is limited to 2^31 moves"));
        }
        let mut bytes = self.states.bytes_with(more)
            + bytes_with(&self.answers, more * self.challenges)
            + bytes_with(&self.dependencies, more)
            + bytes_with(&self.broken, 0)
            + self.losses.as_ref().map_or(0, |losses| bytes_with(losses, more));
        for stack in &self.queued {
            bytes += bytes_with(stack, 0);
        }
        for worker in &self.workers {
            bytes += bytes_with(&worker.batch.edges, 0);
        }
        self.memory.resize(bytes as u64)?;
        self.spare_edges = SPARE_EDGES;
        Ok(())
    }

    fn answer_index(&self, decision: Decision) -> usize {
        decision.state as usize * self.challenges + usize::from(decision.challenge)
    }

    /// Whether a decision is still in force. An answer that is given up is never chosen again, so
    /// comparing answers is enough.
    fn is_current(&self, decision: Decision) -> bool {
        self.states[decision.state].status != Status::Lost
            && self.answers[self.answer_index(decision)] == decision.answer
    }

    /// Whether `state` is the opening, or a current decision leads to it.
    fn is_needed(&self, state: StateId) -> bool {
        let mut link = self.states[state].first_dependency;
        while link != NONE {
            let dependency = self.dependencies[link as usize];
            if self.is_current(dependency.decision) {
                return true;
            }
            link = dependency.next;
        }
        state == OPENING
    }

    /// Repairs come first, since they may make queued states needless.
    fn next_task(&mut self) -> Option<Task> {
        while let Some(link) = self.broken.pop() {
            if link == NONE {
                continue;
            }
            let Dependency { decision, next } = self.dependencies[link as usize];
            self.broken.push(next);
            if self.is_current(decision) {
                return Some(Task::Repair(decision));
            }
        }
        while let Some(state) = self.queued.iter_mut().rev().find_map(Vec::pop) {
            debug_assert!(self.states[state].status == Status::Queued);
            if self.is_needed(state) {
                self.states[state].status = Status::Answered;
                return Some(Task::Explore(state));
            }
            self.states[state].status = Status::Idle;
            self.states[state].first_dependency = NONE;
        }
        None
    }

    fn gather_tasks(&mut self) {
        let most = if self.threads == 1 { 1 } else { self.threads * MOST_TASKS_PER_THREAD };
        let wanted = (self.states.len() / STATES_PER_TASK).clamp(1, most);
        while self.tasks.len() < wanted
            && let Some(task) = self.next_task()
        {
            self.tasks.push(task);
        }
    }

    /// Has the workers perform the tasks, or as many as they can before `deadline`.
    fn perform_tasks(&mut self, deadline: Instant) {
        if let [task] = self.tasks[..] {
            self.tasks.clear();
            self.workers[0].perform(task, &self.states);
            return;
        }
        let threads = self.threads.min(self.tasks.len().div_ceil(2 * TASKS_IN_CHUNK));
        while self.workers.len() < threads {
            self.workers.push(Worker::new(self.workers[0].arena.clone()));
        }
        let chunks_taken = AtomicUsize::new(0);
        let take_chunk =
            || self.tasks.chunks(TASKS_IN_CHUNK).nth(chunks_taken.fetch_add(1, Relaxed));
        self.workers[..threads].par_iter_mut().for_each(|worker| {
            while let Some(chunk) = take_chunk() {
                for &task in chunk {
                    worker.perform(task, &self.states);
                }
                if Instant::now() >= deadline {
                    break;
                }
            }
        });
        let performed = self.tasks.len().min(TASKS_IN_CHUNK * chunks_taken.into_inner());
        self.tasks.drain(..performed);
    }

    fn record_batches(&mut self) {
        for worker in 0..self.workers.len() {
            let mut batch = std::mem::take(&mut self.workers[worker].batch);
            self.record(&batch);
            // The worker gets its buffers back.
            batch.performed.clear();
            batch.edges.clear();
            self.workers[worker].batch = batch;
        }
    }

    fn record(&mut self, batch: &Batch<A::Key>) {
        let mut later_edges = &batch.edges[..];
        let mut unfetched = &batch.edges[..];
        for &Performed { task, edges } in &batch.performed {
            let (edges, rest) = later_edges.split_at(edges);
            later_edges = rest;
            // The other threads wait meanwhile, and most of what is written is in their caches.
            while A::IS_PARALLEL && unfetched.len() + EDGES_AHEAD > later_edges.len() {
                let Some(edge) = unfetched.split_off_first() else { break };
                self.states.prefetch(&edge.successor);
            }
            let state = match task {
                Task::Explore(state) => state,
                Task::Repair(decision) if self.is_current(decision) => decision.state,
                // Another task of this batch has replaced the decision, or lost its state.
                Task::Repair(_) => continue,
            };
            if edges.is_empty() {
                self.states[state].status = Status::Lost;
                self.broken.push(self.states[state].first_dependency);
                if let Some(losses) = &mut self.losses {
                    losses.push(state);
                }
            }
            for &Edge { challenge, answer, successor } in edges {
                let decision = Decision { state, challenge, answer };
                let index = self.answer_index(decision);
                self.answers[index] = answer;
                self.add_dependency(decision, successor);
            }
        }
        self.answers.resize(self.states.len() * self.challenges, 0);
    }

    /// Notes that `decision` leads to `successor`, which is queued if it was idle.
    fn add_dependency(&mut self, decision: Decision, successor: Successor<A::Key>) {
        let id = self.states.intern(successor);
        let successor = &mut self.states[id];
        let link = self.dependencies.len() as u32;
        if successor.status == Status::Lost {
            // The successor was lost in this very batch, so the decision is broken from the start.
            self.dependencies.push(Dependency { decision, next: NONE });
            self.broken.push(link);
            return;
        }
        self.dependencies.push(Dependency { decision, next: successor.first_dependency });
        successor.first_dependency = link;
        if successor.status == Status::Idle {
            successor.status = Status::Queued;
            let priority = self.workers[0].arena.priority(&successor.key);
            if priority >= self.queued.len() {
                self.queued.resize_with(priority + 1, Vec::new);
            }
            self.queued[priority].push(id);
        }
    }
}

impl<A: Refutable> Search<A> {
    /// Searches a game that is known to be lost, and gives the rows that show it.
    pub(crate) fn refute(arena: A, job: &Job) -> Result<Rows, Stop> {
        const SLICE: Duration = Duration::from_millis(10);
        let mut search = Self::new(arena, job);
        search.losses = Some(Vec::new());
        let finding = loop {
            let states_before = search.states();
            if let Some(finding) = search.advance(Instant::now() + SLICE)? {
                break finding;
            }
            job.advance((search.states() - states_before) as u64)?;
        };
        assert_eq!(finding, Finding::Lost, "the same search was lost before");
        // The memory that was claimed for these is enough for the lists of the walk.
        search.dependencies = Vec::new();
        search.answers = Vec::new();
        let losses = search.losses.take().unwrap_or_default();
        refuting_rows(&mut search.workers[0].arena, &search.states, &losses, job)
    }
}

impl<A: Arena> Attempt for Search<A> {
    fn advance(&mut self, deadline: Instant) -> Result<Option<Finding>, Stop> {
        // The player's tasks are too quick to read the clock for each.
        let rounds_between_checks = if A::IS_PARALLEL { 1 } else { 32 };
        for round in 0u64.. {
            self.claim_memory()?;
            self.record_batches();
            if self.states[OPENING].status == Status::Lost {
                return Ok(Some(Finding::Lost));
            }
            if round > 0 && round % rounds_between_checks == 0 && Instant::now() >= deadline {
                break;
            }
            self.gather_tasks();
            if self.tasks.is_empty() {
                return Ok(Some(Finding::Safe));
            }
            self.perform_tasks(deadline);
        }
        Ok(None)
    }

    fn is_parallel(&self) -> bool {
        A::IS_PARALLEL
    }

    fn states(&self) -> usize {
        self.states.len()
    }

    fn bytes(&self) -> u64 {
        let arenas: u64 = self.workers.iter().map(|worker| worker.arena.bytes()).sum();
        self.memory.bytes() + arenas
    }

    fn rows(mut self: Box<Self>, job: &Job) -> Result<Rows, Stop> {
        // The memory that was claimed for the dependencies is enough for the lists of the walk.
        self.dependencies = Vec::new();
        self.workers.truncate(1);
        self.workers[0].batch = Batch::default();
        reachable_rows(&self.workers[0].arena, &self.states, &self.answers, job)
    }
}
