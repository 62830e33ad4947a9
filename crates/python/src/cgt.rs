//! Values and boards.

use hissho::bindings::{self, Answer, Game, Ranked, svg};
use hissho::cgt::{self, CensusOptions, Session};
use hissho_job::Stop;
use hissho_partizan::Position;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{Whole, exception};
use crate::watch::{run, run_briefly};

/// The canonical form inside a `hissho.Value`.
#[pyclass(frozen, eq, hash, from_py_object, module = "hissho._native")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Form(pub(crate) Game);

#[pymethods]
impl Form {
    fn ratio(&self) -> Option<(i128, u64)> {
        self.0.ratio
    }

    fn nimber(&self) -> Option<i128> {
        self.0.nimber
    }

    fn text(&self, py: Python<'_>, most: Option<usize>) -> PyResult<String> {
        run_briefly(py, |job| self.0.text(most, job))
    }

    fn statements(&self, py: Python<'_>) -> PyResult<String> {
        run_briefly(py, |job| self.0.statements(job))
    }

    fn walls(&self, py: Python<'_>) -> PyResult<[bindings::Wall; 2]> {
        run_briefly(py, |job| self.0.walls(job))
    }

    fn thermograph_svg(&self, py: Python<'_>) -> PyResult<String> {
        run(py, |job| svg::thermograph(&self.0, job))
    }

    fn tree_svg(&self, py: Python<'_>) -> PyResult<String> {
        run(py, |job| svg::tree(&self.0, job))
    }
}

fn games(forms: Vec<Form>) -> Vec<Game> {
    forms.into_iter().map(|form| form.0).collect()
}

pub(crate) type Analysis<M> = (Form, [Vec<(M, Form, bool, bool)>; 2]);

pub(crate) fn analysis<M>((value, moves): Ranked<M>) -> Analysis<M> {
    let wrapped = |(played, value, winning, best)| (played, Form(value), winning, best);
    (Form(value), moves.map(|side| side.into_iter().map(wrapped).collect()))
}

fn answer(
    py: Python<'_>,
    expression: &str,
    operands: Vec<Form>,
    wants_game: bool,
) -> PyResult<Py<PyAny>> {
    let operands = games(operands);
    match run_briefly(py, |job| bindings::calculate(expression, &operands, wants_game, job))? {
        Answer::Game(game) => Form(game).into_py_any(py),
        Answer::Games(games) => Vec::from_iter(games.into_iter().map(Form)).into_py_any(py),
        Answer::Truth(truth) => truth.into_py_any(py),
        Answer::Outcome(outcome) => outcome.to_string().into_py_any(py),
    }
}

#[pyfunction]
pub(crate) fn value(py: Python<'_>, expression: &str, operands: Vec<Form>) -> PyResult<Py<PyAny>> {
    answer(py, expression, operands, true)
}

#[pyfunction]
pub(crate) fn calculate(
    py: Python<'_>,
    expression: &str,
    operands: Vec<Form>,
) -> PyResult<Py<PyAny>> {
    answer(py, expression, operands, false)
}

#[pyfunction]
pub(crate) fn game(py: Python<'_>, left: Vec<Form>, right: Vec<Form>) -> PyResult<Form> {
    let (left, right) = (games(left), games(right));
    run_briefly(py, |job| Game::new([&left, &right], job)).map(Form)
}

#[pyfunction]
pub(crate) fn rulesets() -> Vec<&'static str> {
    cgt::rulesets().collect()
}

/// The position in plain form.
#[pyfunction]
pub(crate) fn board(ruleset: &str, position: &str) -> PyResult<String> {
    Ok(Position::parse(ruleset, position).map_err(exception)?.to_string())
}

#[pyfunction]
pub(crate) fn board_svg(ruleset: &str, position: &str) -> PyResult<String> {
    const MOST_CELLS: usize = 50_000;
    if position.len() > MOST_CELLS {
        return Err(exception(Stop::Limit("a picture in Python is limited to 50,000 cells")));
    }
    Ok(svg::board(&Position::parse(ruleset, position).map_err(exception)?))
}

#[pyfunction]
pub(crate) fn board_value(py: Python<'_>, ruleset: &str, position: &str) -> PyResult<Form> {
    run(py, |job| bindings::board_value(&Position::parse(ruleset, position)?, job)).map(Form)
}

#[pyfunction]
pub(crate) fn analyze(
    py: Python<'_>,
    ruleset: &str,
    position: &str,
) -> PyResult<Analysis<(String, String)>> {
    run(py, |job| bindings::analyze(&Position::parse(ruleset, position)?, job)).map(analysis)
}

#[pyfunction]
pub(crate) fn reduce(position: &str, to: &str) -> PyResult<String> {
    cgt::reduce(position, to).map_err(exception)
}

#[pyfunction]
pub(crate) fn construct(py: Python<'_>, value: &str, ruleset: &str) -> PyResult<String> {
    run(py, |job| Ok(Session::new(job)?.construct(value, ruleset, job)?.position))
}

#[pyfunction]
pub(crate) fn born_by(py: Python<'_>, day: Whole<u32>) -> PyResult<Vec<String>> {
    run(py, |job| Session::new(job)?.born_by(day.0, job))
}

fn options(green: bool) -> CensusOptions {
    let mut options = CensusOptions::default();
    options.green = green;
    options
}

#[pyfunction]
pub(crate) fn find(
    py: Python<'_>,
    value: &str,
    max_tiles: Whole<usize>,
    green: bool,
) -> PyResult<String> {
    run(py, |job| Ok(Session::new(job)?.find(value, max_tiles.0, &options(green), job)?.position))
}

#[pyfunction]
pub(crate) fn census(py: Python<'_>, max_tiles: Whole<usize>, green: bool) -> PyResult<String> {
    let count = |job: &_| Session::new(job)?.census(max_tiles.0, &options(green), job);
    run(py, |job| Ok(json!(count(job)?).to_string()))
}

#[pyfunction]
pub(crate) fn census_of_shape(py: Python<'_>, shape: &str, green: bool) -> PyResult<String> {
    let count = |job: &_| Session::new(job)?.census_of_shape(shape, &options(green), job);
    run(py, |job| Ok(json!(count(job)?).to_string()))
}

#[pyfunction]
pub(crate) fn census_share(
    py: Python<'_>,
    max_tiles: Whole<usize>,
    green: bool,
    share: u64,
    shares: u64,
) -> PyResult<Vec<bindings::Found>> {
    run(py, |job| bindings::census_share(max_tiles.0, green, [share, shares], job))
}

#[pyfunction]
pub(crate) fn sheet_svg(witnesses: Vec<(String, String)>) -> PyResult<String> {
    svg::sheet(&witnesses).map_err(exception)
}
