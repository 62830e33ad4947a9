//! Errors, notes and arguments on their way between the two languages.

use std::fmt::Display;

use hissho::{Error, ErrorKind};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOverflowError};
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use serde_json::json;

/// Calls a function of the package that makes an exception.
pub(crate) fn raised<'py>(
    py: Python<'py>,
    maker: &str,
    arguments: impl pyo3::call::PyCallArgs<'py>,
) -> PyErr {
    let made = py.import("hissho._errors").and_then(|errors| errors.call_method1(maker, arguments));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

pub(crate) fn exception(error: Error) -> PyErr {
    if error.kind() == ErrorKind::Interrupted {
        return PyKeyboardInterrupt::new_err(());
    }
    let source = std::error::Error::source(&error);
    if let Some(users_own) = source.and_then(|source| source.downcast_ref::<PyErr>()) {
        return Python::attach(|py| users_own.clone_ref(py));
    }
    let kind = json!(error.kind());
    let known = Vec::from_iter(error.known());
    let place = error.place().and_then(|(text, span)| text.split_at_checked(span.start));
    Python::attach(|py| raised(py, "exception", (kind.as_str(), error.to_string(), known, place)))
}

pub(crate) fn refuse(message: impl Display) -> PyErr {
    exception(Error::new(ErrorKind::Input, message))
}

/// A warning could be turned into an exception, which a remark never is; so notes are logged.
pub(crate) fn report_notes(
    py: Python<'_>,
    notes: impl IntoIterator<Item = String>,
) -> PyResult<()> {
    for note in notes {
        let logger = py.import("logging")?.call_method1("getLogger", ("hissho",))?;
        logger.call_method1("warning", ("note: %s", note))?;
    }
    Ok(())
}

/// A whole number, for which one out of range is bad input like any other.
#[derive(Clone, Copy)]
pub(crate) struct Whole<T>(pub(crate) T);

impl<'a, 'py, T: FromPyObject<'a, 'py>> FromPyObject<'a, 'py> for Whole<T> {
    type Error = PyErr;

    const INPUT_TYPE: PyStaticExpr = T::INPUT_TYPE;

    fn extract(object: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        T::extract(object).map(Self).map_err(|error| match error.into() {
            error if error.is_instance_of::<PyOverflowError>(object.py()) => {
                refuse(format!("{} is negative or far too large", *object))
            }
            error => error,
        })
    }
}
