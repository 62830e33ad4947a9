//! Shogi variants, and tables that stay open.

use std::path::PathBuf;

use hissho::shogi::{self, Variant};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::exception;
use crate::watch::run;

/// The rules of a built-in variant or a file, spelled out.
#[pyfunction]
pub(crate) fn load_variant(py: Python<'_>, name: PathBuf) -> PyResult<String> {
    run(py, |job| Ok(Variant::open(name, job)?.to_string()))
}

/// The same for the text of a variant file.
#[pyfunction]
pub(crate) fn parse_variant(toml: &str) -> PyResult<String> {
    Ok(Variant::parse(toml).map_err(exception)?.to_string())
}

#[pyclass(frozen, module = "hissho._native")]
pub(crate) struct Table(shogi::Table);

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, |job| shogi::Table::open(path, job)).map(Self)
    }

    /// The probe as JSON, and its picture.
    fn probe(&self, py: Python<'_>, sfen: &str) -> PyResult<(String, String)> {
        let probe = py.detach(|| self.0.probe(sfen)).map_err(exception)?;
        Ok((json!(probe).to_string(), probe.position().picture().svg()))
    }

    fn best_line(&self, py: Python<'_>, sfen: &str) -> PyResult<Vec<String>> {
        py.detach(|| self.0.best_line(sfen)).map_err(exception)
    }

    fn stats(&self, py: Python<'_>) -> PyResult<String> {
        run(py, |job| Ok(json!(self.0.stats(job)?).to_string()))
    }

    fn svg(&self) -> String {
        self.0.picture().svg()
    }
}
