//! Tables, searches and checks for a Python game. Positions cross as numbers.

use std::path::PathBuf;

use hissho::own::packed::{self, Finding, Rating};
use hissho::{Checkpoint, Job, files};
use pyo3::prelude::*;
use serde_json::json;

use super::item::caught;
use super::packed_rules::PackedRules;
use crate::convert::exception;
use crate::watch::Watch;

/// The score, and the plies if it is not 0.
type RatingFields = (i32, Option<u32>);
/// A count, and some examples.
type FindingFields = (u64, Vec<u128>);

fn fields_of(rating: Rating) -> RatingFields {
    (rating.score, rating.outcome.plies())
}

/// Runs `work` without the GIL. An exception in the rules comes back unchanged.
fn run<T: Send>(
    py: Python<'_>,
    rules: &PackedRules,
    work: impl FnOnce(&Job) -> hissho::Result<T> + Send,
) -> PyResult<T> {
    let watch = if rules.is_compiled() { Watch::new(py)? } else { Watch::with_python_memory(py)? };
    let job = &watch.job;
    caught(|| watch.on_another_thread(py, || work(job)))??.map_err(exception)
}

#[pyclass(frozen, module = "hissho._native")]
pub(crate) struct PackedTable {
    table: packed::Table<PackedRules>,
    rules: PackedRules,
}

#[pymethods]
impl PackedTable {
    #[staticmethod]
    fn solve(py: Python<'_>, rules: PackedRules, checkpoint: Option<PathBuf>) -> PyResult<Self> {
        let table = run(py, &rules, |job| match checkpoint {
            Some(path) => packed::solve_resumably(rules.clone(), &Checkpoint::new(path), job),
            None => packed::solve(rules.clone(), job),
        })?;
        Ok(Self { table, rules })
    }

    #[staticmethod]
    fn open(py: Python<'_>, rules: PackedRules, path: PathBuf) -> PyResult<Self> {
        Ok(Self {
            table: run(py, &rules, |job| packed::Table::open(rules.clone(), path, job))?,
            rules,
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.table.save(path)).map_err(exception)
    }

    fn summary(&self) -> String {
        json!(self.table.summary()).to_string()
    }

    fn histogram(&self) -> Vec<(RatingFields, u64)> {
        self.table
            .histogram()
            .into_iter()
            .map(|(rating, count)| (fields_of(rating), count))
            .collect()
    }

    #[expect(clippy::type_complexity, reason = "the stubs spell out what Python gets")]
    fn probe(&self, position: u128) -> PyResult<Option<(RatingFields, Vec<(u128, RatingFields)>)>> {
        let probe = caught(|| self.table.probe(position))?.map_err(exception)?;
        let rated = |(next, rating)| (next, fields_of(rating));
        Ok(probe
            .map(|probe| (fields_of(probe.rating), probe.moves.into_iter().map(rated).collect())))
    }

    /// The longest wins, and the full and the half zugzwangs.
    fn stats(&self, py: Python<'_>) -> PyResult<Vec<FindingFields>> {
        let stats = run(py, &self.rules, |job| self.table.stats(job))?;
        let findings = [stats.longest_wins, stats.full_zugzwangs, stats.half_zugzwangs];
        Ok(findings.map(|Finding { count, examples, .. }| (count, examples)).into())
    }

    fn picture(&self, as_tikz: bool) -> String {
        let picture = self.table.picture();
        if as_tikz { picture.tikz() } else { picture.svg() }
    }
}

/// Fails now if `path` could not be written later.
#[pyfunction]
pub(crate) fn prepare_file(path: PathBuf) -> PyResult<()> {
    files::prepare(&path).map_err(exception)
}

/// The lower and the upper bound on the score, and the position after a best move.
#[pyfunction]
pub(crate) fn packed_search(
    py: Python<'_>,
    rules: PackedRules,
    position: u128,
    margin: bool,
    proof: Option<PathBuf>,
) -> PyResult<(Option<i32>, Option<i32>, Option<u128>)> {
    run(py, &rules, |job| {
        let decision = packed::search(&rules, position, margin, job)?;
        if let Some(path) = proof {
            decision.save(path)?;
        }
        Ok((decision.at_least, decision.at_most, decision.best_move))
    })
}

/// What the file establishes, as JSON.
#[pyfunction]
pub(crate) fn packed_verify(py: Python<'_>, rules: PackedRules, path: PathBuf) -> PyResult<String> {
    run(py, &rules, |job| Ok(json!(packed::verify(&rules, path, job)?).to_string()))
}
