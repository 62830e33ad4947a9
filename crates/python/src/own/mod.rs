//! A user's Python classes as implementations of the traits in `hissho::own`.
//!
//! The traits cannot fail, so an exception unwinds through the engine as a panic would, and is
//! [caught](caught) on the way back to Python.

mod game;
mod guessing;
mod ruleset;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

pub(crate) use self::game::Solution;
pub(crate) use self::guessing::strategy;
pub(crate) use self::ruleset::Evaluator;
use crate::watch::Watch;

fn or_unwind<T>(work: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
    Python::attach(work).unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

fn caught<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|panic| *panic.downcast().unwrap_or_else(|other| resume_unwind(other)))
}

/// A position, secret, guess or answer. It hashes and compares as a key of a `dict` does.
pub(crate) struct Item {
    object: Py<PyAny>,
    hash: isize,
}

impl Item {
    fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: object.unbind() })
    }
}

impl Clone for Item {
    fn clone(&self) -> Self {
        Self { object: Python::attach(|py| self.object.clone_ref(py)), hash: self.hash }
    }
}

impl Hash for Item {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object)
                || or_unwind(|py| self.object.bind(py).eq(&other.object)))
    }
}

impl Eq for Item {}

impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&or_unwind(|py| Ok(self.object.bind(py).repr()?.to_string())))
    }
}

impl<'py> IntoPyObject<'py> for Item {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = std::convert::Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        Ok(self.object.into_bound(py))
    }
}

/// The user's object, for the length of one call.
struct Rules {
    object: Py<PyAny>,
    watch: Watch,
}

impl Rules {
    fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { object: object.clone().unbind(), watch: Watch::with_python_memory(object.py())? })
    }

    fn call<'py>(
        &self,
        method: &Bound<'py, pyo3::types::PyString>,
        arguments: impl PyCallArgs<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.watch.poll(method.py())?;
        self.object.bind(method.py()).call_method1(method, arguments)
    }

    /// Takes one item at a time from what `list` returns, which may have no end.
    fn items(
        &self,
        list: impl for<'py> FnOnce(Python<'py>) -> PyResult<Bound<'py, PyAny>>,
    ) -> impl Iterator<Item = Item> {
        let items = or_unwind(|py| Ok(list(py)?.try_iter()?.unbind()));
        std::iter::from_fn(move || {
            or_unwind(|py| {
                self.watch.poll(py)?;
                items.bind(py).clone().next().map(|item| Item::new(item?)).transpose()
            })
        })
    }

    fn aside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        or_unwind(|py| self.watch.aside(py, work))
    }
}
