//! A position's value and moves, as text.

use std::collections::HashMap;

use hissho_partizan::{Choice, Position};
use hissho_values::{Calculator, Object, Outcome};
use serde::Serialize;

use super::notation::Notation;
use super::session::Session;
use super::value::Handle;
use crate::error::Result;
use crate::job::Job;

/// A position's value and moves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Analysis {
    /// The canonical value.
    pub value: Notation,
    /// Who wins.
    pub outcome: Outcome,
    /// How urgent it is to move; below 0 for a number.
    pub temperature: Notation,
    /// The position in plain form.
    pub position: String,
    /// Each player's moves.
    pub moves: Moves,
}

/// Every legal move. Winning moves come first, and no move comes before a better one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Moves {
    /// Left's.
    pub left: Vec<Move>,
    /// Right's.
    pub right: Vec<Move>,
}

/// One move and what it leads to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Choice"))]
#[non_exhaustive]
pub struct Move {
    /// Column letters count from the left and row numbers from the top, as in `b2-d2`.
    #[serde(rename = "move")]
    pub name: String,
    /// The position after it.
    pub position: String,
    /// That position's value.
    pub value: Notation,
    /// The player who makes it wins.
    pub winning: bool,
    /// No other move leads to a value that is better for that player.
    pub best: bool,
}

impl Session {
    /// Evaluates a position of one of the [`rulesets`](super::rulesets), and every move in it.
    pub fn analyze(&mut self, ruleset: &str, position: &str, job: &Job) -> Result<Analysis> {
        let position = Position::parse(ruleset, position)?;
        let mut calculator = Calculator::new(&self.store, &job.engine);
        let analysis = position.analyze(&mut self.tables, &mut calculator, &job.engine)?;
        let temperature = Notation::plain(calculator.thermograph(analysis.value)?.temperature);
        let mut writer = Writer { calculator, written: HashMap::new() };
        let [left, right] = analysis.moves;
        Ok(Analysis {
            value: writer.notation(analysis.value)?,
            outcome: self.store.outcome(analysis.value),
            temperature,
            position: position.to_string(),
            moves: Moves { left: writer.moves(left)?, right: writer.moves(right)? },
        })
    }
}

/// Writes each value once, as many moves lead to the same.
struct Writer<'s> {
    calculator: Calculator<'s>,
    written: HashMap<Handle, Notation>,
}

impl Writer<'_> {
    fn notation(&mut self, value: Handle) -> Result<Notation> {
        if let Some(notation) = self.written.get(&value) {
            return Ok(notation.clone());
        }
        let notation = Notation::of_object(&Object::Game(value), &mut self.calculator)?;
        self.written.insert(value, notation.clone());
        Ok(notation)
    }

    fn moves(&mut self, choices: Vec<Choice>) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for Choice { name, position, value, winning, best } in choices {
            let value = self.notation(value)?;
            moves.push(Move { name, position: position.to_string(), value, winning, best });
        }
        Ok(moves)
    }
}
