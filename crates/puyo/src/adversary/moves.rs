//! What the player can do to a summary. A reveal is a move of its own, so that its work is shared.

use super::key::Board;
use super::policy::Policy;
use super::summary::Violation;
use crate::game::{Game, Pair, landings};

#[derive(Clone)]
pub(super) struct Moves {
    pub(super) game: Game,
    pub(super) policy: Policy,
}

impl Moves {
    /// Appends the boards that the player can bring about: by a reveal if a wall shows fewer than
    /// `shown` cells, else by placing the first pair of `queue`. Returns the pairs that are left.
    pub(super) fn step<'q, const WIDTH: usize>(
        &self,
        board: &Board<WIDTH>,
        queue: &'q [Pair],
        shown: u8,
        outcomes: &mut Vec<Board<WIDTH>>,
    ) -> Result<&'q [Pair], Violation> {
        let (Board { summary, pending }, first) = (*board, outcomes.len());
        let rest = if let Some(seam) = summary.due_reveal(shown) {
            let mentioned = summary.colors() | board.falling_colors(queue);
            // Colours that the state does not mention are all alike, so one stands for them.
            let distinct = mentioned | (mentioned + 1);
            let colors = (0..self.game.colors).filter(move |color| distinct >> color & 1 == 1);
            summary.reveals(&self.policy, seam, colors, |summary| {
                outcomes.push(Board { summary, pending })
            });
            queue
        } else if pending.is_some() {
            outcomes.push(*board);
            queue
        } else {
            for placement in self.game.placements(queue[0]) {
                let [(column, color), second] = landings(queue[0], placement);
                let board = outcomes.push_mut(Board { summary, pending: Some(second) });
                board.summary.land(&self.policy, column, color)?;
            }
            &queue[1..]
        };
        for Board { summary, pending } in &mut outcomes[first..] {
            if let Some((column, color)) = pending.take_if(|_| summary.due_reveal(shown).is_none())
            {
                summary.land(&self.policy, column, color)?;
            }
        }
        Ok(rest)
    }
}
