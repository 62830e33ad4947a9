//! The values of short combinatorial games: positions of the built-in rulesets, and arithmetic.
//!
//! ```
//! use hissho::{Job, cgt};
//!
//! let job = Job::default();
//! let mut session = cgt::Session::new(&job)?;
//! assert_eq!(session.analyze("tiles", "LoRL", &job)?.value.to_string(), "1/2");
//! assert_eq!(session.eval("{1|0} + ^*", &job)?.value.to_string(), "{1^*|^*}");
//! # Ok::<(), hissho::Error>(())
//! ```

pub(crate) mod census;
mod notation;
pub mod problems;
mod universal;

use std::collections::HashMap;

use hissho_partizan::{Position, Ruleset, Tables};
use hissho_text::{Fault, InputError};
pub use hissho_values::Outcome;
use hissho_values::{Answer, Calculator, Interpreter, Object, Rulesets, Store, Value};
use serde::Serialize;

pub use self::census::{Census, CensusOptions, Count, Witness};
pub use self::notation::Notation;
pub use self::universal::{Construction, Difference, Play, first_difference, reduce};
use crate::{Job, Result};

/// The names of the built-in rulesets.
pub fn rulesets() -> impl Iterator<Item = &'static str> {
    Ruleset::all().iter().map(Ruleset::name)
}

/// Values, positions and variables that later calls reuse.
pub struct Session {
    pub(crate) store: Store,
    pub(crate) tables: Tables,
    pub(crate) interpreter: Interpreter,
    /// How the last value given to a construction or a search was read.
    pub(crate) notes: Vec<String>,
}

/// The result of an expression.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// A game, a number, a set, an outcome, `true` or `false`.
    pub value: Notation,
    /// How text was read that CGSuite would read as another value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) object: Object,
}

/// A position's value and moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The canonical value.
    pub value: Notation,
    /// Who wins.
    #[serde(serialize_with = "notation::as_text")]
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
#[non_exhaustive]
pub struct Moves {
    /// Left's.
    pub left: Vec<Move>,
    /// Right's.
    pub right: Vec<Move>,
}

/// One move and what it leads to.
#[derive(Clone, Debug, Serialize)]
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

struct BuiltIn<'a> {
    tables: &'a mut Tables,
    store: &'a Store,
    job: &'a hissho_job::Job,
}

impl Rulesets for BuiltIn<'_> {
    fn names(&self) -> Vec<&'static str> {
        rulesets().collect()
    }

    fn value(&mut self, name: &str, position: &str) -> std::result::Result<Value, Fault> {
        Ok(Position::parse(name, position)?.value(self.tables, self.store, self.job)?)
    }
}

/// Runs statements in which the built-in rulesets may be named.
pub(crate) fn interpret(
    expression: &str,
    (interpreter, tables): (&mut Interpreter, &mut Tables),
    calculator: &mut Calculator<'_>,
    job: &Job,
) -> Result<Option<Answer>> {
    let mut rulesets = BuiltIn { tables, store: calculator.store(), job: &job.0 };
    Ok(interpreter.run(expression, calculator, &mut rulesets)?)
}

impl Session {
    /// An empty session. The values that it keeps count against the memory limit of `job`.
    pub fn new(job: &Job) -> Result<Self> {
        Ok(Self {
            store: Store::new(&job.0)?,
            tables: Tables::default(),
            interpreter: Interpreter::default(),
            notes: Vec::new(),
        })
    }

    /// Runs statements separated by `;` and gives the last one's result. Variables persist.
    pub fn eval(&mut self, expression: &str, job: &Job) -> Result<Evaluation> {
        self.eval_if_any(expression, job)?
            .ok_or_else(|| InputError::new("the expression is empty").into())
    }

    /// `None` for text that is only spaces and comments.
    pub(crate) fn eval_if_any(
        &mut self,
        expression: &str,
        job: &Job,
    ) -> Result<Option<Evaluation>> {
        job.0.stage("calculating", None);
        let mut calculator = Calculator::new(&self.store, &job.0);
        let state = (&mut self.interpreter, &mut self.tables);
        let Some(answer) = interpret(expression, state, &mut calculator, job)? else {
            return Ok(None);
        };
        Ok(Some(Evaluation {
            value: Notation::of_object(&answer.object, &mut calculator)?,
            notes: answer.notes,
            object: answer.object,
        }))
    }

    fn game(&mut self, expression: &str, job: &Job) -> Result<Value> {
        let Evaluation { notes, object, .. } = self.eval(expression, job)?;
        self.notes = notes;
        Ok(object.game()?)
    }

    fn notation(&self, value: Value, job: &Job) -> Result<Notation> {
        Ok(Notation::of_object(&Object::Game(value), &mut Calculator::new(&self.store, &job.0))?)
    }

    /// Evaluates a position of one of the [`rulesets`], and every move in it.
    pub fn analyze(&mut self, ruleset: &str, position: &str, job: &Job) -> Result<Analysis> {
        let (board, mut calculator) =
            (Position::parse(ruleset, position)?, Calculator::new(&self.store, &job.0));
        let hissho_partizan::Analysis { value, moves } =
            board.analyze(&mut self.tables, &mut calculator, &job.0)?;
        let temperature = Notation::plain(calculator.thermograph(value)?.temperature);
        let mut written: HashMap<Value, Notation> = HashMap::new();
        let mut notation = |value: Value| -> Result<Notation> {
            Ok(match written.entry(value) {
                std::collections::hash_map::Entry::Occupied(known) => known.get().clone(),
                std::collections::hash_map::Entry::Vacant(slot) => {
                    slot.insert(Notation::of_object(&Object::Game(value), &mut calculator)?).clone()
                }
            })
        };
        let [left, right] = moves.map(|choices| {
            let described = |hissho_partizan::Choice { name, position, value, winning, best }| {
                Ok(Move {
                    name,
                    position: position.to_string(),
                    value: notation(value)?,
                    winning,
                    best,
                })
            };
            choices.into_iter().map(described).collect::<Result<Vec<Move>>>()
        });
        let moves = Moves { left: left?, right: right? };
        Ok(Analysis {
            value: notation(value)?,
            outcome: self.store.outcome(value),
            temperature,
            position: board.to_string(),
            moves,
        })
    }
}
