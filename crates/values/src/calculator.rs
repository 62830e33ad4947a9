use std::sync::Arc;

use hashbrown::HashMap;
use hissho_job::{Job, Reservation, Stop};

use crate::dyadic::Dyadic;
use crate::memo::Memo;
use crate::player::Player;
use crate::stack::with_stack;
use crate::store::{Store, Value};
use crate::thermograph::Thermograph;
use crate::uptimal::Uptimal;

/// The most options of a form whose value is cached.
pub(crate) const SMALL_FORM: usize = 7;

const CHECK_EVERY: usize = 1 << 14;
/// Memory for the stack is claimed for this many levels at a time.
const LEVELS_IN_CLAIM: u64 = 1 << 12;
const BYTES_IN_LEVEL: u64 = 1 << 10;

/// How far the search has come for the least `k` such that a player likes `x + *k` at least as much
/// as the form that is being simplified.
#[derive(Clone, Copy)]
pub(crate) enum NimberScan {
    NoneBelow(u32),
    First(u32),
}

/// One thread's arithmetic on the values of a [`Store`], with its caches.
pub struct Calculator<'s> {
    pub(crate) store: &'s Store,
    pub(crate) job: &'s Job,
    pub(crate) comparisons: Memo<2, bool>,
    pub(crate) sums: Memo<2, Value>,
    pub(crate) negatives: Memo<1, Value>,
    pub(crate) forms: Memo<SMALL_FORM, Value>,
    /// Whether a player likes a value at least as much as the form that is being simplified.
    pub(crate) form_comparisons: HashMap<(Value, Player), bool>,
    /// The scans for the form that is being simplified, by the number `x` and the player.
    pub(crate) nimber_scans: HashMap<(Dyadic, Player), NimberScan>,
    pub(crate) thermographs: HashMap<Value, Arc<Thermograph>>,
    pub(crate) uptimals: HashMap<Value, Option<Arc<Uptimal>>>,
    /// The memory of the cached thermographs and uptimals.
    pub(crate) cache_memory: Reservation,
    steps: usize,
    depth: u64,
    stack_memory: Reservation,
}

impl<'s> Calculator<'s> {
    /// A calculator with empty caches that stops when `job` does.
    pub fn new(store: &'s Store, job: &'s Job) -> Self {
        Self {
            store,
            job,
            comparisons: Memo::new(false, 32, job),
            sums: Memo::new(Value::ZERO, 32, job),
            negatives: Memo::new(Value::ZERO, 32, job),
            // Only a saving of time, and only while it stays in the processor's cache.
            forms: Memo::new(Value::ZERO, 14, job),
            form_comparisons: HashMap::new(),
            nimber_scans: HashMap::new(),
            thermographs: HashMap::new(),
            uptimals: HashMap::new(),
            cache_memory: job.empty_reservation(),
            steps: 0,
            depth: 0,
            stack_memory: job.empty_reservation(),
        }
    }

    /// The store that its values belong to.
    pub fn store(&self) -> &'s Store {
        self.store
    }

    /// Runs one level of a recursion over games, which may be as deep as memory allows.
    #[inline]
    pub(crate) fn descend<T>(
        &mut self,
        level: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.count_steps(1)?;
        self.depth += 1;
        let result = with_stack(|| level(self));
        self.depth -= 1;
        result
    }

    /// Checks the job's limits every so many steps.
    #[inline]
    pub(crate) fn count_steps(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps;
        if self.steps < CHECK_EVERY { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        self.steps = 0;
        self.stack_memory
            .resize(self.depth / LEVELS_IN_CLAIM * LEVELS_IN_CLAIM * BYTES_IN_LEVEL)?;
        self.job.check()
    }
}
