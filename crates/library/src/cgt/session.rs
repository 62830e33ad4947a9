//! The calculator.

use std::sync::{Arc, Weak};

use hissho_partizan::{Position, Start, Tables, Term, sum_starts};
use hissho_text::Fault;
use hissho_values::{
    Answer, Calculator, Interpreter, Object, Outcome, Player, Rulesets, Store, outcome_of_starts,
};
use serde::Serialize;

use super::heaps;
use super::notation::Notation;
use super::position::rulesets;
use super::value::{Handle, Value};
use crate::error::{Error, Result};
use crate::job::Job;

/// The calculator, with the values, positions and variables that later calls reuse.
///
/// ```
/// use hissho::{Job, cgt};
///
/// let job = Job::default();
/// let mut session = cgt::Session::new(&job)?;
/// session.assign("g", &"{1|0}".parse()?, &job)?;
/// assert_eq!(session.value("g + g", &job)?, cgt::Value::from(1));
/// assert_eq!(session.eval("incentives(g)", &job)?.value.to_string(), "{{1|0}}");
/// # Ok::<(), hissho::Error>(())
/// ```
pub struct Session {
    pub(crate) store: Arc<Store>,
    pub(crate) tables: Tables,
    interpreter: Interpreter,
    notes: Vec<String>,
    winning_moves: Vec<WinningMove>,
}

/// The result of an expression.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Evaluation {
    /// A game, a number, a set, an outcome, `true` or `false`.
    pub value: Notation,
    /// How text was read that CGSuite would read as another value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For the `outcome` of a sum of positions, a move for each player who wins by starting in one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub winning_moves: Vec<WinningMove>,
    #[serde(skip)]
    object: Object,
    /// The only store in which `object` means anything.
    #[serde(skip)]
    store: Weak<Store>,
}

/// A first move that wins a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WinningMove {
    /// Who makes it. In a position that is subtracted, it is the other player's kind of move.
    pub player: Player,
    /// Which of the sum's positions it is in, counting from 1.
    pub term: usize,
    /// As in `b2-d2`.
    #[serde(rename = "move")]
    pub name: String,
    /// That position after it.
    pub position: String,
}

/// A function of the calculator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Function {
    /// The name with its parameters, as in `cool(G, t)`.
    pub usage: &'static str,
    /// What it gives.
    pub help: &'static str,
}

/// The functions of the calculator, apart from the rulesets.
pub fn functions() -> impl Iterator<Item = Function> {
    hissho_values::function_help().map(|(usage, help)| Function { usage, help })
}

/// Lets an expression name the built-in rulesets.
struct BuiltIn<'a> {
    tables: &'a mut Tables,
    store: &'a Store,
    job: &'a hissho_job::Job,
    summands: Vec<Summand>,
    /// The winning moves of the latest sum.
    winning_moves: Vec<WinningMove>,
}

/// A position in a sum whose outcome is asked.
enum Summand {
    Searched(Term),
    /// A sum of heaps, whose nimber is its own negative.
    Heaps(u32),
}

impl Rulesets for BuiltIn<'_> {
    fn names(&self) -> Vec<&'static str> {
        rulesets().chain(heaps::FUNCTION_NAMES).collect()
    }

    fn value(&mut self, name: &str, position: &str) -> std::result::Result<Handle, Fault> {
        if heaps::FUNCTION_NAMES.contains(&name) {
            return Ok(self.store.nimber(heaps::nim_value(position, self.job)?)?);
        }
        Ok(Position::parse(name, position)?.value(self.tables, self.store, self.job)?)
    }

    fn push_term(
        &mut self,
        name: &str,
        position: &str,
        is_negated: bool,
    ) -> std::result::Result<(), Fault> {
        self.summands.push(if heaps::FUNCTION_NAMES.contains(&name) {
            Summand::Heaps(heaps::nim_value(position, self.job)?)
        } else {
            Summand::Searched(Term { position: Position::parse(name, position)?, is_negated })
        });
        Ok(())
    }

    fn outcome(&mut self, count: usize, value: Handle) -> std::result::Result<Outcome, Fault> {
        let mut terms = Vec::new();
        let mut places = Vec::new();
        let mut nimber = 0;
        for (place, summand) in (1..).zip(self.summands.split_off(self.summands.len() - count)) {
            match summand {
                Summand::Heaps(heaps) => nimber ^= heaps,
                Summand::Searched(term) => {
                    terms.push(term);
                    places.push(place);
                }
            }
        }
        let value = Calculator::new(self.store, self.job).add(value, self.store.nimber(nimber)?)?;
        let starts = sum_starts(&terms, value, self.tables, self.store, self.job)?;
        self.winning_moves.clear();
        for player in Player::BOTH {
            if let Start::Wins(Some(played)) = &starts[player] {
                self.winning_moves.push(WinningMove {
                    player,
                    term: places[played.term],
                    name: played.name.clone(),
                    position: played.position.to_string(),
                });
            }
        }
        let [left_wins, right_wins] = starts.map(|start| matches!(start, Start::Wins(_)));
        Ok(outcome_of_starts(left_wins, right_wins))
    }
}

