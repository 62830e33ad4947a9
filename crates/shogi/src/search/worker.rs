//! One thread's depth-first search for the attacker's win, within an allowance.

use hissho_job::Stop;

use super::entry::{Allowance, DEEPEST, Entry};
use super::ordering::Ordering;
use super::safe_moves::{Candidate, SafeMoves};
use super::team::Team;
use super::{Goal, Search, TOO_DEEP, costs};
use crate::board::Side;
use crate::moves::Move;
use crate::position::Position;

const POLL_EVERY: u64 = 1024;

/// Why a search was left unfinished.
pub(super) enum Halt {
    Stop(Stop),
    /// Another thread has finished the same search.
    Overtaken,
}

/// What searching one position found.
struct Found {
    won_in: Option<u16>,
    best: Option<Move>,
}

/// What came of one move.
enum Tried {
    /// The attacker wins in at most this many plies, the move included.
    Won(u16),
    NotWon,
    /// Another thread is trying it.
    PutOff,
}

pub(super) struct Worker<'a> {
    search: &'a Search<'a>,
    attacker: Side,
    team: Option<&'a Team>,
    ordering: Ordering<'a>,
    /// Lists of moves that are not in use, kept so that a position costs no allocation.
    spare_lists: Vec<Vec<Candidate>>,
    /// The plies from the position at which the search began.
    ply: usize,
    /// The positions visited.
    pub(super) nodes: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(search: &'a Search<'a>, attacker: Side, team: Option<&'a Team>) -> Self {
        let ordering = Ordering::new(search.rules);
        Self { search, attacker, team, ordering, spare_lists: Vec::new(), ply: 0, nodes: 0 }
    }

    /// The plies within which the attacker wins, if a win is found. The game must not be over, and
    /// the mover must not be able to take the king.
    pub(super) fn won_in(
        &mut self,
        position: &Position,
        allowance: Allowance,
    ) -> Result<Option<u16>, Halt> {
        self.count_node()?;
        let moves = SafeMoves::of(position, self.search.rules);
        let is_attack = position.turn == self.attacker;
        if !is_attack && !moves.exist() {
            // Where kings are captured, the defender may still have a move to make first.
            let plies = if self.search.rules.win_by_capture && position.has_move(self.search.rules)
            {
                2
            } else {
                0
            };
            return Ok((plies <= allowance.plies).then_some(plies));
        }
        if allowance.budget == 0 || allowance.plies == 0 {
            return Ok(None);
        }

        let key = self.search.packing.key(position, self.attacker);
        let known = self.search.table.get(&key);
        if let Some(plies) = known.won_in.filter(|&plies| plies <= allowance.plies) {
            return Ok(Some(plies));
        }
        if known.failed.is_some_and(|failed| failed.covers(allowance)) {
            return Ok(None);
        }

        let nodes_before = self.nodes;
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let found = if is_attack {
            self.attack(position, &moves, allowance, &mut list)?
        } else {
            self.defend(position, &moves, allowance, known.best, &mut list)?
        };
        self.spare_lists.push(list);
        if found.won_in.is_some_and(|plies| plies > DEEPEST) {
            return Err(Halt::Stop(TOO_DEEP));
        }

        let entry = Entry {
            won_in: found.won_in,
            failed: found.won_in.is_none().then_some(allowance),
            best: found.best,
            work: (self.nodes - nodes_before + 1).ilog2() as u8 + 1,
            is_written: false,
        };
        self.search.table.add(&key, entry);
        self.search.journal.note(&key, entry).map_err(Halt::Stop)?;
        Ok(found.won_in)
    }

    /// One move that wins is enough.
    fn attack(
        &mut self,
        position: &Position,
        moves: &SafeMoves<'_>,
        allowance: Allowance,
        list: &mut Vec<Candidate>,
    ) -> Result<Found, Halt> {
        let only_checks = self.search.goal == Goal::WinByChecks;
        if !only_checks && let Some(played) = moves.winning_try() {
            return Ok(Found { won_in: Some(1), best: Some(played) });
        }
        moves.list(only_checks || allowance.budget < costs::QUIET_MOVE, list);
        if allowance.budget > costs::CHECK {
            self.ordering.sort(position, moves.attacked, None, self.ply, list);
        }
        for (place, candidate) in (1..).zip(list.iter_mut()) {
            candidate.cost = costs::of_attack(candidate.gives_check, place);
            // A check that the budget cannot pay for may still be mate.
            if candidate.gives_check {
                candidate.cost = candidate.cost.min(allowance.budget);
            }
        }
        list.retain(|candidate| candidate.cost <= allowance.budget);

        let may_put_off = 1..list.len();
        let mut index = 0;
        while let Some(&candidate) = list.get(index) {
            match self.try_move(position, candidate, allowance, may_put_off.contains(&index))? {
                Tried::Won(plies) => {
                    self.ordering.reward(position, self.ply, candidate.played, &list[..index]);
                    return Ok(Found { won_in: Some(plies), best: Some(candidate.played) });
                }
                Tried::NotWon => {}
                Tried::PutOff => list.push(candidate),
            }
            index += 1;
        }
        Ok(Found { won_in: None, best: None })
    }

    /// Every move must lose. `hint` is the one that held out last time.
    fn defend(
        &mut self,
        position: &Position,
        moves: &SafeMoves<'_>,
        allowance: Allowance,
        hint: Option<Move>,
        list: &mut Vec<Candidate>,
    ) -> Result<Found, Halt> {
        if let Some(played) = moves.winning_try() {
            return Ok(Found { won_in: None, best: Some(played) });
        }
        moves.list(false, list);
        let cost = costs::of_defence(list.len());
        if cost >= allowance.budget {
            return Ok(Found { won_in: None, best: hint });
        }
        self.ordering.sort(position, moves.attacked, hint, self.ply, list);

        let may_put_off = 1..list.len();
        let mut index = 0;
        let mut longest = 0;
        let mut holds_out = None;
        while let Some(&listed) = list.get(index) {
            let candidate = Candidate { cost, ..listed };
            match self.try_move(position, candidate, allowance, may_put_off.contains(&index))? {
                Tried::Won(plies) => longest = longest.max(plies),
                // All first moves are tried, so that a search that is stopped can say which of them lose.
                Tried::NotWon if self.ply == 0 => holds_out = holds_out.or(Some(candidate.played)),
                Tried::NotWon => {
                    self.ordering.reward(position, self.ply, candidate.played, &list[..index]);
                    return Ok(Found { won_in: None, best: Some(candidate.played) });
                }
                Tried::PutOff => list.push(candidate),
            }
            index += 1;
        }
        // A move that is not safe loses in 2 plies, and a safe one in no fewer.
        Ok(Found { won_in: holds_out.is_none().then_some(longest), best: holds_out })
    }

    fn try_move(
        &mut self,
        position: &Position,
        candidate: Candidate,
        allowance: Allowance,
        may_put_off: bool,
    ) -> Result<Tried, Halt> {
        let next = position.after(self.search.rules, candidate.played);
        // Only a try ends the game by a safe move, and a defender who has one never gets here.
        if next.ending(self.search.rules).is_some() {
            debug_assert_eq!(position.turn, self.attacker);
            return Ok(Tried::Won(1));
        }
        let left = allowance.after(candidate.cost);
        let team = self.team.filter(|_| left.budget >= Team::LEAST_BUDGET);
        let mut hash = 0;
        if let Some(team) = team {
            hash = self.search.packing.key(&next, self.attacker).hash;
            if may_put_off && team.is_busy(hash) {
                return Ok(Tried::PutOff);
            }
            team.enter(hash);
        }
        self.ply += 1;
        let won_in = self.won_in(&next, left)?;
        self.ply -= 1;
        if let Some(team) = team {
            team.leave(hash);
        }
        Ok(won_in.map_or(Tried::NotWon, |plies| Tried::Won(plies + 1)))
    }

    fn count_node(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(POLL_EVERY) {
            return Ok(());
        }
        if self.team.is_some_and(Team::is_finished) {
            return Err(Halt::Overtaken);
        }
        self.search.journal.save_if_due().map_err(Halt::Stop)?;
        self.search.job.advance(POLL_EVERY).map_err(Halt::Stop)
    }
}
