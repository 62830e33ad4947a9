//! The search itself: the mover wins a sum if some move leads to one that the opponent loses.
//!
//! Every thread searches the whole tree. Once the likeliest moves of a sum have failed, all probably
//! will, so a thread puts off any of the others that another thread is busy with.

use hissho_values::{Player, with_stack};

use super::history::Showing;
use super::moves::Listing;
use super::shared::WORK_WORTH_SAVING;
use super::table::Entry;
use super::worker::{Ancestor, Candidate, Halt, Move, Sum, Worker};
use crate::fingerprint::Fingerprint;

/// Below this much work, threads would lose more by sharing a sum out than by repeating it.
const WORK_WORTH_SHARING: f32 = 8.0;
/// One of the first few moves often wins, and a thread that went on to the others would be wasted.
const MOVES_NEVER_PUT_OFF: usize = 4;
/// Below this much work, it does not pay to play out every move before any is searched.
const WORK_WORTH_A_GLANCE: f32 = 8.0;
/// Other things being equal, a move that leaves less to search comes first.
const COST_OF_A_CELL: i32 = 10;

impl Worker<'_> {
    /// Whether `mover` wins `sum`.
    pub(super) fn wins(&mut self, sum: Sum, mover: Player) -> Result<bool, Halt> {
        let key = self.key(sum, mover);
        match self.look_up(sum, mover, key).or_else(|| self.wins_by_margins(sum, mover)) {
            Some(wins) => Ok(wins),
            None => self.search(sum, mover, key),
        }
    }

    /// Whether `mover` wins `sum`, with no step kept for a proof.
    pub(super) fn wins_unlogged(&mut self, sum: Sum, mover: Player) -> Result<bool, Halt> {
        let absorbed = self.absorbed.take();
        let wins = self.wins(sum, mover);
        self.absorbed = absorbed;
        wins
    }

    /// Whether `mover` wins, if the sum is only a value or the table has it.
    #[inline]
    pub(super) fn look_up(&self, sum: Sum, mover: Player, key: Fingerprint) -> Option<bool> {
        if sum.parts().is_empty() {
            let store = self.rests.calculator.store();
            return Some(self.is_misere || !store.wins_second(self.rests[sum.rest].value, !mover));
        }
        self.entries.get(key).map(Entry::wins)
    }

    fn search(&mut self, sum: Sum, mover: Player, key: Fingerprint) -> Result<bool, Halt> {
        let earlier_work = self.work;
        self.count_work()?;
        let depth = self.path.len();
        let is_shared = self.has_company && self.history.typical_work(depth) >= WORK_WORTH_SHARING;
        if is_shared {
            self.shared.set_busy(key, true);
        }
        let mark = self.mark();
        self.path.push(Ancestor { key, moves_tried: 0, moves: 0 });
        let result = with_stack(|| self.has_winning_move(sum, mover));
        self.path.pop();
        self.cut_back(&mark);
        if is_shared {
            self.shared.set_busy(key, false);
        }
        let wins = match result {
            Err(Halt::Overtaken { depth: settled, wins }) if settled == depth => return Ok(wins),
            other => other?,
        };
        let work = self.work - earlier_work;
        let entry = Entry::new(key, wins, work);
        self.entries.put(entry);
        self.history.record_work(depth, work);
        if work >= WORK_WORTH_SAVING {
            self.shared.keep_for_checkpoint(entry);
        }
        Ok(wins)
    }

    #[inline]
    fn has_winning_move(&mut self, sum: Sum, mover: Player) -> Result<bool, Halt> {
        let depth = self.path.len() - 1;
        let first = self.candidates.len();
        if self.list_moves(sum, mover)? == Listing::Wins {
            return Ok(true);
        }
        let listed = self.candidates.len();
        if listed == first {
            return Ok(self.is_misere);
        }
        if self.history.typical_work(depth) >= WORK_WORTH_A_GLANCE
            && self.wins_at_a_glance(sum, mover, first)?
        {
            return Ok(true);
        }
        // Mostly the likeliest move wins, and the others need no sorting.
        let likeliest = (first..listed).min_by_key(|&index| -self.candidates[index].score);
        self.candidates.swap(first, likeliest.unwrap_or(first));
        self.path[depth].moves = listed - first;
        // Moves that are put off go to the end of the list.
        let mut index = first;
        while let Some(&candidate) = self.candidates.get(index) {
            let (next, key) = self.play_out(sum, mover, candidate.played)?;
            let opponent_wins = match self.look_up(next, !mover, key) {
                Some(known) => known,
                None if self.has_company
                    && (first + MOVES_NEVER_PUT_OFF..listed).contains(&index)
                    && self.shared.is_busy(key) =>
                {
                    self.candidates.push(candidate);
                    index += 1;
                    continue;
                }
                None => self.settle(sum, next, !mover, key, depth)?,
            };
            if !opponent_wins {
                self.record_win(first..listed, index);
                return Ok(true);
            }
            if index == first {
                self.candidates[first + 1..].sort_by_key(|candidate| -candidate.score);
            }
            index += 1;
        }
        Ok(false)
    }

    /// Whether `mover` wins `next`, which is a move away from `sum` and is not in the table.
    #[inline]
    fn settle(
        &mut self,
        sum: Sum,
        next: Sum,
        mover: Player,
        key: Fingerprint,
        depth: usize,
    ) -> Result<bool, Halt> {
        self.path[depth].moves_tried += 1;
        // Otherwise these are the margins that were tried when the move was listed.
        if next.rest != sum.rest
            && let Some(wins) = self.wins_by_margins(next, mover)
        {
            return Ok(wins);
        }
        self.search(next, mover, key)
    }

    /// The sum after a move, and its key.
    #[inline]
    fn play_out(
        &mut self,
        sum: Sum,
        mover: Player,
        played: Move,
    ) -> Result<(Sum, Fingerprint), Halt> {
        if let Move::To(next, key) = played {
            return Ok((next, key));
        }
        let next = self.play(sum, played)?;
        Ok((next, self.key(next, !mover)))
    }

    /// Looks every move up before any is searched, with all their entries fetched at once.
    fn wins_at_a_glance(&mut self, sum: Sum, mover: Player, first: usize) -> Result<bool, Halt> {
        let end = self.candidates.len();
        for index in first..end {
            let (next, key) = self.play_out(sum, mover, self.candidates[index].played)?;
            self.entries.prefetch(key);
            let sizes = self.parts[next.parts()].iter().map(|part| u64::from(part.size));
            let largest = sizes.clone().max().unwrap_or(0);
            let candidate = &mut self.candidates[index];
            candidate.played = Move::To(next, key);
            candidate.score -= COST_OF_A_CELL * (sizes.sum::<u64>() + largest).min(1 << 20) as i32;
        }
        let leaves_a_loss = |candidate: &Candidate| match candidate.played {
            Move::To(next, key) => self.look_up(next, !mover, key) == Some(false),
            _ => false,
        };
        Ok(self.candidates[first..end].iter().any(leaves_a_loss))
    }

    fn record_win(&mut self, listed: std::ops::Range<usize>, winner: usize) {
        for index in listed {
            let showing = match index.cmp(&winner) {
                std::cmp::Ordering::Less => Showing::Failed,
                std::cmp::Ordering::Equal => Showing::Won,
                std::cmp::Ordering::Greater => Showing::Untried,
            };
            self.history.record(self.candidates[index].key, showing);
        }
    }
}
