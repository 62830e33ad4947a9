//! The goals that a proof has set, and has yet to meet.

use hashbrown::HashMap;
use hissho_job::{Job, Reservation};

use super::guesses::Number;
use crate::mastermind::game::Mark;
use crate::refusal::{Refusal, require};

/// That no strategy finds `secrets`, each within `depth` guesses, with a total below `bound`.
pub(super) struct Goal {
    /// In rising order.
    pub(super) secrets: Vec<Number>,
    pub(super) depth: usize,
    /// In hard mode, marks on the lowest secret that every guess keeps to. Empty if all are absent.
    pub(super) hints: Vec<Mark>,
    pub(super) bound: u64,
}

pub(super) struct Goals {
    /// The highest bound that is wanted for each set, depth and hints.
    open: HashMap<(Vec<Number>, usize, Vec<Mark>), u64>,
    /// What the open goals' sets take.
    set_bytes: usize,
    memory: Reservation,
}

impl Goals {
    pub(super) fn new(job: &Job) -> Self {
        Self { open: HashMap::new(), set_bytes: 0, memory: job.empty_reservation() }
    }

    /// A best strategy wastes no guess, so a depth above the number of secrets counts as that number.
    pub(super) fn add(
        &mut self,
        Goal { secrets, depth, hints, bound }: Goal,
    ) -> Result<(), Refusal> {
        let depth = depth.min(secrets.len());
        let bytes = bytes_of(&secrets, &hints);
        // While the table grows, it is held beside one of twice its size.
        self.memory.resize((3 * self.open.allocation_size() + self.set_bytes + bytes) as u64)?;
        let wanted = self.open.entry((secrets, depth, hints)).or_insert_with(|| {
            self.set_bytes += bytes;
            bound
        });
        *wanted = bound.max(*wanted);
        Ok(())
    }

    /// Closes the goal that a claim is for. So a claim is only ever about a real set of secrets.
    pub(super) fn meet(&mut self, claimed: &Goal) -> Result<(), Refusal> {
        let key = (claimed.secrets.clone(), claimed.depth, claimed.hints.clone());
        let Some(wanted) = self.open.remove(&key) else {
            return Err(Refusal::Wrong(
                "no open goal has these secrets, this depth and these hints".to_owned(),
            ));
        };
        self.set_bytes -= bytes_of(&claimed.secrets, &claimed.hints);
        require!(claimed.bound >= wanted, "its bound is below that of its goal");
        Ok(())
    }

    pub(super) fn require_none_open(&self) -> Result<(), Refusal> {
        match self.open.keys().map(|(secrets, ..)| secrets.len()).max() {
            Some(size) => {
                Err(Refusal::Wrong(format!("no claim meets its goal for a set of {size}")))
            }
            None => Ok(()),
        }
    }
}

fn bytes_of(secrets: &[Number], hints: &[Mark]) -> usize {
    const ALLOCATION_BYTES: usize = 32;
    let hint_bytes = if hints.is_empty() { 0 } else { ALLOCATION_BYTES + size_of_val(hints) };
    ALLOCATION_BYTES + size_of_val(secrets) + hint_bytes
}
