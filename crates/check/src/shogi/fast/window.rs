//! Keeping the successors that later pairs of kings will need, as far as memory allows. Nothing that
//! the check establishes depends on what is kept.

use hissho_job::Stop;

use super::source::Source;
use super::successors::Successors;
use crate::refusal::Refusal;
use crate::shogi::kings::Kings;
use crate::shogi::rules::Rules;

pub(super) struct Window {
    kept: Vec<Successors>,
    /// How many fit in memory, once that has run out.
    capacity: usize,
}

impl Window {
    pub(super) fn new() -> Self {
        Self { kept: Vec::new(), capacity: usize::MAX }
    }

    /// Drops what no pair from `kings` on will need: the mover's king goes through the squares in order.
    pub(super) fn advance_to(&mut self, kings: Kings, rules: &Rules) {
        let lowest_square = kings.movers.saturating_sub(rules.files as u8 + 1);
        let farthest = kings.after_move(lowest_square, rules);
        self.kept.retain(|kept| {
            kept.kings.movers == farthest.movers && kept.kings.opponents <= farthest.opponents
        });
    }

    /// Gives `work` the successors that have these kings.
    pub(super) fn with_successors(
        &mut self,
        kings: Kings,
        source: &Source<'_>,
        work: impl FnOnce(&Successors) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        if let Some(kept) = self.kept.iter().find(|kept| kept.kings == kings) {
            return work(kept);
        }
        let successors = self.making_room(|| Successors::read(kings, source))?;
        work(&successors)?;
        if self.kept.len() < self.capacity {
            self.kept.push(successors);
        }
        Ok(())
    }

    /// Tries `read` again with less kept, for as long as it runs out of memory.
    pub(super) fn making_room<T>(
        &mut self,
        read: impl Fn() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        loop {
            match read() {
                Err(Refusal::Stop(Stop::Memory { .. })) if !self.kept.is_empty() => {
                    self.kept.pop();
                    self.capacity = self.kept.len();
                }
                result => return result,
            }
        }
    }
}
