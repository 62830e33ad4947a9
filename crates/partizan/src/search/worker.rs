//! One thread's state, and the chores that it does between stretches of search.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};
use hissho_values::{Player, Store};
use smallvec::SmallVec;

use super::history::{History, MoveKey};
use super::rests::{RestId, Rests};
use super::shared::{Play, Shared};
use super::table::Entries;
use crate::arena::{Arena, Slot};
use crate::evaluator::Sign;
use crate::fingerprint::{Fingerprint, Identity};
use crate::margins::Margins;

const SUMS_BETWEEN_CHORES: u64 = 256;
pub(super) const PAST_DEADLINE: Stop = Stop::Limit("the search was broken off");

/// A position in one of the arenas, with the sign that it has in a sum.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) arena: usize,
    pub(super) slot: Slot,
    pub(super) sign: Sign,
}

/// A term that does not split.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) term: Term,
    /// The identity of the part once it has the sign of `term`.
    pub(super) identity: Identity,
    pub(super) size: u32,
    pub(super) is_small: bool,
}

/// A node of the search: some large parts, and one value for all the rest.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) rest: RestId,
}

impl Sum {
    /// The indices of its parts in [`Worker::parts`].
    #[inline]
    pub(super) fn parts(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Copy)]
pub(super) enum Move {
    /// In the part with this index, to the position in this slot of its arena.
    InPart {
        index: usize,
        to: Slot,
    },
    InRest(RestId),
    /// A move of either kind that has been played out, to a sum with this key.
    To(Sum, Fingerprint),
}

/// A move with its place in the move ordering.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) played: Move,
    pub(super) score: i32,
    pub(super) key: MoveKey,
}

/// A sum that is being searched.
pub(super) struct Ancestor {
    pub(super) key: Fingerprint,
    pub(super) moves_tried: usize,
    pub(super) moves: usize,
}

/// Why a thread leaves a sum unsettled.
pub(super) enum Halt {
    Stopped(Stop),
    /// Another thread has settled the ancestor at this depth.
    Overtaken {
        depth: usize,
        wins: bool,
    },
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Halt {
    /// For work that began with no ancestors.
    pub(super) fn into_stop(self) -> Stop {
        match self {
            Self::Stopped(stop) => stop,
            Self::Overtaken { .. } => unreachable!("the ancestor itself ends the unwinding"),
        }
    }
}

/// The heights of a worker's stacks at some time.
pub(super) struct Mark {
    parts: usize,
    pub(super) candidates: usize,
    arenas: SmallVec<[usize; 2]>,
}

/// A step by which a part's value went into the rest of a sum.
#[derive(Clone, Copy)]
pub(super) struct Absorbed {
    pub(super) part: Part,
    pub(super) value: RestId,
    pub(super) earlier_rest: RestId,
}

/// Room for a figure about each move that is being listed.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) margins: Vec<Margins>,
    pub(super) is_kept: Vec<bool>,
    pub(super) scores: Vec<i32>,
}

