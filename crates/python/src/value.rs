//! Game values.

use std::cmp::Ordering;
use std::fmt::{self, Write};

use hissho::Job;
use hissho::cgt::{Corner, Player, Session, Value};
use pyo3::prelude::*;

use crate::convert::{Whole, report_notes};
use crate::watch::{run, run_briefly};

/// The canonical form inside a `hissho.Value`.
#[pyclass(frozen, eq, hash, from_py_object, module = "hissho._native")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Form(pub(crate) Value);

/// The corners of a thermograph's wall, each as a stop and a temperature.
type Wall = Vec<(Form, Form)>;

fn player(is_left: bool) -> Player {
    if is_left { Player::Left } else { Player::Right }
}

#[pymethods]
impl Form {
    fn ratio(&self) -> Option<(i128, u64)> {
        self.0.to_ratio()
    }

    fn nimber(&self) -> Option<u32> {
        self.0.to_nimber()
    }

    fn outcome(&self) -> String {
        self.0.outcome().to_string()
    }

    fn add(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        run_briefly(py, |job| self.0.try_add(&other.0, job)).map(Self)
    }

    fn subtract(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        run_briefly(py, |job| self.0.try_sub(&other.0, job)).map(Self)
    }

    fn multiply(&self, py: Python<'_>, times: i64) -> PyResult<Self> {
        run_briefly(py, |job| self.0.try_mul(times, job)).map(Self)
    }

    /// -1, 0 or 1; `None` if the two are confused.
    fn compare(&self, py: Python<'_>, other: &Self) -> PyResult<Option<i8>> {
        let order = run_briefly(py, |job| self.0.try_cmp(&other.0, job))?;
        Ok(order.map(|order| match order {
            Ordering::Less => -1,
            Ordering::Equal => 0,
            Ordering::Greater => 1,
        }))
    }

    fn options(&self, py: Python<'_>, is_left: bool) -> PyResult<Vec<Self>> {
        let options = run_briefly(py, |job| self.0.options(player(is_left), job))?;
        Ok(options.into_iter().map(Self).collect())
    }

    fn stop(&self, py: Python<'_>, is_left: bool) -> PyResult<Self> {
        run_briefly(py, |job| self.0.stop(player(is_left), job)).map(Self)
    }

    /// The mean, the temperature, and Left's and Right's walls.
    fn thermograph(&self, py: Python<'_>) -> PyResult<(Self, Self, Wall, Wall)> {
        let graph = run_briefly(py, |job| self.0.thermograph(job))?;
        let wall = |corners: Vec<Corner>| {
            corners
                .into_iter()
                .map(|corner| (Self(corner.stop), Self(corner.temperature)))
                .collect()
        };
        Ok((
            Self(graph.mean),
            Self(graph.temperature),
            wall(graph.left_wall),
            wall(graph.right_wall),
        ))
    }

    fn birthday(&self, py: Python<'_>) -> PyResult<u128> {
        run_briefly(py, |job| self.0.birthday(job))
    }

    fn atomic_weight(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        Ok(run_briefly(py, |job| self.0.atomic_weight(job))?.map(Self))
    }

    fn cool(&self, py: Python<'_>, tax: &Self) -> PyResult<Self> {
        run_briefly(py, |job| self.0.cool(&tax.0, job)).map(Self)
    }

    fn heat(&self, py: Python<'_>, reward: &Self) -> PyResult<Self> {
        run_briefly(py, |job| self.0.heat(&reward.0, job)).map(Self)
    }

    fn reduced(&self, py: Python<'_>) -> PyResult<Self> {
        run_briefly(py, |job| self.0.reduced(job)).map(Self)
    }

    /// The usual notation, or its start and `...` if it has more than `most` characters.
    fn text(&self, py: Python<'_>, most: Option<usize>) -> PyResult<String> {
        run_briefly(py, |job| {
            let notation = self.0.notation(job)?;
            if let Some(most) = most {
                return Ok(notation.abridged(most));
            }
            // The string grows by doubling, and Python makes a copy.
            let _memory = job.reserve(notation.length().saturating_mul(3))?;
            let mut watched = Watched { text: String::new(), job };
            write!(watched, "{notation}").or_else(|_| job.check())?;
            Ok(watched.text)
        })
    }

    fn expression(&self, py: Python<'_>) -> PyResult<String> {
        run_briefly(py, |job| self.0.to_expression(job))
    }

    fn thermograph_svg(&self, py: Python<'_>) -> PyResult<String> {
        run(py, |job| Ok(self.0.thermograph_picture(job)?.svg()))
    }

    fn thermograph_tikz(&self, py: Python<'_>) -> PyResult<String> {
        run(py, |job| Ok(self.0.thermograph_picture(job)?.tikz()))
    }

    fn tree_tikz(&self, py: Python<'_>) -> PyResult<String> {
        run(py, |job| Ok(self.0.tree_picture(None, job)?.tikz()))
    }

    fn tree_svg(&self, py: Python<'_>) -> PyResult<String> {
        run(py, |job| Ok(self.0.tree_picture(None, job)?.svg()))
    }
}

/// A string that stops growing when the job stops.
struct Watched<'a> {
    text: String,
    job: &'a Job,
}

impl Write for Watched<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text += text;
        self.job.check().or(Err(fmt::Error))
    }
}

/// The value of an expression. One that a person wrote gets notes on how it was read.
#[pyfunction]
pub(crate) fn value(py: Python<'_>, expression: &str, is_by_person: bool) -> PyResult<Form> {
    let (value, notes) = run_briefly(py, |job| {
        let mut session = Session::new(job)?;
        let value = session.value(expression, job)?;
        Ok((value, session.notes().to_vec()))
    })?;
    if is_by_person {
        report_notes(py, notes)?;
    }
    Ok(Form(value))
}

#[pyfunction]
pub(crate) fn game(py: Python<'_>, left: Vec<Form>, right: Vec<Form>) -> PyResult<Form> {
    let [left, right] =
        [left, right].map(|side| Vec::from_iter(side.into_iter().map(|form| form.0)));
    run_briefly(py, |job| Value::from_options(&left, &right, job)).map(Form)
}

#[pyfunction]
pub(crate) fn born_by(py: Python<'_>, day: Whole<u32>) -> PyResult<Vec<String>> {
    run(py, |job| Session::new(job)?.born_by(day.0, job))
}
