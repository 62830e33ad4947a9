//! Puyo Puyo.

use std::path::PathBuf;

use hissho::bindings::{self, svg};
use hissho::puyo::{self, Decision, Game, MapOptions, Options, Side, Verdict};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{Whole, exception, seconds};
use crate::watch::run;

#[pyfunction]
pub(crate) fn puyo_solve(
    py: Python<'_>,
    width: Whole<u32>,
    colors: Whole<u32>,
    lookahead: Whole<u32>,
    doubles: bool,
    any_height: bool,
) -> PyResult<String> {
    let mut options = Options::default();
    options.any_height = any_height;
    run(py, |job| {
        let game = Game::new(width.0, colors.0)?.with_lookahead(lookahead.0)?;
        let game = if doubles { game } else { game.without_doubles()? };
        let proof = match puyo::decide(&game, &options, job)? {
            Decision::Proved(proof) => proof,
            Decision::Open { reason, .. } => return Err(reason),
            other => unreachable!("{other:?} is unknown to the bindings"),
        };
        let (winner, height) = match proof.verdict() {
            Verdict::Player { height } => (Side::Player, Some(height)),
            Verdict::Adversary => (Side::Adversary, None),
        };
        let record = json!({
            "winner": winner, "height": height, "height_is_bound": proof.height_is_bound(),
            "method": proof.method(), "_file": bindings::proof_file(&proof)?,
        });
        Ok(record.to_string())
    })
}

#[pyfunction]
pub(crate) fn puyo_cycle(py: Python<'_>, pairs: &str, width: Whole<u32>) -> PyResult<String> {
    run(py, |job| {
        let cycle = puyo::cycle(pairs, width.0, &Default::default(), job)?;
        let (lead_in, repeated) = cycle.turns();
        let record = json!({
            "height": cycle.height(), "height_at_least": cycle.height_at_least(),
            "lead_in": lead_in, "loop": repeated, "_file": bindings::cycle_file(&cycle)?,
        });
        Ok(record.to_string())
    })
}

#[pyfunction]
pub(crate) fn puyo_chain(py: Python<'_>, field: &str, real: bool) -> PyResult<String> {
    let simulate = if real { puyo::real_chain } else { puyo::chain };
    run(py, |job| Ok(json!(simulate(field, job)?).to_string()))
}

#[pyfunction]
pub(crate) fn fields_svg(panels: Vec<(String, String)>, real: bool) -> PyResult<String> {
    svg::fields(&panels, real).map_err(exception)
}

/// `proofs` are files that were made elsewhere.
#[pyfunction]
pub(crate) fn puyo_map(
    py: Python<'_>,
    widths: Whole<u32>,
    colors: Option<Whole<u32>>,
    lookahead: Whole<u32>,
    budget: Option<f64>,
    folder: Option<PathBuf>,
    proofs: Vec<String>,
) -> PyResult<String> {
    let mut options = MapOptions::default();
    (options.widths, options.colors) = (Some(widths.0), colors.map(|colors| colors.0));
    (options.lookahead, options.folder) = (lookahead.0, folder);
    options.budget = budget.map(|budget| seconds("budget", budget)).transpose()?;
    let map = run(py, |job| bindings::map_with(&options, &proofs, job))?;
    let mut record = json!(map);
    record["_svg"] = svg::map(&map).into();
    Ok(record.to_string())
}

#[pyfunction]
pub(crate) fn puyo_map_row(
    py: Python<'_>,
    width: u32,
    fewest_colors: u32,
    most_colors: u32,
    lookahead: u32,
    budget: f64,
) -> PyResult<(Vec<String>, bool)> {
    let budget = seconds("budget", budget)?;
    run(py, |job| bindings::map_row(width, fewest_colors..=most_colors, lookahead, budget, job))
}
