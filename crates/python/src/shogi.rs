//! Shogi variants and their tables.

use std::path::PathBuf;

use hissho::bindings::{self, svg};
use hissho::shogi::{self, Finding};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{Whole, exception, outcome_record, summary};
use crate::watch::run;

#[pyclass(frozen, module = "hissho._native")]
pub(crate) struct Variant(shogi::Variant);

#[pymethods]
impl Variant {
    #[staticmethod]
    fn load(name: PathBuf) -> PyResult<Self> {
        shogi::Variant::load(name).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn parse(toml: &str) -> PyResult<Self> {
        shogi::Variant::parse(toml).map(Self).map_err(exception)
    }

    fn perft(&self, py: Python<'_>, depth: Whole<u32>, sfen: &str) -> PyResult<u64> {
        run(py, |job| self.0.perft(sfen, depth.0, job))
    }

    fn solve(&self, py: Python<'_>, output: Option<PathBuf>) -> PyResult<String> {
        run(py, |job| {
            output.as_deref().map(bindings::prepare).transpose()?;
            let solution = shogi::solve(&self.0, job)?;
            output.map(|path| solution.save(path, job)).transpose()?;
            Ok(summary(solution.summary()))
        })
    }
}

#[pyclass(frozen, module = "hissho._native")]
pub(crate) struct Table {
    table: shogi::Table,
    /// Drawn at once, as the file may later be moved or replaced.
    distances: String,
}

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, |job| {
            Ok(Self { table: shogi::Table::open(&path, job)?, distances: svg::distances(&path)? })
        })
    }

    fn probe(&self, py: Python<'_>, sfen: &str) -> PyResult<String> {
        let probe = py.detach(|| self.table.probe(sfen)).map_err(exception)?;
        let moves = (probe.moves.iter())
            .map(|played| json!({ "usi": played.usi, "outcome": outcome_record(played.outcome) }));
        let record = json!({
            "sfen": probe.sfen, "outcome": outcome_record(probe.outcome),
            "moves": Vec::from_iter(moves), "_svg": svg::probe(&self.table, &probe),
        });
        Ok(record.to_string())
    }

    fn best_line(&self, py: Python<'_>, sfen: &str) -> PyResult<Vec<String>> {
        py.detach(|| self.table.best_line(sfen)).map_err(exception)
    }

    fn stats(&self, py: Python<'_>) -> PyResult<String> {
        let stats = run(py, |job| self.table.stats(job))?;
        let finding = |found: Finding| json!({ "count": found.count, "examples": found.examples });
        let record = json!({
            "histogram": stats.histogram, "draws": stats.draws,
            "longest_wins": finding(stats.longest_wins),
            "full_zugzwangs": finding(stats.full_zugzwangs),
            "half_zugzwangs": finding(stats.half_zugzwangs),
        });
        Ok(record.to_string())
    }

    fn svg(&self) -> &str {
        &self.distances
    }
}
