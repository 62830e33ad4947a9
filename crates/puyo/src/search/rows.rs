//! From a finished search to the rows of its proof.
//!
//! The search has also answered states that no final answer leads to. A breadth-first walk from the
//! opening leaves those out.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hissho_job::{Job, Reservation, Stop};
use rayon::prelude::*;

use super::arena::{Answer, Arena};
use super::states::{OPENING, StateId, States, Status, Successor};

/// How many states a thread takes at a time.
const STATES_IN_PIECE: usize = 256;

/// Lines of text, in pieces of many lines each.
#[derive(Debug, Default)]
pub(crate) struct Rows(Vec<String>);

impl Rows {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|piece| piece.lines())
    }

    /// Adds the lines that `write` appends to a text.
    pub(super) fn append(
        &mut self,
        memory: &Reservation,
        write: impl FnOnce(&mut String),
    ) -> Result<(), Stop> {
        const BYTES_IN_PIECE: usize = 1 << 14;
        // A piece is left before a line can make it double.
        if self.0.last().is_none_or(|piece| piece.len() > BYTES_IN_PIECE - BYTES_IN_PIECE / 8) {
            memory.grow(BYTES_IN_PIECE as u64)?;
            self.0.push(String::with_capacity(BYTES_IN_PIECE));
        }
        write(self.0.last_mut().expect("there is a piece"));
        Ok(())
    }
}

/// The rows of the states that play can reach. `answers` has one for each state and challenge.
pub(super) fn reachable_rows<A: Arena>(
    arena: &A,
    states: &States<A::Key>,
    answers: &[Answer],
    job: &Job,
) -> Result<Rows, Stop> {
    let is_reached = (0..states.len()).map(|_| AtomicBool::new(false)).collect();
    let walk = Walk { states, answers, is_reached, memory: job.empty_reservation(), job };
    walk.reach(OPENING);
    let mut rows = Rows::default();
    let mut frontier = vec![OPENING];
    while !frontier.is_empty() {
        let pieces: Vec<Piece> = frontier
            .par_chunks(STATES_IN_PIECE)
            .map_init(|| arena.clone(), |arena, states| walk.visit(arena, states))
            .collect::<Result<_, Stop>>()?;
        frontier.clear();
        for piece in pieces {
            rows.0.push(piece.text);
            frontier.extend(piece.newly_reached);
        }
    }
    Ok(rows)
}

/// What the threads of the walk share.
struct Walk<'a, K> {
    states: &'a States<K>,
    answers: &'a [Answer],
    is_reached: Vec<AtomicBool>,
    memory: Reservation,
    job: &'a Job,
}

/// The rows of some states, and the states that were first reached from them.
struct Piece {
    text: String,
    newly_reached: Vec<StateId>,
}

impl<K: Copy + Eq + std::hash::Hash> Walk<'_, K> {
    /// Marks `state` as reached. True for just one of all the calls for that state.
    fn reach(&self, state: StateId) -> bool {
        let is_reached = &self.is_reached[state as usize];
        !is_reached.load(Relaxed) && !is_reached.swap(true, Relaxed)
    }

    fn visit(&self, arena: &mut impl Arena<Key = K>, states: &[StateId]) -> Result<Piece, Stop> {
        self.job.check()?;
        let challenges = arena.challenges();
        let mut piece = Piece { text: String::new(), newly_reached: Vec::new() };
        let mut successors = Vec::new();
        for &state in states {
            let answers = &self.answers[state as usize * challenges..][..challenges];
            arena.enter(&self.states[state].key);
            arena.write_row(answers, &mut piece.text);
            for (challenge, &answer) in answers.iter().enumerate() {
                arena.successors(challenge, answer, |key| successors.push(Successor::new(key)));
            }
            self.states.look_up(&mut successors);
            for successor in successors.drain(..) {
                debug_assert!(successor.status == Status::Answered, "play stays among safe states");
                if self.reach(successor.id) {
                    piece.newly_reached.push(successor.id);
                }
            }
        }
        piece.text.shrink_to_fit();
        self.memory.grow(piece.text.len() as u64)?;
        Ok(piece)
    }
}
