//! What the player can do to a summary. A reveal is a move of its own, so that its work is shared.

use super::board::{Board, Falling};
use super::policy::Policy;
use super::summary::Violation;
use crate::game::{Game, Pair, landings};

/// The rules by which boards change.
#[derive(Clone)]
pub(super) struct Moves {
    pub(super) game: Game,
    pub(super) policy: Policy,
}

impl Moves {
    /// Appends the boards that the player can bring about: by a reveal if a wall shows fewer than
    /// `window` cells, else by landing the pending puyo, else by placing the first pair of `queue`.
    /// Returns the pairs that are left, or fails if the player can violate the policy.
    pub(super) fn step<'q, const WIDTH: usize>(
        &self,
        board: &Board<WIDTH>,
        mut queue: &'q [Pair],
        window: u8,
        outcomes: &mut Vec<Board<WIDTH>>,
    ) -> Result<&'q [Pair], Violation> {
        let first = outcomes.len();
        if let Some(seam) = board.summary.due_reveal(window) {
            self.reveal(board, queue, seam, outcomes);
        } else if board.pending.is_some() {
            outcomes.push(*board);
        } else {
            self.land_first_puyo(board, queue[0], outcomes)?;
            queue = &queue[1..];
        }
        for outcome in &mut outcomes[first..] {
            if let Some(Falling { column, color }) = outcome.pending
                && outcome.summary.due_reveal(window).is_none()
            {
                outcome.pending = None;
                outcome.summary.land(&self.policy, column, color)?;
            }
        }
        Ok(queue)
    }

    #[inline]
    fn reveal<const WIDTH: usize>(
        &self,
        board: &Board<WIDTH>,
        queue: &[Pair],
        seam: usize,
        outcomes: &mut Vec<Board<WIDTH>>,
    ) {
        let mentioned = board.summary.colors() | board.falling_colors(queue);
        // Colours that the state does not mention are all alike, so the lowest stands for them.
        let distinct = mentioned | (mentioned + 1);
        let colors = (0..self.game.colors).filter(move |color| distinct >> color & 1 == 1);
        board.summary.reveals(&self.policy, seam, colors, |summary| {
            outcomes.push(Board { summary, pending: board.pending });
        });
    }

    /// For each placement of `pair`, lands one puyo and leaves the other pending.
    #[inline]
    fn land_first_puyo<const WIDTH: usize>(
        &self,
        board: &Board<WIDTH>,
        pair: Pair,
        outcomes: &mut Vec<Board<WIDTH>>,
    ) -> Result<(), Violation> {
        for placement in self.game.placements(pair) {
            let [first, second] =
                landings(pair, placement).map(|(column, color)| Falling { column, color });
            let outcome =
                outcomes.push_mut(Board { summary: board.summary, pending: Some(second) });
            outcome.summary.land(&self.policy, first.column, first.color)?;
        }
        Ok(())
    }
}
