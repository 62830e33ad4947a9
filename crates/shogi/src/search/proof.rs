//! Reading a win out of the table, as a line of play or as a whole proof. What the table has
//! forgotten is searched again, for a win that is no longer than it was, so the plies always fall.

use std::io::Write;

use hissho_files::DocumentWriter;
use hissho_job::Stop;
use hissho_retrograde::TableError;

use super::deepening::Deepening;
use super::entry::Entry;
use super::{Decided, Goal, Search};
use crate::moves::Move;
use crate::position::Position;

/// A position in which the winner is to move, and the game goes on.
struct Step {
    position: Position,
    entry: Entry,
    plies: u16,
    played: Move,
    after: Position,
}

/// A move of a line of play.
struct Chosen {
    played: Move,
    after: Position,
    plies_left: u16,
}

/// A step whose row waits for the rows of the positions after the loser's replies.
struct Pending {
    step: Step,
    replies: Vec<(Move, Position)>,
}

impl Search<'_> {
    /// Play to the end of the game. The loser takes the reply whose known bound is the highest.
    pub(super) fn line(&self, is_win: bool, mut plies: u16) -> Result<Vec<Move>, Stop> {
        let mut line = Vec::new();
        let mut position = self.root;
        let mut is_winners_turn = is_win;
        while position.has_move(self.rules) {
            let chosen = if is_winners_turn {
                self.winning_move(&position, plies)?
            } else {
                self.longest_defence(&position, plies)?
            };
            line.push(chosen.played);
            position = chosen.after;
            plies = chosen.plies_left;
            is_winners_turn = !is_winners_turn;
        }
        Ok(line)
    }

    fn winning_move(&self, position: &Position, plies: u16) -> Result<Chosen, Stop> {
        let takes_king = |(_, after): &(Move, Position)| after.has_lost_king();
        if let Some((played, after)) = position.moves(self.rules).into_iter().find(takes_king) {
            return Ok(Chosen { played, after, plies_left: 0 });
        }
        let step = self.step(position, plies)?;
        Ok(Chosen { played: step.played, after: step.after, plies_left: step.plies - 1 })
    }

    fn longest_defence(&self, position: &Position, plies: u16) -> Result<Chosen, Stop> {
        let mut longest: Option<Chosen> = None;
        for (played, after) in position.moves(self.rules) {
            let plies_left = match after.outcome_outside_table(self.rules) {
                Some(outcome) => u16::from(outcome.plies() != Some(0)),
                None => self.step(&after, plies.saturating_sub(1))?.plies,
            };
            if longest.as_ref().is_none_or(|longest| plies_left > longest.plies_left) {
                longest = Some(Chosen { played, after, plies_left });
            }
        }
        Ok(longest.expect("the loser has a move"))
    }

    /// The winning move of a position that is known to be won in at most `most` plies.
    fn step(&self, position: &Position, most: u16) -> Result<Step, Stop> {
        let key = self.packing.key(position, position.turn);
        loop {
            let entry = self.table.get(&key);
            if let Some(plies) = entry.won_in.filter(|&plies| plies <= most) {
                let moves = position.moves(self.rules);
                return match moves.into_iter().find(|&(played, _)| Some(played) == entry.best) {
                    Some((played, after)) if plies > 0 => {
                        Ok(Step { position: *position, entry, plies, played, after })
                    }
                    _ => Err(self.journal.malformed()),
                };
            }
            if let Some(whole_table) = self.whole_table.get() {
                let entry = whole_table.win(self.rules, position, most)?;
                self.table.add(&key, entry.ok_or_else(|| self.journal.malformed())?);
                continue;
            }
            self.job.run(|| {
                let mut deepening = Deepening::new(self, position, position.turn, most);
                while deepening.round()?.is_none() {}
                Ok::<(), Stop>(())
            })?;
        }
    }

    /// Writes the proof of what this search has decided: a row for each position in which the winner
    /// is to move, after the rows that it depends on. Only one proof can be written.
    pub fn write_proof(self, decided: &Decided, out: &mut dyn Write) -> Result<(), TableError> {
        const ENDLESS: Stop = Stop::Limit(
            "only the rule on perpetual check decides the position, and the proof of that is the variant's table",
        );
        let plies_at_most = decided.plies_at_most.ok_or(ENDLESS)?;
        self.job.stage("writing the proof", None);
        let mut writer = DocumentWriter::new(out, "shogi-win", 1)?;
        for line in self.rules.spelled_out().lines().filter(|line| !line.trim().is_empty()) {
            writer.field("rules", line)?;
        }
        writer.field("position", self.root.sfen(self.rules))?;
        writer.field("result", if decided.is_win { "win" } else { "loss" })?;
        writer.field("plies-at-most", plies_at_most)?;
        writer.field("checks-only", self.goal == Goal::WinByChecks)?;
        if decided.is_win {
            self.write_rows(&self.root, plies_at_most, &mut writer)?;
        } else {
            for (_, after) in self.root.moves(self.rules) {
                self.write_rows(&after, plies_at_most.saturating_sub(1), &mut writer)?;
            }
        }
        Ok(writer.finish()?)
    }

    /// The table notes which rows are written. If it forgets one, that row is written again.
    fn write_rows(
        &self,
        position: &Position,
        most: u16,
        writer: &mut DocumentWriter<'_>,
    ) -> Result<(), TableError> {
        let mut stack = Vec::from_iter(self.unwritten(position, most)?);
        while let Some(pending) = stack.last_mut() {
            if let Some((_, after)) = pending.replies.pop() {
                let most = pending.step.plies.saturating_sub(2);
                stack.extend(self.unwritten(&after, most)?);
                continue;
            }
            let Step { position, entry, played, .. } = pending.step;
            let sfen = position.sfen(self.rules);
            let without_number = sfen.trim_end_matches(" 1");
            writer.row(&format!("{without_number} {}", played.usi(self.rules)))?;
            let key = self.packing.key(&position, position.turn);
            self.table.add(&key, Entry { is_written: true, ..entry });
            self.job.advance(1)?;
            stack.pop();
        }
        Ok(())
    }

    /// `None` if the proof has the position already, or the rules alone say that it is won.
    fn unwritten(&self, position: &Position, most: u16) -> Result<Option<Pending>, Stop> {
        if position.outcome_outside_table(self.rules).is_some() {
            return Ok(None);
        }
        let step = self.step(position, most)?;
        if step.entry.is_written {
            return Ok(None);
        }
        Ok(Some(Pending { replies: step.after.moves(self.rules), step }))
    }
}
