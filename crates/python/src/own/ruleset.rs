use hissho::Job;
use hissho::own::{self, Player, Ruleset};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::{Item, Rules, caught};
use crate::cgt::{Analysis, Form, analysis};
use crate::convert::{exception, raised};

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

impl Ruleset for Lent {
    type Position = Item;

    fn moves(&self, position: &Item, player: Player) -> impl IntoIterator<Item = Item> {
        self.rules().items(move |py| {
            let player = [intern!(py, "left"), intern!(py, "right")][player as usize];
            match self.is_impartial {
                true => self.rules().call(intern!(py, "moves"), (&position.object,)),
                false => self.rules().call(intern!(py, "moves"), (&position.object, player)),
            }
        })
    }

    fn parts(&self, position: Item) -> impl IntoIterator<Item = Item> {
        self.rules().items(|py| self.rules().call(intern!(py, "parts"), (position,)))
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn aside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.rules().aside(work)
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
        let (py, rules) = (ruleset.py(), Rules::new(ruleset)?);
        let job = rules.watch.job.clone();
        self.0.ruleset_mut().rules = Some(rules);
        let ended = caught(|| work(&mut self.0, &job));
        self.0.ruleset_mut().rules = None;
        // After an exception, an infinite game would otherwise keep all its memory.
        self.0.forget_unfinished().map_err(exception)?;
        let cycle = PyTuple::new(py, self.0.cycle().iter().cloned())?;
        ended?.map_err(|error| match cycle.is_empty() {
            true => exception(error),
            false => raised(py, "LoopError", (error.to_string(), cycle)),
        })
    }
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
        self.with_rules(ruleset, |evaluator, job| evaluator.portable_value(&position, job))
            .map(Form)
    }

    fn analyze(
        &mut self,
        ruleset: &Bound<'_, PyAny>,
        position: Bound<'_, PyAny>,
    ) -> PyResult<Analysis<Item>> {
        let position = Item::new(position)?;
        self.with_rules(ruleset, |evaluator, job| evaluator.portable_analysis(&position, job))
            .map(analysis)
    }
}
