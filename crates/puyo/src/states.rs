use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// What a search knows about a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// Seen, but nothing relies on it at present.
    Idle,
    Queued,
    /// Presumed safe, with an answer to every challenge.
    Answered,
    Lost,
}

pub(crate) type StateId = u32;

/// Every state met so far, each a key of one fixed length.
pub(crate) struct States {
    key_bytes: usize,
    /// Each key followed by its status, so that one cache line answers a look-up.
    records: Vec<u8>,
    ids: HashTable<StateId>,
}

fn hash(key: &[u8]) -> u64 {
    FixedState::default().hash_one(key)
}

fn key_in(records: &[u8], key_bytes: usize, id: StateId) -> &[u8] {
    &records[id as usize * (key_bytes + 1)..][..key_bytes]
}

impl States {
    pub(crate) fn new(key_bytes: usize) -> Self {
        Self { key_bytes, records: Vec::new(), ids: HashTable::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.records.capacity() + self.ids.allocation_size()
    }

    pub(crate) fn key(&self, id: StateId) -> &[u8] {
        key_in(&self.records, self.key_bytes, id)
    }

    fn status_place(&self, id: StateId) -> usize {
        id as usize * (self.key_bytes + 1) + self.key_bytes
    }

    pub(crate) fn status(&self, id: StateId) -> Status {
        [Status::Idle, Status::Queued, Status::Answered, Status::Lost][usize::from(self.records[self.status_place(id)] % 4)]
    }

    pub(crate) fn set_status(&mut self, id: StateId, status: Status) {
        let place = self.status_place(id);
        self.records[place] = status as u8;
    }

    pub(crate) fn find(&self, key: &[u8]) -> Option<StateId> {
        self.ids.find(hash(key), |&id| self.key(id) == key).copied()
    }

    /// A state that was never met is idle.
    pub(crate) fn status_of(&self, key: &[u8]) -> Status {
        self.find(key).map_or(Status::Idle, |id| self.status(id))
    }

    pub(crate) fn intern(&mut self, key: &[u8]) -> StateId {
        debug_assert_eq!(key.len(), self.key_bytes);
        self.find(key).unwrap_or_else(|| {
            let id = self.len() as StateId;
            self.records.extend_from_slice(key);
            self.records.push(Status::Idle as u8);
            self.ids.insert_unique(hash(key), id, |&id| hash(key_in(&self.records, self.key_bytes, id)));
            id
        })
    }
}
