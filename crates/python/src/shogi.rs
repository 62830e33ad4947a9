//! Shogi variants, and tables that stay open.

use std::path::PathBuf;
use std::sync::Arc;

use hissho::shogi::{self, Variant};
use parking_lot::Mutex;
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{exception, report_notes};
use crate::watch::run;

/// The rules of a built-in variant or a file, spelled out.
#[pyfunction]
pub(crate) fn load_variant(py: Python<'_>, name: PathBuf) -> PyResult<String> {
    spelled_out(py, &run(py, |job| Variant::open(name, job))?)
}

/// The rules in the text of a variant file, or in a section of a variants.ini, spelled out.
#[pyfunction]
pub(crate) fn parse_variant(py: Python<'_>, text: &str, section: Option<&str>) -> PyResult<String> {
    let variant = match section {
        Some(name) => Variant::parse_section(text, name),
        None => Variant::parse(text),
    };
    spelled_out(py, &variant.map_err(exception)?)
}

fn spelled_out(py: Python<'_>, variant: &Variant) -> PyResult<String> {
    report_notes(py, variant.notes().to_vec())?;
    Ok(variant.to_string())
}

/// The text of a file that holds a position or a game.
#[pyfunction]
pub(crate) fn read_record(py: Python<'_>, path: PathBuf) -> PyResult<String> {
    run(py, |job| shogi::read_record(path, job))
}

#[pyclass(frozen, module = "hissho._native")]
pub(crate) struct UsiEngine(Mutex<shogi::UsiEngine>);

#[pymethods]
impl UsiEngine {
    #[new]
    fn new(table: &Table) -> Self {
        Self(Mutex::new(shogi::UsiEngine::new(Arc::clone(&table.0))))
    }

    fn respond(&self, py: Python<'_>, command: &str) -> PyResult<Vec<String>> {
        run(py, |job| self.0.lock().respond(command, job))
    }
}

#[pyclass(frozen, module = "hissho._native")]
pub(crate) struct Table(Arc<shogi::Table>);

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, |job| shogi::Table::open(path, job)).map(|table| Self(Arc::new(table)))
    }

    /// The probe as JSON, and its picture.
    fn probe(&self, py: Python<'_>, sfen: &str) -> PyResult<(String, String)> {
        let probe = py.detach(|| self.0.probe(sfen)).map_err(exception)?;
        Ok((json!(probe).to_string(), probe.position().picture().svg()))
    }

    fn best_line(&self, py: Python<'_>, sfen: &str) -> PyResult<Vec<String>> {
        py.detach(|| self.0.best_line(sfen)).map_err(exception)
    }

    fn best_line_kif(&self, py: Python<'_>, sfen: &str) -> PyResult<String> {
        let write = || self.0.variant().position(sfen)?.kif(&self.0.best_line(sfen)?);
        py.detach(write).map_err(exception)
    }

    /// The review as JSON, and as KIF.
    fn review(&self, py: Python<'_>, record: &str) -> PyResult<(String, String)> {
        let review = run(py, |job| self.0.review(record, job))?;
        Ok((json!(review).to_string(), review.kif()))
    }

    fn stats(&self, py: Python<'_>) -> PyResult<String> {
        run(py, |job| Ok(json!(self.0.stats(job)?).to_string()))
    }

    fn svg(&self) -> String {
        self.0.picture().svg()
    }
}
