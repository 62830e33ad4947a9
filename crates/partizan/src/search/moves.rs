//! Listing the moves of a sum, but for those that margins settle, with a score for each.

use hissho_job::Stop;
use hissho_values::Player;

use super::history::MoveKey;
use super::worker::{Candidate, Move, Scratch, Sum, Term, Worker};
use crate::arena::Slot;
use crate::margins::Margins;

/// A move in a number is the last to be tried.
const SCORE_IN_NUMBER: i32 = i32::MIN / 2;

/// What came of listing a player's moves.
#[derive(PartialEq, Eq)]
pub(super) enum Listing {
    /// The margins show that one of the moves wins.
    Wins,
    /// The moves that might win are on the stack of candidates.
    Open,
}

impl Worker<'_> {
    #[inline]
    fn term_margins(&self, term: Term, player: Player) -> Option<Margins> {
        let arena = &self.arenas[term.arena];
        if !arena.has_margins() {
            return None;
        }
        let mut margins = [Margins::default()];
        arena.margins(term.slot, term.sign.role_of(player), &mut margins);
        Some(margins[0])
    }

    /// How good a term looks for `mover`, who has just moved.
    pub(super) fn prospects(&self, term: Term, mover: Player) -> i32 {
        let mut score = [0];
        self.arenas[term.arena].prospects(term.slot, term.sign.role_of(mover), &mut score);
        score[0]
    }

    /// The margins of `player` in a sum, without its part at the index `but`.
    #[inline]
    fn margins(&self, sum: Sum, but: Option<usize>, player: Player) -> Option<Margins> {
        if self.is_misere {
            return None;
        }
        let mut margins = self.rests[sum.rest].margins[player];
        for index in sum.parts().filter(|&index| Some(index) != but) {
            margins = margins + self.term_margins(self.parts[index].term, player)?;
        }
        Some(margins)
    }

    /// Whether `mover` wins, if the margins say.
    pub(super) fn wins_by_margins(&self, sum: Sum, mover: Player) -> Option<bool> {
        if self.margins(sum, None, mover)?.first >= 0 {
            Some(true)
        } else if self.margins(sum, None, !mover)?.second >= 0 {
            Some(false)
        } else {
            None
        }
    }

    pub(super) fn list_moves(&mut self, sum: Sum, mover: Player) -> Result<Listing, Stop> {
        for index in sum.parts() {
            let identity = self.parts[index].identity;
            let is_repeat =
                self.parts[sum.start..index].iter().any(|part| part.identity == identity);
            // Margins depend on how a part is turned, so a proof goes through every copy.
            if is_repeat && self.absorbed.is_none() {
                continue;
            }
            if self.list_moves_in_part(sum, index, mover)? == Listing::Wins {
                return Ok(Listing::Wins);
            }
        }
        self.list_moves_in_rest(sum, mover)?;
        Ok(Listing::Open)
    }

    #[inline]
    fn list_moves_in_part(
        &mut self,
        sum: Sum,
        index: usize,
        mover: Player,
    ) -> Result<Listing, Stop> {
        let term = self.parts[index].term;
        let role = term.sign.role_of(mover);
        let arena = &mut self.arenas[term.arena];
        let first = arena.height();
        if self.is_misere || self.absorbed.is_some() {
            arena.push_options(term.slot, role)?;
        } else {
            arena.push_undominated_options(term.slot, role)?;
        }
        if self.arenas[term.arena].has_margins()
            && self.sift_by_margins(sum, index, mover, first) == Listing::Wins
        {
            return Ok(Listing::Wins);
        }
        // Moves in different places are compared by what they gain.
        let has_rivals = sum.parts().len() > 1 || !self.rests[sum.rest].is_number;
        let before = if has_rivals { self.prospects(term, mover) } else { 0 };
        let arena = &self.arenas[term.arena];
        let scores = &mut self.scratch.scores;
        scores.resize(arena.height() - first, 0);
        arena.prospects(first, role, scores);
        for (to, prospects) in (first..).zip(scores) {
            let key = MoveKey::new(arena.signature(term.slot, to), mover, self.path.len());
            let score = *prospects - before + self.history.bonus(key);
            self.candidates.push(Candidate { played: Move::InPart { index, to }, score, key });
        }
        Ok(Listing::Open)
    }

    /// Drops those options of a part that the margins show to lose. They lie from `first` on.
    #[inline]
    fn sift_by_margins(&mut self, sum: Sum, index: usize, mover: Player, first: Slot) -> Listing {
        let Some(opponent_elsewhere) = self.margins(sum, Some(index), !mover) else {
            return Listing::Open;
        };
        let Term { arena, sign, .. } = self.parts[index].term;
        let Scratch { margins, is_kept, .. } = &mut self.scratch;
        margins.resize(self.arenas[arena].height() - first, Margins::default());
        self.arenas[arena].margins(first, sign.role_of(!mover), margins);
        is_kept.clear();
        is_kept.extend(margins.iter().map(|&here| (here + opponent_elsewhere).first < 0));
        self.arenas[arena].retain(is_kept);

        let Some(elsewhere) = self.margins(sum, Some(index), mover) else { return Listing::Open };
        let margins = &mut self.scratch.margins;
        margins.truncate(self.arenas[arena].height() - first);
        self.arenas[arena].margins(first, sign.role_of(mover), margins);
        let wins = margins.iter().any(|&here| (here + elsewhere).second >= 0);
        if wins { Listing::Wins } else { Listing::Open }
    }

    #[inline]
    fn list_moves_in_rest(&mut self, sum: Sum, mover: Player) -> Result<(), Stop> {
        for place in 0..self.rests.options(sum.rest, mover)?.len() {
            let option = self.rests.options(sum.rest, mover)?[place];
            let from = &self.rests[sum.rest];
            let to = &self.rests[option];
            let signature = (from.identity[mover].0 ^ to.identity[mover].0.rotate_left(1)) as u64;
            let key = MoveKey::new(signature, mover, self.path.len());
            let gain_for_left = to.prospects - from.prospects;
            let gain = if mover == Player::Left { gain_for_left } else { -gain_for_left };
            let score =
                if from.is_number { SCORE_IN_NUMBER } else { gain + self.history.bonus(key) };
            self.candidates.push(Candidate { played: Move::InRest(option), score, key });
        }
        Ok(())
    }
}
