//! Positions with their values, as text, CSV and LaTeX.

use std::fmt;

use hissho_draw::{tex_note, tex_text};
use hissho_values::{Calculator, Object, Outcome};
use serde::Serialize;

use super::latex::math;
use super::notation::Notation;
use super::value::{Handle, Value};
use crate::error::{Error, Result};
use crate::job::Job;

const HEADINGS: [&str; 4] = ["position", "value", "outcome", "temperature"];
/// For a person, a longer name or value is cut short.
const LONGEST_SHOWN: usize = 160;

/// Positions with their values, outcomes and temperatures. It is displayed in columns.
///
/// ```
/// use hissho::Job;
/// use hissho::cgt::ValueTable;
///
/// let job = Job::default();
/// let table = ValueTable::new([("a switch".to_owned(), "{2|-1}".parse()?)], &job)?;
/// assert_eq!(table.csv(&job)?, "position,value,outcome,temperature\na switch,{2|-1},N,3/2\n");
/// assert!(table.latex().contains(r"\frac{3}{2}"));
/// # Ok::<(), hissho::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ValueTable {
    /// One for each position, in the order in which they were given.
    pub rows: Vec<ValueRow>,
}

/// One position of a table.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ValueRow {
    /// What the table calls it, such as `2x3` or `path(5)`.
    pub name: String,
    /// The position in plain form. In a game of your own, it is the name.
    pub position: String,
    /// Its canonical value.
    pub value: Notation,
    /// Who wins.
    pub outcome: Outcome,
    /// How urgent it is to move; below 0 for a number.
    pub temperature: Notation,
}

impl ValueRow {
    pub(crate) fn new(
        name: String,
        position: String,
        value: Handle,
        calculator: &mut Calculator<'_>,
    ) -> Result<Self> {
        Ok(Self {
            name,
            position,
            value: Notation::of_object(&Object::Game(value), calculator)?,
            outcome: calculator.store().outcome(value),
            temperature: Notation::plain(calculator.thermograph(value)?.temperature),
        })
    }

    /// The name on one line, and cut short if need be.
    fn shown_name(&self) -> String {
        let printable = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
        let start = String::from_iter(self.name.chars().take(LONGEST_SHOWN).map(printable));
        if self.name.chars().count() > LONGEST_SHOWN { start + "..." } else { start }
    }
}

impl ValueTable {
    /// A table of any values, each after its name. Those of a game of your own come from
    /// [`Evaluator::value_of`](crate::own::Evaluator::value_of).
    pub fn new(named: impl IntoIterator<Item = (String, Value)>, job: &Job) -> Result<Self> {
        let row = |(name, value): (String, Value)| {
            value.inspect(job, |value, calculator| {
                ValueRow::new(name.clone(), name, value, calculator)
            })
        };
        Ok(Self { rows: named.into_iter().map(row).collect::<Result<_>>()? })
    }

    /// CSV with a header line, and every value whole. A name that a spreadsheet would run as a
    /// formula gets a `'` before it.
    pub fn csv(&self, job: &Job) -> Result<String> {
        const COPIES: u64 = 4;
        let memory = job.engine.empty_reservation();
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(HEADINGS).map_err(Error::input)?;
        for ValueRow { name, value, outcome, temperature, .. } in &self.rows {
            job.check()?;
            memory.grow(value.length().saturating_add(name.len() as u64).saturating_mul(COPIES))?;
            let is_formula =
                name.trim_start().starts_with(['=', '+', '-', '@']) && name.parse::<i64>().is_err();
            let name = format!("{}{name}", if is_formula { "'" } else { "" });
            let record = [name, value.to_string(), outcome.to_string(), temperature.to_string()];
            writer.write_record(record).map_err(Error::input)?;
        }
        String::from_utf8(writer.into_inner().map_err(Error::input)?).map_err(Error::input)
    }

    /// LaTeX for `\input`, which needs no package. A long table is several `tabular`s that each fit
    /// a page, and a value of over 160 characters ends in dots.
    pub fn latex(&self) -> String {
        const LINES_ON_A_PAGE: usize = 34;
        // The characters that fit a line of each of the first two columns.
        const FITTING: usize = 20;
        let names = Vec::from_iter(self.rows.iter().map(ValueRow::shown_name));
        let values = Vec::from_iter(self.rows.iter().map(|row| row.value.abridged(LONGEST_SHOWN)));
        let column = |cells: &[String]| match cells.iter().all(|cell| cell.len() <= FITTING) {
            true => "l",
            false => r"p{0.3\linewidth}",
        };
        let begin = format!(
            "\\noindent\\begin{{tabular}}{{{}{}cr}}\n\\hline\n{} \\\\\n\\hline\n",
            column(&names),
            column(&values),
            HEADINGS.join(" & ")
        );
        let end = "\\hline\n\\end{tabular}\n";
        let note = tex_note("table", names.iter().map(String::as_str));
        let mut latex = note.map_or(String::new(), |note| format!("% Note: {note}\n")) + &begin;
        let mut lines = 0;
        for ((row, name), value) in self.rows.iter().zip(&names).zip(&values) {
            let height = name.len().max(value.len()).div_ceil(FITTING);
            if lines + height > LINES_ON_A_PAGE {
                latex += &format!("{end}\n{begin}");
                lines = 0;
            }
            lines += height;
            // A name has no words, so it may break anywhere.
            let letters = name.chars().map(|letter| tex_text(&letter.to_string()));
            let glue = if name.len() > FITTING { r"\allowbreak{}" } else { "" };
            latex += &format!(
                "\\raggedright\\texttt{{{}}} & \\raggedright ${}$ & {} & ${}$ \\\\[2pt]\n",
                Vec::from_iter(letters).join(glue),
                math(value),
                row.outcome,
                math(&row.temperature.to_string())
            );
        }
        latex + end
    }
}

impl fmt::Display for ValueTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The values come last, as they vary most in length.
        let [position, value, outcome, temperature] = HEADINGS.map(String::from);
        let mut lines = vec![[position, outcome, temperature, value]];
        for row in &self.rows {
            let value = row.value.abridged(LONGEST_SHOWN);
            lines.push([
                row.shown_name(),
                row.outcome.to_string(),
                row.temperature.to_string(),
                value,
            ]);
        }
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
        let [names, outcomes, temperatures] = [0, 1, 2].map(|column| width(column).unwrap_or(0));
        for [name, outcome, temperature, value] in &lines {
            writeln!(
                f,
                "{name:names$}  {outcome:outcomes$}  {temperature:>temperatures$}  {value}"
            )?;
        }
        Ok(())
    }
}