pub(super) struct Worker<'a> {
    pub(super) shared: Arc<Shared<'a>>,
    pub(super) is_misere: bool,
    pub(super) has_company: bool,
    /// Whether the sums are differences of positions and their values. That changes which parts are
    /// best absorbed into the rest.
    pub(super) proves_values: bool,
    pub(super) entries: Arc<Entries>,
    /// One for each position of the sum that is asked about.
    pub(super) arenas: Vec<Box<dyn Arena>>,
    /// The parts and the moves of every sum on the way down from the root.
    pub(super) parts: Vec<Part>,
    pub(super) candidates: Vec<Candidate>,
    pub(super) path: Vec<Ancestor>,
    pub(super) scratch: Scratch,
    pub(super) rests: Rests<'a>,
    /// The values of parts, by their fingerprints.
    pub(super) values: HashMap<Fingerprint, RestId>,
    pub(super) history: History,
    /// What a proof needs to know of the sums that are made, while one is written.
    pub(super) absorbed: Option<Vec<Absorbed>>,
    /// The sums that it has searched or evaluated.
    pub(super) work: u64,
    /// Who starts, if this is the thread that reports progress.
    pub(super) reports_for: Option<Player>,
    /// When to break off, if the search is only being tried.
    pub(super) deadline: Option<Instant>,
    pub(super) job: &'a Job,
    memory: Reservation,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        shared: Arc<Shared<'a>>,
        arenas: Vec<Box<dyn Arena>>,
        store: &'a Store,
        job: &'a Job,
    ) -> Result<Self, Stop> {
        Ok(Self {
            is_misere: shared.play == Play::Misere,
            has_company: job.threads() > 1,
            proves_values: false,
            entries: shared.table.entries(),
            shared,
            arenas,
            parts: Vec::new(),
            candidates: Vec::new(),
            path: Vec::new(),
            scratch: Scratch::default(),
            rests: Rests::new(store, job)?,
            values: HashMap::new(),
            history: History::new(),
            absorbed: None,
            work: 0,
            reports_for: None,
            deadline: None,
            job,
            memory: job.empty_reservation(),
        })
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        let mut arenas = SmallVec::new();
        for arena in &self.arenas {
            arenas.push(arena.height());
        }
        Mark { parts: self.parts.len(), candidates: self.candidates.len(), arenas }
    }

    #[inline]
    pub(super) fn cut_back(&mut self, mark: &Mark) {
        self.parts.truncate(mark.parts);
        self.candidates.truncate(mark.candidates);
        for (arena, &height) in self.arenas.iter_mut().zip(&mark.arenas) {
            arena.cut_back(height);
        }
    }

    /// Counts a position whose moves are about to be listed.
    #[inline]
    pub(super) fn count_work(&mut self) -> Result<(), Halt> {
        self.work += 1;
        if self.work.is_multiple_of(SUMS_BETWEEN_CHORES) { self.do_chores() } else { Ok(()) }
    }

    #[cold]
    fn do_chores(&mut self) -> Result<(), Halt> {
        self.job.advance(SUMS_BETWEEN_CHORES)?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(PAST_DEADLINE.into());
        }
        self.claim_memory()?;
        self.shared.table.count_written(SUMS_BETWEEN_CHORES, self.job)?;
        self.entries = self.shared.table.entries();
        self.shared.save_if_due()?;
        if self.work.is_multiple_of(SUMS_BETWEEN_CHORES << 8) {
            self.report();
        }
        if self.has_company {
            for (depth, ancestor) in self.path.iter().enumerate() {
                if let Some(entry) = self.entries.get(ancestor.key) {
                    return Err(Halt::Overtaken { depth, wins: entry.wins() });
                }
            }
        }
        Ok(())
    }

    /// The values of parts are forgotten once they take a fair share of the memory.
    fn claim_memory(&mut self) -> Result<(), Stop> {
        const BYTES_IN_LEVEL: usize = 1 << 10;
        // A position in words, with room for its stack to double.
        const BYTES_IN_SLOT: usize = 160;
        let slots: usize = self.arenas.iter().map(|arena| arena.height()).sum();
        let stacks = 2 * (size_of_val(&self.parts[..]) + size_of_val(&self.candidates[..]))
            + slots * BYTES_IN_SLOT
            + self.path.len() * BYTES_IN_LEVEL;
        // Each thread's map is there three times over while it grows.
        if (3 * self.values.allocation_size() * self.job.threads()) as u64 > self.job.free_memory()
        {
            self.values = HashMap::new();
        }
        self.memory.resize((stacks + self.values.allocation_size()) as u64)
    }

    fn report(&self) {
        if let (Some(starter), [first, reply, ..]) = (self.reports_for, &self.path[..]) {
            self.job.describe(format!(
                "{starter} starts: move {} of {}, reply {} of {}",
                first.moves_tried, first.moves, reply.moves_tried, reply.moves
            ));
        }
    }
}
