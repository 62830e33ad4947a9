//! The bounds that a proof has relied on, and has yet to prove.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};

use crate::bounds::{Depth, Total};
use crate::game::hints::Hints;
use crate::ids::CodeId;
use crate::search::{Cache, Key};

/// That `secrets` have a total of at least `bound` within `depth` guesses.
pub(super) struct Goal {
    pub(super) secrets: Box<[CodeId]>,
    pub(super) depth: Depth,
    pub(super) hints: Hints,
    pub(super) bound: Total,
    /// No guess splits the secrets into more parts.
    pub(super) branching: usize,
}

struct Wanted {
    bound: Total,
    branching: usize,
}

type BySet = HashMap<Box<[CodeId]>, Wanted>;

pub(super) struct Goals {
    /// By the size of the set, the depth and the hints, and then by the set.
    open: BTreeMap<(usize, Depth, Hints), BySet>,
    /// What the goals that were taken last still hold.
    taken_bytes: u64,
    memory: Reservation,
}

impl Goals {
    pub(super) fn new(job: &Job) -> Self {
        Self { open: BTreeMap::new(), taken_bytes: 0, memory: job.empty_reservation() }
    }

    /// The bound that is already wanted for a set, or 0.
    pub(super) fn bound(&self, key: &Key<'_>) -> Total {
        let alike = self.open.get(&(key.secrets.len(), key.depth, key.hints));
        alike.and_then(|alike| alike.get(key.secrets)).map_or(0, |wanted| wanted.bound)
    }

    /// Sets a goal, or raises it. A goal may not be forgotten, so if memory is short, `cache` is.
    pub(super) fn add(
        &mut self,
        key: &Key<'_>,
        bound: Total,
        branching: usize,
        cache: &Cache,
    ) -> Result<(), Stop> {
        let alike = self.open.entry((key.secrets.len(), key.depth, key.hints)).or_default();
        if let Some(wanted) = alike.get_mut(key.secrets) {
            wanted.bound = wanted.bound.max(bound);
            wanted.branching = wanted.branching.min(branching);
            return Ok(());
        }
        let bytes = bytes_of(key.secrets.len());
        if self.memory.grow(bytes).is_err() {
            cache.release();
            self.memory.grow(bytes)?;
        }
        alike.insert(key.secrets.into(), Wanted { bound, branching });
        Ok(())
    }

    /// Takes some of the goals with the largest sets, in a fixed order. The caller holds on to the
    /// result of one call only until the next.
    pub(super) fn take_largest(&mut self) -> Result<Option<Vec<Goal>>, Stop> {
        let Some(((size, depth, hints), alike)) = self.open.pop_last() else { return Ok(None) };
        let taken_bytes = bytes_of(size) * alike.len() as u64;
        self.memory
            .resize(self.memory.bytes() - std::mem::replace(&mut self.taken_bytes, taken_bytes))?;
        let mut goals = Vec::with_capacity(alike.len());
        for (secrets, Wanted { bound, branching }) in alike {
            goals.push(Goal { secrets, depth, hints, bound, branching });
        }
        goals.sort_unstable_by(|one, other| one.secrets.cmp(&other.secrets));
        Ok(Some(goals))
    }
}

/// What a goal takes, with its share of a table that is growing.
fn bytes_of(secrets: usize) -> u64 {
    (128 + size_of::<CodeId>() * secrets) as u64
}
