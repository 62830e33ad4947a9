//! Every operation of the library, by its name.

use std::path::PathBuf;
use std::sync::mpsc;

use hissho::operations::{ENDPOINTS, Endpoint, GuessingSetup, Workspace};
use hissho::{Job, files, mastermind};
use hissho_papers::Reproduce;
use pyo3::prelude::*;

use crate::convert::{exception, refuse, report_notes};
use crate::watch::run;

/// Answers a request. Both are JSON objects.
#[pyfunction]
pub(crate) fn call(py: Python<'_>, name: &str, request: &str) -> PyResult<String> {
    let mut endpoints = ENDPOINTS.iter().copied().chain([Endpoint::of::<Reproduce>()]);
    let endpoint = endpoints.find(|endpoint| endpoint.name() == name);
    let endpoint = endpoint.ok_or_else(|| refuse(format!("there is no operation `{name}`")))?;
    let fields = serde_json::from_str(request).map_err(refuse)?;
    let (sender, notes) = mpsc::channel();
    let listener = move |note: &str| drop(sender.send(note.to_owned()));
    let answer = run(py, |job| {
        endpoint.call(fields, usize::MAX, &mut Workspace::default().with_listener(listener), job)
    });
    report_notes(py, notes.try_iter())?;
    answer
}

/// Refuses the fields of a guessing game that state none.
#[pyfunction]
pub(crate) fn check_game(setup: &str) -> PyResult<()> {
    let setup: GuessingSetup = serde_json::from_str(setup).map_err(refuse)?;
    setup.game(&mut Workspace::default(), &Job::default()).map(drop).map_err(exception)
}

/// Writes a file, whole or not at all.
#[pyfunction]
pub(crate) fn save(py: Python<'_>, path: PathBuf, text: &str) -> PyResult<()> {
    py.detach(|| files::save(&path, |out| out.write_all(text.as_bytes()))).map_err(exception)
}

/// Scoring has a way of its own, as a user's guessing game may call it millions of times.
#[pyfunction]
pub(crate) fn score(secret: &str, guess: &str) -> PyResult<(usize, usize)> {
    mastermind::score(secret, guess).map(|score| (score.black, score.white)).map_err(exception)
}

#[pyfunction]
pub(crate) fn pattern(secret: &str, guess: &str) -> PyResult<String> {
    mastermind::pattern(secret, guess).map_err(exception)
}
