use hissho::own::{self, GuessingGame, GuessingOptions, Strategy};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{Item, Rules, caught, or_unwind};
use crate::convert::{self, Whole, exception};

impl GuessingGame for Rules {
    type Secret = Item;
    type Guess = Item;
    type Answer = Item;

    fn secrets(&self) -> impl IntoIterator<Item = Item> {
        self.items(|py| self.call(intern!(py, "secrets"), ()))
    }

    fn guesses(&self) -> impl IntoIterator<Item = Item> {
        self.items(|py| self.call(intern!(py, "guesses"), ()))
    }

    fn answer(&self, secret: &Item, guess: &Item) -> Item {
        or_unwind(|py| {
            Item::new(self.call(intern!(py, "answer"), (&secret.object, &guess.object))?)
        })
    }

    fn winning_guess(&self, secret: &Item) -> Option<Item> {
        or_unwind(|py| {
            let guess = self.call(intern!(py, "winning_guess"), (&secret.object,))?;
            (!guess.is_none()).then(|| Item::new(guess)).transpose()
        })
    }

    fn aside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        Self::aside(self, work)
    }
}

fn built<'py>(
    found: Strategy<Item, Item, Item>,
    class: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (secrets, total, worst) = (found.secrets(), found.total(), found.worst());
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
    let (mut options, rules) = (GuessingOptions::default(), Rules::new(game)?);
    options.objective = convert::objective(objective)?;
    options.max_guesses = max_guesses.map(|most| most.0);
    built(caught(|| own::strategy(&rules, &options, &rules.watch.job))?.map_err(exception)?, node)
}
