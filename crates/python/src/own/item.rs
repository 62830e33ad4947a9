//! Python's objects as positions.
//!
//! A user's method that raises gives an ordinary error. But comparing two objects may raise too, and so
//! may a generator halfway through, where Rust's traits cannot fail. Such an exception unwinds through
//! the engine as a panic would, and is [caught](caught) on the way back to Python.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::prelude::*;

pub(super) fn or_unwind<T>(work: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
    Python::attach(work).unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

pub(super) fn caught<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|panic| *panic.downcast().unwrap_or_else(|other| resume_unwind(other)))
}

/// A position, secret, guess or answer. It hashes and compares as a key of a `dict` does.
pub(crate) struct Item {
    pub(super) object: Py<PyAny>,
    hash: isize,
}

impl Item {
    pub(super) fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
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