fn empty_expression() -> Error {
    Error::input("the expression is empty")
}

impl Session {
    /// An empty session. The values that it keeps count against the memory limit of `job`.
    pub fn new(job: &Job) -> Result<Self> {
        Ok(Self {
            store: Arc::new(Store::new(&job.engine)?),
            tables: Tables::default(),
            interpreter: Interpreter::default(),
            notes: Vec::new(),
            winning_moves: Vec::new(),
        })
    }

    /// Runs statements separated by `;` and gives the last one's result. Variables persist.
    pub fn eval(&mut self, expression: &str, job: &Job) -> Result<Evaluation> {
        self.eval_if_any(expression, job)?.ok_or_else(empty_expression)
    }

    /// As [`eval`](Self::eval), but text that is only spaces and comments gives `None`.
    pub(crate) fn eval_if_any(
        &mut self,
        expression: &str,
        job: &Job,
    ) -> Result<Option<Evaluation>> {
        let store = Arc::clone(&self.store);
        let mut calculator = Calculator::new(&store, &job.engine);
        let Some(object) = self.interpret(expression, &mut calculator, job)? else {
            return Ok(None);
        };
        Ok(Some(Evaluation {
            value: Notation::of_object(&object, &mut calculator)?,
            notes: self.notes.clone(),
            winning_moves: std::mem::take(&mut self.winning_moves),
            object,
            store: Arc::downgrade(&store),
        }))
    }

    /// Like [`eval`](Self::eval), for statements whose result is a game.
    pub fn value(&mut self, expression: &str, job: &Job) -> Result<Value> {
        let handle = self.game(expression, job)?;
        Value::export(handle, &mut self.calculator(job))
    }

    /// How the last expression was read, where CGSuite would read it as another value.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Sets a variable.
    pub fn assign(&mut self, name: &str, value: &Value, job: &Job) -> Result<()> {
        let handle = value.import(&mut self.calculator(job))?;
        self.interpreter.assign(name, Object::Game(handle));
        Ok(())
    }

    /// Sets a variable to a result of this session, which need not be a game.
    pub fn assign_result(&mut self, name: &str, result: &Evaluation) -> Result<()> {
        let object = self.object_of(result)?.clone();
        self.interpreter.assign(name, object);
        Ok(())
    }

    /// The names of the variables, in no order.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.interpreter.variables()
    }

    pub(crate) fn object_of<'e>(&self, result: &'e Evaluation) -> Result<&'e Object> {
        if result.store.as_ptr() != Arc::as_ptr(&self.store) {
            return Err(Error::input("this result is from another session"));
        }
        Ok(&result.object)
    }

    pub(crate) fn calculator<'s>(&'s self, job: &'s Job) -> Calculator<'s> {
        Calculator::new(&self.store, &job.engine)
    }

    /// The game that an expression gives, in this session's store.
    pub(crate) fn game(&mut self, expression: &str, job: &Job) -> Result<Handle> {
        let store = Arc::clone(&self.store);
        let object = self.interpret(expression, &mut Calculator::new(&store, &job.engine), job)?;
        Ok(object.ok_or_else(empty_expression)?.game()?)
    }

    pub(crate) fn notation(&self, value: Handle, job: &Job) -> Result<Notation> {
        Ok(Notation::of_object(&Object::Game(value), &mut self.calculator(job))?)
    }

    fn interpret(
        &mut self,
        expression: &str,
        calculator: &mut Calculator<'_>,
        job: &Job,
    ) -> Result<Option<Object>> {
        job.begin_stage("calculating");
        self.notes.clear();
        let mut rulesets = BuiltIn {
            tables: &mut self.tables,
            store: &self.store,
            job: &job.engine,
            summands: Vec::new(),
            winning_moves: Vec::new(),
        };
        let answer = self.interpreter.run(expression, calculator, &mut rulesets)?;
        let Some(Answer { object, notes, is_outcome_of_terms }) = answer else { return Ok(None) };
        self.notes = notes;
        self.winning_moves = if is_outcome_of_terms { rulesets.winning_moves } else { Vec::new() };
        Ok(Some(object))
    }
}
