use hissho::own::{self, GuessingOptions, Strategy, TryGuessingGame};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::item::{Item, caught};
use super::rules::Rules;
use crate::convert::{Whole, exception, refuse};

impl TryGuessingGame for Rules {
    type Secret = Item;
    type Guess = Item;
    type Answer = Item;
    type Error = PyErr;

    fn try_secrets(&self) -> PyResult<impl IntoIterator<Item = Item>> {
        self.items(|py| self.call(intern!(py, "secrets"), ()))
    }

    fn try_guesses(&self) -> PyResult<impl IntoIterator<Item = Item>> {
        self.items(|py| self.call(intern!(py, "guesses"), ()))
    }

    fn try_answer(&self, secret: &Item, guess: &Item) -> PyResult<Item> {
        Python::attach(|py| {
            Item::new(self.call(intern!(py, "answer"), (&secret.object, &guess.object))?)
        })
    }

    fn try_winning_guess(&self, secret: &Item) -> PyResult<Option<Item>> {
        Python::attach(|py| {
            let guess = self.call(intern!(py, "winning_guess"), (&secret.object,))?;
            if guess.is_none() { Ok(None) } else { Item::new(guess).map(Some) }
        })
    }

    fn run_solver<T: Send>(&self, solver: impl FnOnce() -> T + Send) -> T {
        self.without_gil(solver)
    }
}

fn built<'py>(
    found: Strategy<Item, Item, Item>,
    class: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let secrets = found.secrets();
    let total = found.total();
    let worst = found.worst();
    let branches = PyDict::new(class.py());
    for (answer, next) in found.branches {
        branches.set_item(answer, built(next, class)?)?;
    }
    class.call1((found.guess, found.found, secrets, total, worst, branches))
}

/// An optimal strategy, as instances of `node`.
#[pyfunction]
pub(crate) fn strategy<'py>(
    game: &Bound<'py, PyAny>,
    objective: &str,
    max_guesses: Option<Whole<u32>>,
    node: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut options = GuessingOptions::default();
    options.objective = serde_json::from_value(objective.into())
        .map_err(|error| refuse(format!("`objective`: {error}")))?;
    options.max_guesses = max_guesses.map(|most| most.0);
    let rules = Rules::new(game)?;
    let found = caught(|| own::strategy(&rules, &options, &rules.watch.job))?;
    built(found.map_err(exception)?, node)
}
