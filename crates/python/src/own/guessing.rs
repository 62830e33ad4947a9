//! A Python `GuessingGame`, and its optimal strategy.

use std::path::PathBuf;

use hissho::own::{self, GuessingOptions, Strategy, TryGuessingGame};
use pyo3::exceptions::PyException;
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

    fn try_secret_weight(&self, secret: &Item) -> PyResult<u64> {
        Python::attach(|py| {
            let weight = self.call(intern!(py, "secret_weight"), (&secret.object,))?;
            weight.extract().map_err(|_| {
                refuse(format!("the weight of {secret:?} is {weight:?}, and not a whole number from 0 to 10**13"))
            })
        })
    }

    fn try_symmetric_secrets(&self, secret: &Item) -> PyResult<Vec<Item>> {
        // Enough to pass the limit on symmetries, if there is no end to them.
        const MOST_TAKEN: usize = 1000;
        let images =
            self.items(|py| self.call(intern!(py, "symmetric_secrets"), (&secret.object,)))?;
        Ok(images.take(MOST_TAKEN).collect())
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
    let weight = found.weight();
    let branches = PyDict::new(class.py());
    for (answer, next) in found.branches {
        branches.set_item(answer, built(next, class)?)?;
    }
    class.call1((found.guess, found.found, secrets, total, worst, branches, weight))
}

/// An optimal strategy as instances of `node`, with the text of its file or else why it has none.
#[pyfunction]
pub(crate) fn strategy<'py>(
    game: &Bound<'py, PyAny>,
    objective: &str,
    max_guesses: Option<Whole<u32>>,
    proof: Option<PathBuf>,
    node: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyAny>, Option<String>, String)> {
    let mut options = GuessingOptions::default();
    options.objective = serde_json::from_value(objective.into())
        .map_err(|error| refuse(format!("`objective`: {error}")))?;
    options.max_guesses = max_guesses.map(|most| most.0);
    let rules = Rules::new(game)?;
    let job = &rules.watch.job;
    let found = caught(|| match proof {
        Some(path) => own::prove_strategy(&rules, &options, path, job),
        None => own::strategy(&rules, &options, job),
    })?;
    let found = found.map_err(exception)?;
    // A strategy that cannot be named is still an answer, so that fails only once it is saved.
    let (file, fault) = match caught(|| found.named(job)?.to_text()) {
        Ok(Ok(file)) => (Some(file), String::new()),
        Ok(Err(error)) => (None, error.to_string()),
        Err(raised) if raised.is_instance_of::<PyException>(game.py()) => {
            (None, raised.to_string())
        }
        Err(raised) => return Err(raised),
    };
    Ok((built(found, node)?, file, fault))
}
