//! The part of a search that threads share: choosing answers, which only reads the states.

use super::states::{StateId, States, Successor};
use super::{Arena, Reliance};

#[derive(Clone, Copy)]
pub(super) enum Task {
    /// Answer every challenge.
    Explore(StateId),
    /// Replace an answer that leads to a lost state.
    Repair(Reliance),
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Worker<A: Arena> {
    pub(super) arena: A,
    pub(super) choices: Choices<A::Key>,
}

pub(super) struct Choices<K> {
    /// Each task with its number of successors; none if its state is lost.
    pub(super) tasks: Vec<(Task, usize)>,
    /// A challenge, its answer, and one successor of that.
    pub(super) successors: Vec<(u16, u16, Successor<K>)>,
}

impl<K> Default for Choices<K> {
    fn default() -> Self {
        Self { tasks: Vec::new(), successors: Vec::new() }
    }
}

impl<A: Arena> Worker<A> {
    pub(super) fn perform(&mut self, task: Task, states: &States<A::Key>) {
        let (state, challenges) = match task {
            Task::Explore(state) => (state, 0..self.arena.challenges() as u16),
            Task::Repair(Reliance { state, challenge, .. }) => (state, challenge..challenge + 1),
        };
        self.arena.enter(&states[state].key);
        let successors = &mut self.choices.successors;
        let before = successors.len();
        for challenge in challenges {
            let Some((answer, chosen)) = self.arena.choose(challenge.into(), states) else {
                successors.truncate(before);
                break;
            };
            successors.extend(chosen.iter().map(|&successor| (challenge, answer, successor)));
        }
        self.choices.tasks.push((task, successors.len() - before));
    }
}
