//! Safety games, solved by presuming every state safe until it is shown lost.
//!
//! Each state gets one answer to each challenge, and only the successors of those answers are
//! explored. When a state has no answer left, whatever relied on it chooses again. If nothing is
//! left to explore, the answers keep play among safe states for ever. If the opening is lost, so is
//! the game, exactly.
//!
//! Work goes in batches: all threads choose answers, and then one records them.

mod rows;
mod states;
mod worker;

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use hissho_job::{Job, Reservation, Stop};
use rayon::prelude::*;

pub(crate) use self::rows::Rows;
use self::states::{NONE, StateId, bytes_with};
pub(crate) use self::states::{States, Status, Successor};
use self::worker::{Choices, Task, Worker};

/// One side's view of a game. The opponent picks a challenge, this side picks an answer, and the
/// opponent picks any successor of that answer. Each thread has a clone.
pub(crate) trait Arena: Clone + Send + Sync {
    /// A state in normal form.
    type Key: Copy + Eq + Hash + Send + Sync;

    /// Whether many states may be explored side by side. Where the first loss among them usually
    /// makes the rest needless, that costs more than the threads gain.
    const IS_PARALLEL: bool;

    /// The number of challenges in every state.
    fn challenges(&self) -> usize;
    fn opening(&self) -> Self::Key;
    /// The most urgent states are explored first.
    fn urgency(&self, key: &Self::Key) -> usize;
    /// Makes `key` the state that the methods below speak of.
    fn enter(&mut self, key: &Self::Key);
    /// The most promising answer that has no successor known to be lost, with its successors, of
    /// which there is at least one.
    fn choose(
        &mut self,
        challenge: usize,
        states: &States<Self::Key>,
    ) -> Option<(u16, &[Successor<Self::Key>])>;
    /// Visits the successors of an answer that was chosen.
    fn successors(&mut self, challenge: usize, answer: u16, visit: impl FnMut(Self::Key));
    /// The memory that it has claimed for itself.
    fn bytes(&self) -> u64 {
        0
    }
    /// Appends the state's line of a proof, if it has one.
    fn write_row(&self, answers: &[u16], text: &mut String);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Safe,
    Lost,
}

/// A search, whatever its arena.
pub(crate) trait Attempt: Send {
    /// Works until about `deadline`; `None` means that there is more to do. After a lack of
    /// memory it can be called again.
    fn advance(&mut self, deadline: Instant) -> Result<Option<Finding>, Stop>;
    /// Whether it can use all threads.
    fn is_parallel(&self) -> bool;
    fn states(&self) -> usize;
    fn bytes(&self) -> u64;
    /// After [`Finding::Safe`]: the rows of the states that play can reach, the opening first.
    fn rows(self: Box<Self>, job: &Job) -> Result<Rows, Stop>;
}

/// "The answer of `state` to `challenge` leads here", in a list for each successor.
#[derive(Clone, Copy)]
struct Reliance {
    state: StateId,
    challenge: u16,
    answer: u16,
    next: u32,
}

const OPENING: StateId = 0;

/// A batch is chosen without its own findings, so it is kept to a small part of the search.
const STATES_PER_TASK: usize = 64;
const TASKS_PER_THREAD: usize = 256;
/// Threads take this many tasks at a time.
const HANDFUL: usize = 8;
/// Memory is claimed for this many successors in advance.
const ROOM: usize = 256;

pub(crate) struct Search<A: Arena> {
    workers: Vec<Worker<A>>,
    threads: usize,
    challenges: usize,
    states: States<A::Key>,
    /// For each state and challenge.
    answers: Vec<u16>,
    reliances: Vec<Reliance>,
    /// A stack for each urgency.
    queues: Vec<Vec<StateId>>,
    /// Lists of reliances on states that turned out lost.
    broken: Vec<u32>,
    /// The batch, or what a deadline left of it.
    tasks: Vec<Task>,
    memory: Reservation,
    /// Successors that can be recorded within the claimed memory.
    room: usize,
}

impl<A: Arena> Search<A> {
    pub(crate) fn new(arena: A, job: &Job) -> Self {
        let mut states = States::new();
        let opening = states.intern(Successor::new(arena.opening()));
        states[opening].status = Status::Queued;
        Self {
            threads: if A::IS_PARALLEL { job.threads() } else { 1 },
            challenges: arena.challenges(),
            answers: vec![0; arena.challenges()],
            workers: vec![Worker { arena, choices: Choices::default() }],
            states,
            reliances: Vec::new(),
            queues: vec![vec![opening]],
            broken: Vec::new(),
            tasks: Vec::new(),
            memory: job.empty_reservation(),
            room: 0,
        }
    }

    /// Claims what recording the chosen answers will take.
    fn claim_memory(&mut self) -> Result<(), Stop> {
        let sum = |each: fn(&Worker<A>) -> usize| self.workers.iter().map(each).sum::<usize>();
        let chosen = sum(|worker| worker.choices.successors.len());
        if let Some(room) = self.room.checked_sub(chosen) {
            self.room = room;
            return Ok(());
        }
        let more = chosen + ROOM;
        if self.reliances.len() + more >= NONE as usize / 2 {
            return Err(Stop::Limit("a search is limited to 2^31 moves"));
        }
        let bytes = self.states.bytes_with(more)
            + bytes_with(&self.answers, more * self.challenges)
            + bytes_with(&self.reliances, more)
            + self.queues.iter().chain([&self.broken]).map(|ids| bytes_with(ids, 0)).sum::<usize>()
            + sum(|worker| bytes_with(&worker.choices.successors, 0));
        self.memory.resize(bytes as u64).map(|()| self.room = ROOM)
    }

