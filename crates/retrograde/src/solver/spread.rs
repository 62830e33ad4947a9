//! The second half of a round: what it decided is closed, and the positions before are marked.

use hissho_job::Stop;

use super::{BLOCKS_IN_TASK, Solver};
use crate::board::Marker;
use crate::game::BLOCK_GROUPS;
use crate::history::History;
use crate::pages::{PAGE_GROUPS, read_pages, write_page};
use crate::{Game, Peers};

impl<G: Game> Solver<'_, G> {
    /// Closes the positions that end in `plies` and marks their predecessors, on whichever rank.
    pub(super) fn spread(
        &self,
        plies: u32,
        histories: &[History],
        peers: &Peers<'_>,
    ) -> Result<(), Stop> {
        let ranks = peers.count;
        for step in self.share.steps() {
            let first = self.share.blocks.start + step.start;
            let tasks = histories[step].chunks(BLOCKS_IN_TASK).enumerate();
            let spread = |(task, histories)| {
                self.spread_blocks(plies, first + task * BLOCKS_IN_TASK, histories, ranks)
            };
            for message in peers.exchange_joined(self.job.map(tasks, spread)?)? {
                self.take_marks_from(&message);
            }
        }
        Ok(())
    }

    /// Spreads from the blocks that start at `first`, and returns a message of marks for each rank.
    fn spread_blocks(
        &self,
        plies: u32,
        first: usize,
        histories: &[History],
        ranks: usize,
    ) -> Result<Vec<Vec<u8>>, Stop> {
        let mut outgoing = vec![Vec::new(); ranks];
        if histories.iter().all(|history| history.longest() != Some(plies)) {
            return Ok(outgoing);
        }
        let mut decided = Vec::new();
        let mut marker = Marker::new(&self.board);
        for (block, history) in (first as u64..).zip(histories) {
            decided.clear();
            history.frontier(plies, |group, set: G::Set| {
                let group = block * BLOCK_GROUPS + u64::from(group);
                self.board.set_open(group, self.board.open(group) & !set);
                decided.push((group, set));
            });
            self.game.predecessors(&decided, plies, |earlier, set| marker.add(earlier, set));
            self.job.check()?;
        }
        for (number, page) in marker.finish().iter() {
            write_page(number, page, &mut outgoing[self.share.owner(number * PAGE_GROUPS)]);
        }
        Ok(outgoing)
    }

    /// Makes the marks that another rank has sent.
    fn take_marks_from(&self, message: &[u8]) {
        for (number, page) in read_pages::<G::Set>(message) {
            let marks = (number * PAGE_GROUPS..).zip(page);
            for (group, set) in marks.filter(|(group, _)| self.share.groups.contains(group)) {
                self.board.mark(group, set & self.board.unmarked(group));
            }
        }
    }
}
