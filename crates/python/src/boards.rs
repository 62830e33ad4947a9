//! Positions of the built-in rulesets, and pictures of boards and fields.

use hissho::cgt::{self, Position, Ranked, Ranking, ValueTable};
use hissho::puyo::{self, Panel};
use hissho::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::convert::exception;
use crate::value::Form;
use crate::watch::run;

/// Each move with the value after it, and whether it wins and is best.
type Moves<M> = Vec<(M, Form, bool, bool)>;
/// A value, and Left's and Right's moves.
pub(crate) type Analysis<M> = (Form, Moves<M>, Moves<M>);

pub(crate) fn analysis<M, N>(ranking: Ranking<M>, describe: impl Fn(M) -> N) -> Analysis<N> {
    let side = |moves: Vec<Ranked<M>>| {
        let described = |ranked: Ranked<M>| {
            (describe(ranked.played), Form(ranked.value), ranked.winning, ranked.best)
        };
        moves.into_iter().map(described).collect()
    };
    (Form(ranking.value), side(ranking.left), side(ranking.right))
}

#[pyfunction]
pub(crate) fn rulesets() -> Vec<&'static str> {
    cgt::rulesets().collect()
}

/// The position in plain form.
#[pyfunction]
pub(crate) fn board(ruleset: &str, position: &str) -> PyResult<String> {
    Ok(Position::new(ruleset, position).map_err(exception)?.to_string())
}

#[pyfunction]
pub(crate) fn board_picture(
    py: Python<'_>,
    ruleset: &str,
    position: &str,
    is_tikz: bool,
) -> PyResult<String> {
    // A notebook shows a picture unasked.
    const MOST_CELLS: usize = 50_000;
    if position.len() > MOST_CELLS {
        let reason = "a picture in Python is limited to 50,000 cells";
        return Err(exception(Error::new(ErrorKind::Limit, reason)));
    }
    run(py, |job| {
        let picture = Position::new(ruleset, position)?.picture(job)?;
        Ok(if is_tikz { picture.tikz() } else { picture.svg() })
    })
}

#[pyfunction]
pub(crate) fn board_value(py: Python<'_>, ruleset: &str, position: &str) -> PyResult<Form> {
    run(py, |job| Position::new(ruleset, position)?.value(job)).map(Form)
}

/// Each move is its name and the position after it.
#[pyfunction]
pub(crate) fn analyze(
    py: Python<'_>,
    ruleset: &str,
    position: &str,
) -> PyResult<Analysis<(String, String)>> {
    let ranking = run(py, |job| Position::new(ruleset, position)?.ranking(job))?;
    Ok(analysis(ranking, |played| (played.to_string(), played.after().to_string())))
}

/// A table of named values in this form: `csv`, `latex` or `text`.
#[pyfunction]
pub(crate) fn table_text(
    py: Python<'_>,
    rows: Vec<(String, PyRef<'_, Form>)>,
    form: &str,
) -> PyResult<String> {
    let rows = Vec::from_iter(rows.into_iter().map(|(name, value)| (name, value.0.clone())));
    run(py, |job| {
        let table = ValueTable::new(rows, job)?;
        match form {
            "csv" => table.csv(job),
            "latex" => Ok(table.latex()),
            _ => Ok(table.to_string()),
        }
    })
}

/// Positions, each with its label.
#[pyfunction]
pub(crate) fn sheet_svg(ruleset: &str, boards: Vec<(String, String)>) -> PyResult<String> {
    let boards = boards.iter().map(|(board, label)| Ok((Position::new(ruleset, board)?, &**label)));
    Ok(cgt::sheet(boards).map_err(exception)?.svg())
}

/// Puyo fields, each after its caption.
#[pyfunction]
pub(crate) fn fields_svg(panels: Vec<(String, String)>, real: bool) -> PyResult<String> {
    let panels: Vec<Panel> =
        panels.iter().map(|(caption, field)| Panel::new(caption, field)).collect();
    Ok(puyo::draw_panels(&panels, real).map_err(exception)?.svg())
}
