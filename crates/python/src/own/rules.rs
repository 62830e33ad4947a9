//! Calls to the methods of a user's object.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::item::{Item, or_unwind};
use crate::watch::Watch;

/// The user's object, for the length of one call.
pub(super) struct Rules {
    object: Py<PyAny>,
    pub(super) watch: Watch,
}

impl Rules {
    pub(super) fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { object: object.clone().unbind(), watch: Watch::with_python_memory(object.py())? })
    }

    pub(super) fn call<'py>(
        &self,
        method: &Bound<'py, PyString>,
        arguments: impl PyCallArgs<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.watch.poll(method.py())?;
        self.object.bind(method.py()).call_method1(method, arguments)
    }

    /// Takes one item at a time from what `list` returns, which may have no end.
    pub(super) fn items(
        &self,
        list: impl for<'py> FnOnce(Python<'py>) -> PyResult<Bound<'py, PyAny>>,
    ) -> PyResult<impl Iterator<Item = Item>> {
        let items = Python::attach(|py| PyResult::Ok(list(py)?.try_iter()?.unbind()))?;
        Ok(std::iter::from_fn(move || {
            or_unwind(|py| {
                self.watch.poll(py)?;
                items.bind(py).clone().next().map(|item| Item::new(item?)).transpose()
            })
        }))
    }

    pub(super) fn without_gil<T: Send>(&self, solver: impl FnOnce() -> T + Send) -> T {
        or_unwind(|py| self.watch.on_another_thread(py, solver))
    }
}
