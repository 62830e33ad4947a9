//! Check, and the ways in which a game ends other than by mate.

use hissho_retrograde::Outcome;

use crate::board::Side;
use crate::position::Position;
use crate::rules::Rules;

impl Position {
    /// Whether the king of `side` is attacked.
    pub fn in_check(&self, rules: &Rules, side: Side) -> bool {
        let attacks = |(from, piece)| rules.reach(piece).attacks(from, self.occupied());
        self.pieces(self.owned(!side)).any(|enemy| attacks(enemy) & self.king(side) != 0)
    }

    /// Whether the last move took the king.
    pub fn has_lost_king(&self) -> bool {
        self.king(self.turn) == 0 && self.kingless != Some(self.turn)
    }

    /// The outcome, if a capture of the king or a try has already ended the game.
    pub(crate) fn ending(&self, rules: &Rules) -> Option<Outcome> {
        let at_goal = |side: Side| self.king(side) & rules.goals[side] != 0;
        if self.has_lost_king() {
            return Some(Outcome::Loss(0));
        }
        // The mover's king went to its goal under attack, and was not captured.
        if at_goal(self.turn) {
            return Some(Outcome::Win(0));
        }
        if at_goal(!self.turn) && !self.in_check(rules, !self.turn) {
            return Some(Outcome::Loss(0));
        }
        None
    }

    /// The outcome of a position that no table stores: the game is over, or a king can be captured.
    pub(crate) fn outcome_outside_table(&self, rules: &Rules) -> Option<Outcome> {
        if let Some(outcome) = self.ending(rules) {
            return Some(outcome);
        }
        let takes_king = rules.win_by_capture && self.in_check(rules, !self.turn);
        takes_king.then_some(Outcome::Win(1))
    }
}

/// The player who has lost a game by perpetual check, if the rules have that. The `game` is its positions
/// from the first on. As in shogi, endless play is judged when the last of them occurs for the fourth time.
pub fn perpetual_checker(rules: &Rules, game: &[Position]) -> Option<Side> {
    const OCCURRENCES: usize = 4;
    let last = game.last().filter(|_| rules.perpetual_check_loses)?;
    let mut occurrences = (0..game.len()).rev().filter(|&ply| game[ply] == *last);
    let since = &game[occurrences.nth(OCCURRENCES - 1)? + 1..];
    let always_checks = |side: Side| {
        since.iter().all(|after| after.turn == side || after.in_check(rules, after.turn))
    };
    Side::BOTH.into_iter().find(|&side| always_checks(side) && !always_checks(!side))
}
