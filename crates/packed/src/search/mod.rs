//! Who wins one position, without a table of all the others.
//!
//! Each [question](question) is whether one player can force some score. The answers give each player a
//! [strategy](crate::strategy), and those are the proof.

pub(crate) mod question;

use std::io::{self, Write};

use hissho_files::DocumentWriter;
use hissho_job::Job;

use self::question::{Question, Side};
use crate::fault::{Fault, Stopped};
use crate::numbers::Word;
use crate::rules::{Rules, in_batch};
use crate::samples::try_symmetries;
use crate::strategy::Strategy;

/// Bounds on the score of a position, for its player to move. They at least settle who wins.
pub struct Decision {
    name: String,
    position: u128,
    /// The strategy of the player to move.
    first: Option<Strategy>,
    second: Option<Strategy>,
}

/// Finds who wins `position` and, if the `margin` is wanted, by how much.
pub fn search(
    rules: &dyn Rules,
    position: u128,
    margin: bool,
    job: &Job,
) -> Result<Decision, Stopped> {
    let mut decision = Decision { name: rules.name(), position, first: None, second: None };
    let mut seen = 0;
    job.stage("searching", None);
    let searched = in_batch(rules, || {
        try_symmetries(rules, position)?;
        if rules.is_wide() {
            decision.settle::<u128>(rules, margin, &mut seen, job)
        } else {
            decision.settle::<u64>(rules, margin, &mut seen, job)
        }
    });
    searched.map(|()| decision).map_err(|fault| Stopped { fault, positions: seen })
}

impl Decision {
    fn strategy_of(&mut self, side: Side) -> &mut Option<Strategy> {
        match side {
            Side::First => &mut self.first,
            Side::Second => &mut self.second,
        }
    }

    fn settle<W: Word>(
        &mut self,
        rules: &dyn Rules,
        margin: bool,
        seen: &mut u64,
        job: &Job,
    ) -> Result<(), Fault> {
        for attacker in [Side::First, Side::Second] {
            let mut target = 1;
            loop {
                let mut question = Question::<W>::new(rules, attacker, target, job);
                let answer = question.answer(self.position);
                *seen = question.positions().max(*seen);
                let winner = if answer? { attacker } else { attacker.other() };
                let strategy = Strategy::of(winner, self.position, &question)?;
                let score = strategy.score;
                *self.strategy_of(winner) = Some(strategy);
                if winner != attacker {
                    break;
                }
                if !margin {
                    return Ok(());
                }
                target = score + 1;
            }
            if target > 1 {
                break;
            }
        }
        Ok(())
    }

    /// The player to move can force this score.
    pub fn at_least(&self) -> Option<i32> {
        Some(self.first.as_ref()?.score)
    }

    /// The other player can hold it to this.
    pub fn at_most(&self) -> Option<i32> {
        Some(-self.second.as_ref()?.score)
    }

    /// The position after a move that keeps [`at_least`](Self::at_least), unless the game is over.
    pub fn best_move(&self) -> Option<u128> {
        let (from, to) = *self.first.as_ref()?.moves.first()?;
        (from == self.position).then_some(to)
    }

    /// Writes the proof. `docs/formats.md` describes it.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut file = DocumentWriter::new(out, "own-proof", 1)?;
        file.field("game", self.name.escape_default())?;
        file.field("position", format_args!("{:x}", self.position))?;
        for (key, bound) in [("at-least", self.at_least()), ("at-most", self.at_most())] {
            if let Some(bound) = bound {
                file.field(key, bound)?;
            }
        }
        for (side, strategy) in [("first", &self.first), ("second", &self.second)] {
            for (from, to) in strategy.iter().flat_map(|strategy| &strategy.moves) {
                file.row(&format!("{side} {from:x} {to:x}"))?;
            }
        }
        file.finish()
    }
}
