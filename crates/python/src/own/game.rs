//! A Python `Game`, and its solution in memory.

use hissho::own::{self, Ending, Outcome, TryGame};
use pyo3::exceptions::PyKeyError;
use pyo3::intern;
use pyo3::prelude::*;
use serde_json::json;

use super::item::{Item, caught};
use super::rules::Rules;
use crate::convert::{exception, refuse};

/// The result, and the plies if it is no draw.
type OutcomeFields = (&'static str, Option<u32>);

fn fields_of(outcome: Outcome) -> OutcomeFields {
    let result = match outcome {
        Outcome::Win(_) => "win",
        Outcome::Loss(_) => "loss",
        Outcome::Draw => "draw",
    };
    (result, outcome.plies())
}

impl TryGame for Rules {
    type Position = Item;
    type Error = PyErr;

    fn try_start(&self) -> PyResult<Item> {
        Python::attach(|py| Item::new(self.call(intern!(py, "start"), ())?))
    }

    fn try_moves(&self, position: &Item) -> PyResult<impl IntoIterator<Item = Item>> {
        self.items(|py| self.call(intern!(py, "moves"), (&position.object,)))
    }

    fn try_ending(&self, position: &Item) -> PyResult<Option<Ending>> {
        Python::attach(|py| {
            let ending = self.call(intern!(py, "ending"), (&position.object,))?;
            match ending.extract::<Option<&str>>() {
                Ok(None) => Ok(None),
                Ok(Some("win")) => Ok(Some(Ending::Win)),
                Ok(Some("loss")) => Ok(Some(Ending::Loss)),
                Ok(Some("draw")) => Ok(Some(Ending::Draw)),
                _ => Err(refuse(format!(
                    "the ending of {position:?} is {ending:?}, but must be 'win', 'loss', 'draw' or None"
                ))),
            }
        })
    }

    fn run_solver<T: Send>(&self, solver: impl FnOnce() -> T + Send) -> T {
        self.without_gil(solver)
    }
}

#[pyclass(frozen, module = "hissho._native")]
pub(crate) struct Solution(own::Solution<Item>);

fn look_up<T>(position: Bound<'_, PyAny>, find: impl FnOnce(&Item) -> Option<T>) -> PyResult<T> {
    let position = Item::new(position)?;
    caught(|| find(&position))?.ok_or_else(|| PyKeyError::new_err((position.object,)))
}

#[pymethods]
impl Solution {
    #[new]
    fn new(game: &Bound<'_, PyAny>) -> PyResult<Self> {
        let rules = Rules::new(game)?;
        caught(|| own::solve(&rules, &rules.watch.job))?.map(Self).map_err(exception)
    }

    fn summary(&self) -> String {
        json!(self.0.summary()).to_string()
    }

    fn position(&self, place: usize) -> PyResult<Item> {
        self.0.position(place).cloned().ok_or_else(|| PyKeyError::new_err(place))
    }

    fn outcome(&self, position: Bound<'_, PyAny>) -> PyResult<OutcomeFields> {
        look_up(position, |position| self.0.outcome(position)).map(fields_of)
    }

    fn moves(&self, position: Bound<'_, PyAny>) -> PyResult<Vec<(Item, OutcomeFields)>> {
        let moves = look_up(position, |position| self.0.moves(position))?.into_iter();
        Ok(moves.map(|(after, outcome)| (after.clone(), fields_of(outcome))).collect())
    }
}
