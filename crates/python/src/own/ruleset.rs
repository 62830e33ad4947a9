//! A Python `Ruleset`, and the evaluator of its positions.

use hissho::Job;
use hissho::own::{self, Player, TryRuleset};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::item::{Item, caught, or_unwind};
use super::rules::Rules;
use crate::boards::{Analysis, analysis};
use crate::convert::{Whole, exception, raised};
use crate::value::Form;

/// It holds the user's object only during a call, so that the object may own its evaluator and
/// still be collected.
struct Lent {
    is_impartial: bool,
    rules: Option<Rules>,
}

impl Lent {
    fn rules(&self) -> &Rules {
        self.rules.as_ref().expect("the rules are lent for every call")
    }
}

impl TryRuleset for Lent {
    type Position = Item;
    type Error = PyErr;

    fn try_moves(
        &self,
        position: &Item,
        player: Player,
    ) -> PyResult<impl IntoIterator<Item = Item>> {
        self.rules().items(move |py| {
            if self.is_impartial {
                return self.rules().call(intern!(py, "moves"), (&position.object,));
            }
            let player = match player {
                Player::Left => intern!(py, "left"),
                Player::Right => intern!(py, "right"),
            };
            self.rules().call(intern!(py, "moves"), (&position.object, player))
        })
    }

    fn try_parts(&self, position: Item) -> PyResult<impl IntoIterator<Item = Item>> {
        self.rules().items(|py| self.rules().call(intern!(py, "parts"), (position,)))
    }

    fn has_impartial_moves(&self) -> bool {
        self.is_impartial
    }

    fn run_solver<T: Send>(&self, solver: impl FnOnce() -> T + Send) -> T {
        self.rules().without_gil(solver)
    }
}

#[pyclass(module = "hissho._native")]
pub(crate) struct Evaluator(own::Evaluator<Lent>);

impl Evaluator {
    fn with_rules<T>(
        &mut self,
        ruleset: &Bound<'_, PyAny>,
        work: impl FnOnce(&mut own::Evaluator<Lent>, &Job) -> hissho::Result<T>,
    ) -> PyResult<T> {
        let py = ruleset.py();
        let rules = Rules::new(ruleset)?;
        let job = rules.watch.job.clone();
        self.0.ruleset_mut().rules = Some(rules);
        let ended = caught(|| work(&mut self.0, &job));
        self.0.ruleset_mut().rules = None;
        let cycle = PyTuple::new(py, self.0.cycle().iter().cloned())?;
        ended?.map_err(|error| {
            if cycle.is_empty() {
                exception(error)
            } else {
                raised(py, "LoopError", (error.to_string(), cycle))
            }
        })
    }
}

/// Takes one item at a time from an iterable that may have no end.
fn each<T>(
    iterable: &Bound<'_, PyAny>,
    read: impl Fn(Bound<'_, PyAny>) -> PyResult<T>,
) -> PyResult<impl Iterator<Item = T>> {
    Ok(iterable.try_iter()?.map(move |item| or_unwind(|_| read(item?))))
}

#[pymethods]
impl Evaluator {
    #[new]
    fn new(is_impartial: bool) -> PyResult<Self> {
        let evaluator = own::Evaluator::new(Lent { is_impartial, rules: None }, &Job::default());
        evaluator.map(Self).map_err(exception)
    }

    fn value(&mut self, ruleset: &Bound<'_, PyAny>, position: Bound<'_, PyAny>) -> PyResult<Form> {
        let position = Item::new(position)?;
        self.with_rules(ruleset, |evaluator, job| evaluator.value_of(&position, job)).map(Form)
    }

    /// `sized` gives each position after its size. The census comes as JSON.
    fn census(&mut self, ruleset: &Bound<'_, PyAny>, sized: &Bound<'_, PyAny>) -> PyResult<String> {
        let sized = each(sized, |pair| {
            let Whole(size) = pair.get_item(0)?.extract()?;
            Ok((size, Item::new(pair.get_item(1)?)?))
        })?;
        let census = self.with_rules(ruleset, |evaluator, job| evaluator.census(sized, job))?;
        Ok(serde_json::json!(census).to_string())
    }

    /// The position comes in a list, as it may itself be `None`.
    fn find(
        &mut self,
        ruleset: &Bound<'_, PyAny>,
        value: &Form,
        positions: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<Item>> {
        let positions = each(positions, Item::new)?;
        self.with_rules(ruleset, |evaluator, job| evaluator.find(&value.0, positions, job))
            .map(Vec::from_iter)
    }

    fn analyze(
        &mut self,
        ruleset: &Bound<'_, PyAny>,
        position: Bound<'_, PyAny>,
    ) -> PyResult<Analysis<Item>> {
        let position = Item::new(position)?;
        let ranking =
            self.with_rules(ruleset, |evaluator, job| evaluator.ranking(&position, job))?;
        Ok(analysis(ranking, |after| after))
    }
}
