//! The part of a search that threads share: choosing answers, which only reads the states.

use super::arena::{Answer, Arena};
use super::states::{StateId, States, Successor};

/// The answer of one state to one challenge.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub(super) state: StateId,
    pub(super) challenge: u16,
    pub(super) answer: Answer,
}

#[derive(Clone, Copy)]
pub(super) enum Task {
    /// Answer every challenge of a state.
    Explore(StateId),
    /// Replace an answer that leads to a lost state.
    Repair(Decision),
}

/// A task that has been performed.
pub(super) struct Performed {
    pub(super) task: Task,
    /// How many edges it has added to its [`Batch`]; none if its state is lost.
    pub(super) edges: usize,
}

/// One successor of the answer that was chosen for a challenge.
#[derive(Clone, Copy)]
pub(super) struct Edge<K> {
    pub(super) challenge: u16,
    pub(super) answer: Answer,
    pub(super) successor: Successor<K>,
}

/// What a worker has chosen, and the search has yet to record.
pub(super) struct Batch<K> {
    pub(super) performed: Vec<Performed>,
    /// The edges of each task in turn.
    pub(super) edges: Vec<Edge<K>>,
}

impl<K> Default for Batch<K> {
    fn default() -> Self {
        Self { performed: Vec::new(), edges: Vec::new() }
    }
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Worker<A: Arena> {
    pub(super) arena: A,
    pub(super) batch: Batch<A::Key>,
}

impl<A: Arena> Worker<A> {
    pub(super) fn new(arena: A) -> Self {
        Self { arena, batch: Batch::default() }
    }

    pub(super) fn perform(&mut self, task: Task, states: &States<A::Key>) {
        let (state, challenges) = match task {
            Task::Explore(state) => (state, 0..self.arena.challenges() as u16),
            Task::Repair(Decision { state, challenge, .. }) => (state, challenge..challenge + 1),
        };
        self.arena.enter(&states[state].key);
        let edges = &mut self.batch.edges;
        let first_edge = edges.len();
        for challenge in challenges {
            let Some((answer, successors)) = self.arena.choose(challenge.into(), states) else {
                // One challenge without an answer loses the state.
                edges.truncate(first_edge);
                break;
            };
            debug_assert!(!successors.is_empty());
            edges.extend(successors.iter().map(|&successor| Edge { challenge, answer, successor }));
        }
        self.batch.performed.push(Performed { task, edges: edges.len() - first_edge });
    }
}
