//! Safety games, solved by presuming every state safe until it is shown lost.
//!
//! Each state gets one answer to each challenge, and only the successors of those answers are
//! explored. When a state has no answer left, whatever relied on it chooses again. If nothing is
//! left to explore, the answers keep play among safe states for ever. If an opening is lost, so is
//! the game, exactly.

use std::hash::Hash;
use std::time::Instant;

use hissho_job::{Job, Reservation, Stop};

use crate::states::{StateId, States, Status};

/// One side's view of a game. The opponent picks a challenge, this side picks an answer, and the
/// opponent picks any successor of that answer.
pub(crate) trait Arena: Send {
    /// A state in normal form.
    type Key: Copy + Eq + Hash + Send;

    /// The number of challenges in every state.
    fn challenges(&self) -> usize;
    /// The states that must all be safe.
    fn openings(&self) -> Vec<Self::Key>;
    /// The most urgent states are explored first.
    fn urgency(&self, key: &Self::Key) -> usize;
    /// Makes `key` the state that the methods below speak of.
    fn enter(&mut self, key: &Self::Key);
    /// The most promising answer that has no successor known to be lost. Its successors are
    /// appended to `successors`.
    fn choose(
        &mut self,
        challenge: usize,
        states: &States<Self::Key>,
        successors: &mut Vec<Self::Key>,
    ) -> Option<u16>;
    /// The successors of an answer that was chosen.
    fn successors(&mut self, challenge: usize, answer: u16) -> Vec<Self::Key>;
    /// The memory that it holds.
    fn bytes(&self) -> usize {
        0
    }
    /// The state's row in a proof, if it has one.
    fn row(&self, answers: &[u16]) -> Option<String>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Safe,
    Lost,
}

/// "The answer of `state` to `challenge` leads here", in a list for each successor.
#[derive(Clone, Copy)]
struct Reliance {
    state: StateId,
    challenge: u16,
    answer: u16,
    next: u32,
}

const END: u32 = u32::MAX;

pub(crate) struct Search<A: Arena> {
    arena: A,
    states: States<A::Key>,
    openings: usize,
    /// For each state and challenge.
    answers: Vec<u16>,
    /// For each state, the head of its list of reliances.
    relied_on: Vec<u32>,
    reliances: Vec<Reliance>,
    /// A stack for each urgency.
    queues: Vec<Vec<StateId>>,
    /// Reliances on states that turned out lost.
    broken: Vec<Reliance>,
    /// The successors being chosen, and where those of each challenge end.
    chosen: Vec<A::Key>,
    chosen_ends: Vec<usize>,
    opening_lost: bool,
    memory: Reservation,
}

impl<A: Arena> Search<A> {
    pub(crate) fn new(arena: A, job: &Job) -> Self {
        let mut states = States::new();
        for key in arena.openings() {
            let id = states.intern(key);
            states.set_status(id, Status::Queued);
        }
        let openings = states.len();
        Self {
            answers: vec![0; openings * arena.challenges()],
            relied_on: vec![END; openings],
            reliances: Vec::new(),
            queues: vec![(0..openings as StateId).collect()],
            broken: Vec::new(),
            chosen: Vec::new(),
            chosen_ends: Vec::new(),
            opening_lost: false,
            memory: job.empty_reservation(),
            arena,
            states,
            openings,
        }
    }

    /// Works until about `deadline`; `None` means that there is more to do.
    pub(crate) fn advance(&mut self, deadline: Instant) -> Result<Option<Finding>, Stop> {
        self.claim_memory()?;
        for _ in (0u32..).take_while(|step| step % 8 != 7 || Instant::now() < deadline) {
            if self.opening_lost {
                return Ok(Some(Finding::Lost));
            } else if let Some(reliance) = self.broken.pop() {
                if self.stands(reliance) {
                    let challenge = usize::from(reliance.challenge);
                    self.answer(reliance.state, challenge..challenge + 1);
                }
            } else if let Some(state) = self.queues.iter_mut().rev().find_map(Vec::pop) {
                self.explore(state);
            } else {
                return Ok(Some(Finding::Safe));
            }
        }
        Ok(None)
    }

    pub(crate) fn states(&self) -> usize {
        self.states.len()
    }

