use std::hash::Hash;

use hashbrown::HashMap;

/// What a search knows about a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// Nothing relies on it at present.
    Idle,
    Queued,
    /// Presumed safe, with an answer to every challenge.
    Answered,
    Lost,
}

pub(crate) type StateId = u32;

/// Every state met so far. Keys are held twice, so that a look-up need not follow a pointer.
pub(crate) struct States<K> {
    ids: HashMap<K, StateId>,
    keys: Vec<K>,
    statuses: Vec<Status>,
}

impl<K: Copy + Eq + Hash> States<K> {
    pub(crate) fn new() -> Self {
        Self { ids: HashMap::new(), keys: Vec::new(), statuses: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.ids.allocation_size()
            + self.keys.capacity() * size_of::<K>()
            + self.statuses.capacity()
    }

    pub(crate) fn key(&self, id: StateId) -> &K {
        &self.keys[id as usize]
    }

    pub(crate) fn status(&self, id: StateId) -> Status {
        self.statuses[id as usize]
    }

    pub(crate) fn set_status(&mut self, id: StateId, status: Status) {
        self.statuses[id as usize] = status;
    }

    #[inline]
    pub(crate) fn find(&self, key: &K) -> Option<StateId> {
        self.ids.get(key).copied()
    }

    /// A state that was never met is idle.
    #[inline]
    pub(crate) fn status_of(&self, key: &K) -> Status {
        self.find(key).map_or(Status::Idle, |id| self.status(id))
    }

    pub(crate) fn intern(&mut self, key: K) -> StateId {
        *self.ids.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.statuses.push(Status::Idle);
            (self.keys.len() - 1) as StateId
        })
    }
}
