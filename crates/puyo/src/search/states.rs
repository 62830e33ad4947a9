//! The states that a search has met, in a hash table that looks up several at once.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use foldhash::fast::FixedState;
use hissho_job::prefetch;

/// What a search knows about a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// No answer depends on it at present, so it need not be explored.
    Idle,
    /// Waiting to be explored.
    Queued,
    /// Presumed safe, with an answer to every challenge.
    Answered,
    /// Some challenge has no answer.
    Lost,
}

/// States are numbered as they are met.
pub(super) type StateId = u32;

pub(super) const OPENING: StateId = 0;

/// No state, or the end of a list.
pub(super) const NONE: u32 = u32::MAX;

pub(crate) struct State<K> {
    pub(super) key: K,
    pub(super) status: Status,
    /// The head of the list of answers that lead here.
    pub(super) first_dependency: u32,
}

/// A state to [look up](States::look_up). One that was never met is idle, and has no number.
#[derive(Clone, Copy)]
pub(crate) struct Successor<K> {
    key: K,
    hash: u32,
    pub(super) id: StateId,
    pub(crate) status: Status,
}

impl<K: Hash> Successor<K> {
    #[inline]
    pub(crate) fn new(key: K) -> Self {
        let hash = (FixedState::default().hash_one(&key) >> 32) as u32;
        Self { key, hash, id: NONE, status: Status::Idle }
    }
}

/// A slot has its state's hash, so that neither growing the table nor a near miss has to fetch a key.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    id: StateId,
}

const VACANT: Slot = Slot { hash: 0, id: NONE };

/// Every state met so far. Waiting for memory is most of a search, and a library's table would
/// not let several look-ups wait at once.
pub(crate) struct States<K> {
    /// A power of two, at most half full, probed linearly.
    slots: Vec<Slot>,
    list: Vec<State<K>>,
}

/// The bytes that `list` will hold once it has room for `more`.
pub(super) fn bytes_with<T>(list: &Vec<T>, more: usize) -> usize {
    let needed = list.len() + more;
    let capacity = list.capacity();
    size_of::<T>() * if needed > capacity { needed.max(2 * capacity) } else { capacity }
}

impl<K: Copy + Eq> States<K> {
    pub(super) fn new() -> Self {
        Self { slots: vec![VACANT; 2], list: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    /// The most bytes that are held while `more` states are added.
    pub(super) fn bytes_with(&self, more: usize) -> usize {
        let needed = (2 * (self.list.len() + more)).next_power_of_two();
        // While the table grows, the old one of half its size is held too.
        let slots = if needed > self.slots.len() { needed + needed / 2 } else { self.slots.len() };
        slots * size_of::<Slot>() + bytes_with(&self.list, more)
    }

    /// The first slot from the hash's own that is vacant, or has that hash and a state that matches.
    #[inline]
    fn probe(&self, hash: u32, matches: impl Fn(StateId) -> bool) -> usize {
        let mut place = hash as usize;
        loop {
            place &= self.slots.len() - 1;
            let slot = self.slots[place];
            if slot.id == NONE || (slot.hash == hash && matches(slot.id)) {
                return place;
            }
            place += 1;
        }
    }

    #[inline]
    fn status(&self, id: StateId) -> Status {
        self.list.get(id as usize).map_or(Status::Idle, |state| state.status)
    }

    /// Fills in the number and status of each successor.
    ///
    /// The first pass prefetches the slots, and the second the states that they likely name. Nothing
    /// in either waits for what it fetches, so the cache misses of all the successors overlap.
    #[inline]
    pub(crate) fn look_up(&self, successors: &mut [Successor<K>]) {
        for successor in &*successors {
            black_box(self.slots[successor.hash as usize & (self.slots.len() - 1)].id);
        }
        for successor in &mut *successors {
            let likely = self.slots[self.probe(successor.hash, |_| true)].id;
            successor.status = self.status(likely);
        }
        for Successor { key, hash, id, status } in successors {
            *id = self.slots[self.probe(*hash, |id| self[id].key == *key)].id;
            *status = self.status(*id);
        }
    }

    /// Starts to fetch what [`intern`](Self::intern) and its caller will need of a successor.
    #[inline]
    pub(super) fn prefetch(&self, successor: &Successor<K>) {
        prefetch(match self.list.get(successor.id as usize) {
            Some(state) => std::ptr::from_ref(&state.first_dependency).addr(),
            None => {
                std::ptr::from_ref(&self.slots[successor.hash as usize & (self.slots.len() - 1)])
                    .addr()
            }
        });
    }

    /// The number of a successor, which is added as an idle state if it is new.
    pub(super) fn intern(&mut self, Successor { key, hash, id, .. }: Successor<K>) -> StateId {
        if id != NONE {
            debug_assert!(self[id].key == key);
            return id;
        }
        if 2 * self.list.len() >= self.slots.len() {
            self.double_slots();
        }
        // The state may have been added since it was looked up.
        let place = self.probe(hash, |id| self[id].key == key);
        if self.slots[place].id == NONE {
            self.slots[place] = Slot { hash, id: self.list.len() as StateId };
            self.list.push(State { key, status: Status::Idle, first_dependency: NONE });
        }
        self.slots[place].id
    }

    fn double_slots(&mut self) {
        let larger = vec![VACANT; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot.id != NONE {
                let place = self.probe(slot.hash, |_| false);
                self.slots[place] = slot;
            }
        }
    }
}

impl<K> std::ops::Index<StateId> for States<K> {
    type Output = State<K>;

    fn index(&self, id: StateId) -> &State<K> {
        &self.list[id as usize]
    }
}

impl<K> std::ops::IndexMut<StateId> for States<K> {
    fn index_mut(&mut self, id: StateId) -> &mut State<K> {
        &mut self.list[id as usize]
    }
}