    fn answers_of(&self, state: StateId) -> &[u16] {
        &self.answers[state as usize * self.challenges..][..self.challenges]
    }

    /// An answer that is given up is never chosen again, so comparing answers is enough.
    fn stands(&self, reliance: Reliance) -> bool {
        self.states[reliance.state].status != Status::Lost
            && self.answers_of(reliance.state)[usize::from(reliance.challenge)] == reliance.answer
    }

    fn is_needed(&self, state: StateId) -> bool {
        let get = |link: u32| self.reliances.get(link as usize).copied();
        let mut reliances =
            std::iter::successors(get(self.states[state].relied_on), |reliance| get(reliance.next));
        state == OPENING || reliances.any(|reliance| self.stands(reliance))
    }

    fn next_task(&mut self) -> Option<Task> {
        while let Some(link) = self.broken.pop() {
            let Some(&reliance) = self.reliances.get(link as usize) else { continue };
            self.broken.push(reliance.next);
            if self.stands(reliance) {
                return Some(Task::Repair(reliance));
            }
        }
        while let Some(state) = self.queues.iter_mut().rev().find_map(Vec::pop) {
            if self.is_needed(state) {
                self.states[state].status = Status::Answered;
                return Some(Task::Explore(state));
            }
            (self.states[state].status, self.states[state].relied_on) = (Status::Idle, NONE);
        }
        None
    }

    fn choose(&mut self, deadline: Instant) {
        if let [task] = self.tasks[..] {
            self.tasks.clear();
            return self.workers[0].perform(task, &self.states);
        }
        let threads = self.threads.min(self.tasks.len().div_ceil(2 * HANDFUL));
        while self.workers.len() < threads {
            let arena = self.workers[0].arena.clone();
            self.workers.push(Worker { arena, choices: Choices::default() });
        }
        let taken = AtomicUsize::new(0);
        self.workers[..threads].par_iter_mut().for_each(|worker| {
            while let Some(tasks) = self.tasks.chunks(HANDFUL).nth(taken.fetch_add(1, Relaxed)) {
                tasks.iter().for_each(|&task| worker.perform(task, &self.states));
                if Instant::now() >= deadline {
                    break;
                }
            }
        });
        self.tasks.drain(..self.tasks.len().min(HANDFUL * taken.into_inner()));
    }

    fn record(&mut self, choices: &mut Choices<A::Key>) {
        let mut rest = &choices.successors[..];
        for (task, count) in choices.tasks.drain(..) {
            let successors = rest.split_off(..count).expect("each task's successors were kept");
            let state = match task {
                Task::Explore(state) => state,
                Task::Repair(reliance) if self.stands(reliance) => reliance.state,
                Task::Repair(_) => continue,
            };
            if successors.is_empty() {
                self.states[state].status = Status::Lost;
                self.broken.push(self.states[state].relied_on);
            }
            for &(challenge, answer, successor) in successors {
                self.answers[state as usize * self.challenges + usize::from(challenge)] = answer;
                self.rely(Reliance { state, challenge, answer, next: NONE }, successor);
            }
        }
        choices.successors.clear();
        self.answers.resize(self.states.list.len() * self.challenges, 0);
    }

    fn rely(&mut self, mut reliance: Reliance, successor: Successor<A::Key>) {
        let (id, link) = (self.states.intern(successor), self.reliances.len() as u32);
        let successor = &mut self.states[id];
        match successor.status {
            // It was lost in this very batch.
            Status::Lost => self.broken.push(link),
            _ => reliance.next = std::mem::replace(&mut successor.relied_on, link),
        }
        self.reliances.push(reliance);
        if successor.status == Status::Idle {
            successor.status = Status::Queued;
            let urgency = self.workers[0].arena.urgency(&successor.key);
            self.queues.resize_with(self.queues.len().max(urgency + 1), Vec::new);
            self.queues[urgency].push(id);
        }
    }
}

impl<A: Arena> Attempt for Search<A> {
    fn advance(&mut self, deadline: Instant) -> Result<Option<Finding>, Stop> {
        for round in 0u64.. {
            self.claim_memory()?;
            for worker in 0..self.workers.len() {
                let mut choices = std::mem::take(&mut self.workers[worker].choices);
                self.record(&mut choices);
                self.workers[worker].choices = choices;
            }
            if self.states[OPENING].status == Status::Lost {
                return Ok(Some(Finding::Lost));
            }
            // The player's tasks are too quick to read the clock for each.
            if round > 0 && (A::IS_PARALLEL || round % 32 == 0) && Instant::now() >= deadline {
                break;
            }
            let most = if self.threads == 1 { 1 } else { self.threads * TASKS_PER_THREAD };
            while self.tasks.len() < (self.states() / STATES_PER_TASK).clamp(1, most)
                && let Some(task) = self.next_task()
            {
                self.tasks.push(task);
            }
            if self.tasks.is_empty() {
                return Ok(Some(Finding::Safe));
            }
            self.choose(deadline);
        }
        Ok(None)
    }

    fn is_parallel(&self) -> bool {
        A::IS_PARALLEL
    }

    fn states(&self) -> usize {
        self.states.list.len()
    }

    fn bytes(&self) -> u64 {
        self.memory.bytes() + self.workers.iter().map(|worker| worker.arena.bytes()).sum::<u64>()
    }

    fn rows(mut self: Box<Self>, job: &Job) -> Result<Rows, Stop> {
        // What the reliances held is room enough for the lists of the walk.
        self.reliances = Vec::new();
        self.workers.iter_mut().for_each(|worker| worker.choices = Choices::default());
        self.reachable_rows(job)
    }
}
