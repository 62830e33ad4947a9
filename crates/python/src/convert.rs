//! Errors, arguments and results on their way between the two languages.

use std::time::Duration;

pub(crate) use hissho::bindings::outcome_record;
use hissho::mastermind::Objective;
use hissho::shogi::{Outcome, Summary};
use hissho::{Error, ErrorKind};
use hissho_text::InputError;
use pyo3::exceptions::{PyKeyboardInterrupt, PyOverflowError};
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

pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    if error.kind() == ErrorKind::Interrupted {
        return PyKeyboardInterrupt::new_err(());
    }
    let (kind, known) = (json!(error.kind()), Vec::from_iter(error.known()));
    let place = error.place().and_then(|(text, span)| text.split_at_checked(span.start));
    Python::attach(|py| raised(py, "exception", (kind.as_str(), error.to_string(), known, place)))
}

pub(crate) fn refuse(message: impl Into<String>) -> PyErr {
    exception(InputError::new(message))
}

/// A whole number, for which one out of range is bad input like any other.
#[derive(Clone, Copy)]
pub(crate) struct Whole<T>(pub(crate) T);

impl<'a, 'py, T: FromPyObject<'a, 'py>> FromPyObject<'a, 'py> for Whole<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        T::extract(object).map(Self).map_err(|error| match error.into() {
            error if error.is_instance_of::<PyOverflowError>(object.py()) => {
                refuse(format!("{} is negative or far too large", *object))
            }
            error => error,
        })
    }
}

pub(crate) fn seconds(what: &str, seconds: f64) -> PyResult<Duration> {
    if seconds >= 0.0 {
        return Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    Err(refuse(format!("the {what} is 0 seconds or more, not {seconds}")))
}

/// The choice that has this name.
pub(crate) fn chosen<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let unknown = || InputError::unknown(what, name, choices.iter().map(|choice| choice.0));
    let found = choices.iter().find(|choice| choice.0 == name);
    found.map(|choice| choice.1).ok_or_else(|| exception(unknown()))
}

pub(crate) fn objective(name: &str) -> PyResult<Objective> {
    chosen("objective", name, &[("total", Objective::Total), ("worst", Objective::Worst)])
}

pub(crate) fn outcome(outcome: Outcome) -> (&'static str, Option<u32>) {
    let result = match outcome {
        Outcome::Win(_) => "win",
        Outcome::Loss(_) => "loss",
        Outcome::Draw => "draw",
    };
    (result, outcome.plies())
}

pub(crate) fn summary(summary: Summary) -> String {
    hissho::bindings::summary_record(&summary).to_string()
}
