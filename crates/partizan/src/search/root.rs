//! The sum that a search is asked about, and how a thread takes it up.

use std::any::Any;

use hissho_job::Stop;
use hissho_values::Value;

use super::worker::{Halt, Sum, Term, Worker};
use crate::any_position::SharedPosition;
use crate::evaluator::Sign;

/// A sum as it is asked about. Each position is played in an arena of its own.
#[derive(Clone)]
pub(crate) struct Root {
    pub(crate) positions: Vec<(SharedPosition, Sign)>,
    pub(crate) value: Value,
}

impl Worker<'_> {
    pub(super) fn load(&mut self, root: &Root) -> Result<Sum, Halt> {
        let rest = self.rests.id(root.value)?;
        let mut sum = self.sum_of_rest(rest);
        for (arena, (position, sign)) in root.positions.iter().enumerate() {
            let slot = self.arenas[arena].push(&**position as &dyn Any)?;
            sum = self.add_term(sum, Term { arena, slot, sign: *sign })?;
        }
        Ok(sum)
    }

    /// Answers a question about `root`, and leaves the stacks as they were.
    pub(super) fn with_root<T>(
        &mut self,
        root: &Root,
        question: impl FnOnce(&mut Self, Sum) -> Result<T, Halt>,
    ) -> Result<T, Stop> {
        self.entries = self.shared.table.entries();
        let mark = self.mark();
        let answer = self.load(root).and_then(|sum| question(self, sum));
        self.cut_back(&mark);
        answer.map_err(Halt::into_stop)
    }
}
