//! From a search that was lost to the rows that show it.
//!
//! A state is lost only after every answer to some challenge leads to a state that was lost before
//! it. So a walk back from the opening, which was lost last, meets each state before those it needs.

use hissho_job::{Job, Stop};

use super::arena::Arena;
use super::rows::Rows;
use super::states::{NONE, OPENING, StateId, States, Successor};

/// An arena in which each answer has one successor, and whose losses can be written.
pub(crate) trait Refutable: Arena {
    /// Adds the successor of every answer to a challenge in the current state.
    fn every_successor(&mut self, challenge: usize, successors: &mut Vec<Successor<Self::Key>>);

    /// Appends the line that says that `challenge` beats the current state, if it has one.
    fn write_loss(&self, challenge: usize, text: &mut String);
}

/// `losses` has the lost states in the order in which they were lost.
pub(super) fn refuting_rows<A: Refutable>(
    arena: &mut A,
    states: &States<A::Key>,
    losses: &[StateId],
    job: &Job,
) -> Result<Rows, Stop> {
    let mut ranks = vec![NONE; states.len()];
    for (rank, &state) in (0..).zip(losses) {
        ranks[state as usize] = rank;
    }
    let mut walk = Walk { states, ranks, is_needed: vec![false; states.len()] };
    walk.is_needed[OPENING as usize] = true;
    let mut needed = Vec::new();
    for &state in losses.iter().rev() {
        if walk.is_needed[state as usize] {
            job.advance(1)?;
            arena.enter(&states[state].key);
            needed.push((state, walk.take_cheapest_challenge(arena, state)));
        }
    }
    let mut rows = Rows::default();
    let memory = job.empty_reservation();
    for &(state, challenge) in needed.iter().rev() {
        job.check()?;
        arena.enter(&states[state].key);
        rows.append(&memory, |text| arena.write_loss(challenge, text))?;
    }
    Ok(rows)
}

struct Walk<'a, K> {
    states: &'a States<K>,
    /// For each state, how many were lost before it; [`NONE`] if it is not lost.
    ranks: Vec<u32>,
    is_needed: Vec<bool>,
}

impl<K: Copy + Eq> Walk<'_, K> {
    /// The challenge that beats the current state and adds the fewest rows, which become needed.
    fn take_cheapest_challenge(
        &mut self,
        arena: &mut impl Refutable<Key = K>,
        state: StateId,
    ) -> usize {
        let mut best: Option<(usize, usize, Vec<Successor<K>>)> = None;
        for challenge in 0..arena.challenges() {
            let mut successors = Vec::new();
            arena.every_successor(challenge, &mut successors);
            self.states.look_up(&mut successors);
            let is_lost_earlier = |successor: &Successor<K>| {
                successor.id != NONE
                    && self.ranks[successor.id as usize] < self.ranks[state as usize]
            };
            if !successors.iter().all(is_lost_earlier) {
                continue;
            }
            successors.retain(|successor| !self.is_needed[successor.id as usize]);
            if best.as_ref().is_none_or(|(fewest, ..)| successors.len() < *fewest) {
                best = Some((successors.len(), challenge, successors));
            }
        }
        let (_, challenge, successors) = best.expect("some challenge had no answer");
        for successor in successors {
            self.is_needed[successor.id as usize] = true;
        }
        challenge
    }
}
