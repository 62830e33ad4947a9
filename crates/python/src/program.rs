//! The command line, and its way of reading the options that every command has.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;

use hissho::Encoding;
use hissho_text::options;
use pyo3::prelude::*;

use crate::convert::refuse;

#[pyfunction]
#[pyo3(name = "main")]
pub(crate) fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| hissho_cli::run(&arguments));
    let _closed_pipe = std::io::stdout().flush();
    status
}

fn named<T>(name: &str, text: &str, read: Result<T, impl Display>) -> PyResult<T> {
    read.map_err(|reason| refuse(format!("{name} cannot be `{text}`: {reason}")))
}

#[pyfunction]
pub(crate) fn read_threads(text: &str) -> PyResult<usize> {
    named("threads", text, options::threads(text)).map(usize::from)
}

#[pyfunction]
pub(crate) fn read_memory(text: &str) -> PyResult<u64> {
    named("memory", text, options::size(text))
}

#[pyfunction]
pub(crate) fn read_time(text: &str) -> PyResult<f64> {
    named("time", text, options::duration(text)).map(|time| time.as_secs_f64())
}

#[pyfunction]
pub(crate) fn read_encoding(label: &str) -> PyResult<String> {
    label.parse::<Encoding>().map(|encoding| encoding.to_string()).map_err(refuse)
}
