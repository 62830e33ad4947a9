use hissho::own::{self, Ending, Game};
use pyo3::exceptions::PyKeyError;
use pyo3::intern;
use pyo3::prelude::*;

use super::{Item, Rules, caught, or_unwind};
use crate::convert::{self, exception, refuse};

type Outcome = (&'static str, Option<u32>);

impl Game for Rules {
    type Position = Item;

    fn start(&self) -> Item {
        or_unwind(|py| Item::new(self.call(intern!(py, "start"), ())?))
    }

    fn moves(&self, position: &Item) -> impl IntoIterator<Item = Item> {
        self.items(|py| self.call(intern!(py, "moves"), (&position.object,)))
    }

    fn ending(&self, position: &Item) -> Option<Ending> {
        or_unwind(|py| {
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

    fn aside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        Self::aside(self, work)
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
        convert::summary(self.0.summary())
    }

    fn position(&self, number: usize) -> Item {
        self.0.numbered(number).0.clone()
    }

    fn outcome(&self, position: Bound<'_, PyAny>) -> PyResult<Outcome> {
        look_up(position, |position| self.0.outcome(position)).map(convert::outcome)
    }

    fn moves(&self, position: Bound<'_, PyAny>) -> PyResult<Vec<(Item, Outcome)>> {
        let moves = look_up(position, |position| self.0.moves(position))?.into_iter();
        Ok(moves.map(|(after, outcome)| (after.clone(), convert::outcome(outcome))).collect())
    }
}
