//! `hissho._native`, on which the Python package in `python/hissho` is built. It has no interface of
//! its own: records cross as JSON, and the package gives them their classes.

mod cgt;
mod convert;
mod mastermind;
mod own;
mod puyo;
mod shogi;
mod watch;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use hissho::bindings;
use hissho::reproduce::{self as papers, Claim, Depth, Lab};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{Whole, refuse};
use crate::watch::run;

#[pyfunction]
#[pyo3(name = "main")]
fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| hissho::cli::run(&arguments));
    let _closed_pipe = std::io::stdout().flush();
    (0..=u8::MAX).find(|&code| status == code.into()).unwrap_or(1)
}

/// Reads a limit as the command line would.
#[pyfunction]
fn read_limit<'py>(py: Python<'py>, name: &str, text: &str) -> PyResult<Bound<'py, PyAny>> {
    let limits = bindings::read_limit(name, text)
        .map_err(|reason| refuse(format!("{name} cannot be `{text}`: {reason}")))?;
    match limits.time {
        Some(time) => time.as_secs_f64().into_bound_py_any(py),
        None => {
            limits.threads.map(|count| count.get() as u64).or(limits.memory).into_bound_py_any(py)
        }
    }
}

#[pyfunction]
fn save(py: Python<'_>, path: PathBuf, text: &str) -> PyResult<()> {
    py.detach(|| bindings::save(&path, text)).map_err(convert::exception)
}

#[pyfunction]
fn verify(
    py: Python<'_>,
    path: PathBuf,
    sample: Option<Whole<u64>>,
    seed: Whole<u64>,
) -> PyResult<String> {
    let verified = run(py, |job| match sample {
        Some(count) => hissho::verify_sample(&path, count.0, seed.0, job),
        None => hissho::verify(&path, job),
    })?;
    Ok(json!(verified).to_string())
}

#[pyfunction]
fn reproduce(
    py: Python<'_>,
    names: Vec<String>,
    full: bool,
    output: Option<PathBuf>,
) -> PyResult<Vec<String>> {
    run(py, |job| {
        let wanted = names.iter().map(|name| papers::select(name));
        let wanted = wanted.collect::<hissho::Result<Vec<_>>>()?.concat();
        let is_wanted = |claim: &&Claim| {
            names.is_empty() || wanted.iter().any(|other| other.id() == claim.id())
        };
        output.as_deref().map(bindings::prepare_report).transpose()?;
        let (mut lab, mut found) =
            (Lab::new(if full { Depth::Full } else { Depth::Quick })?, Vec::new());
        let ended = papers::claims().into_iter().filter(is_wanted).try_for_each(|claim| {
            lab.check(claim, job).map(|finding| found.push(json!(finding).to_string()))
        });
        if let Some(folder) = output.filter(|_| !found.is_empty()) {
            lab.write_report(folder)?;
        }
        ended.map(|()| found)
    })
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::cgt::{
        Form, analyze, board, board_svg, board_value, born_by, calculate, census, census_of_shape,
        census_share, construct, find, game, reduce, rulesets, sheet_svg, value,
    };
    #[pymodule_export]
    use super::mastermind::{Mastermind, Strategy, pattern, score};
    #[pymodule_export]
    use super::own::{Evaluator, Solution, strategy};
    #[pymodule_export]
    use super::puyo::{fields_svg, puyo_chain, puyo_cycle, puyo_map, puyo_map_row, puyo_solve};
    #[pymodule_export]
    use super::shogi::{Table, Variant};
    #[pymodule_export]
    use super::{command_line, read_limit, reproduce, save, verify};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