    /// Claims half as much again as is held, since the largest array may double at any step.
    fn claim_memory(&self) -> Result<(), Stop> {
        if self.reliances.len().max(self.states.len()) > END as usize / 2 {
            return Err(Stop::Limit("a search is limited to 2^31 states"));
        }
        let held = self.states.bytes()
            + self.arena.bytes()
            + self.answers.capacity() * size_of::<u16>()
            + self.relied_on.capacity() * size_of::<u32>()
            + (self.reliances.capacity() + self.broken.capacity()) * size_of::<Reliance>();
        self.memory.resize(held as u64 / 2 * 3)
    }

    fn explore(&mut self, state: StateId) {
        let is_opening = (state as usize) < self.openings;
        if is_opening || self.reliances_on(state).any(|reliance| self.stands(reliance)) {
            self.states.set_status(state, Status::Answered);
            self.answer(state, 0..self.arena.challenges());
        } else {
            self.states.set_status(state, Status::Idle);
            self.relied_on[state as usize] = END;
        }
    }

    fn reliances_on(&self, state: StateId) -> impl Iterator<Item = Reliance> {
        let get = |link: u32| self.reliances.get(link as usize).copied();
        std::iter::successors(get(self.relied_on[state as usize]), move |reliance| {
            get(reliance.next)
        })
    }

    fn answers_of(&self, state: StateId) -> &[u16] {
        &self.answers[state as usize * self.arena.challenges()..][..self.arena.challenges()]
    }

    /// An answer that is given up is never chosen again, so comparing answers is enough.
    fn stands(&self, reliance: Reliance) -> bool {
        self.states.status(reliance.state) != Status::Lost
            && self.answers_of(reliance.state)[usize::from(reliance.challenge)] == reliance.answer
    }

    fn answer(&mut self, state: StateId, challenges: std::ops::Range<usize>) {
        let all = self.arena.challenges();
        self.arena.enter(self.states.key(state));
        self.chosen.clear();
        self.chosen_ends.clear();
        for challenge in challenges.clone() {
            match self.arena.choose(challenge, &self.states, &mut self.chosen) {
                Some(answer) => self.answers[state as usize * all + challenge] = answer,
                None => return self.lose(state),
            }
            self.chosen_ends.push(self.chosen.len());
        }
        let mut start = 0;
        for (index, challenge) in challenges.enumerate() {
            for place in start..self.chosen_ends[index] {
                self.rely(state, challenge, self.chosen[place]);
            }
            start = self.chosen_ends[index];
        }
    }

    fn rely(&mut self, state: StateId, challenge: usize, key: A::Key) {
        let successor = self.states.intern(key);
        self.relied_on.resize(self.states.len(), END);
        self.answers.resize(self.states.len() * self.arena.challenges(), 0);
        let next =
            std::mem::replace(&mut self.relied_on[successor as usize], self.reliances.len() as u32);
        let answer = self.answers_of(state)[challenge];
        self.reliances.push(Reliance { state, challenge: challenge as u16, answer, next });
        if self.states.status(successor) == Status::Idle {
            self.states.set_status(successor, Status::Queued);
            let urgency = self.arena.urgency(&key);
            self.queues.resize_with(self.queues.len().max(urgency + 1), Vec::new);
            self.queues[urgency].push(successor);
        }
    }

    fn lose(&mut self, state: StateId) {
        self.states.set_status(state, Status::Lost);
        self.opening_lost |= (state as usize) < self.openings;
        let mut broken = std::mem::take(&mut self.broken);
        broken.extend(self.reliances_on(state));
        self.broken = broken;
    }

    /// After [`Finding::Safe`]: the rows of the states that play can reach, openings first.
    pub(crate) fn rows(&mut self, job: &Job) -> Result<Vec<String>, Stop> {
        let mut reached: Vec<StateId> = (0..self.openings as StateId).collect();
        let mut seen = vec![false; self.states.len()];
        seen[..self.openings].fill(true);
        let (mut rows, mut done) = (Vec::new(), 0);
        while let Some(&state) = reached.get(done) {
            job.check()?;
            let answers = self.answers_of(state).to_vec();
            self.arena.enter(self.states.key(state));
            rows.extend(self.arena.row(&answers));
            for (challenge, &answer) in answers.iter().enumerate() {
                for key in self.arena.successors(challenge, answer) {
                    let successor =
                        self.states.find(&key).expect("every chosen successor was stored");
                    if !std::mem::replace(&mut seen[successor as usize], true) {
                        reached.push(successor);
                    }
                }
            }
            done += 1;
        }
        Ok(rows)
    }
}
