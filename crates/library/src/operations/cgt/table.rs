use hissho_values::Calculator;
use serde::{Deserialize, Serialize};

use crate::cgt::family::{Family, Member};
use crate::cgt::{Position, Ruleset, ValueRow, ValueTable, sheet};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;

/// Tabulate the values, outcomes and temperatures of a family of positions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtTable {
    /// The name of a built-in ruleset.
    pub ruleset: String,
    /// The positions.
    pub positions: Vec<String>,
    /// Or a file with one on each line.
    pub list: Option<FileName>,
    /// Or a family: `board`, `checkerboard`, `path`, `cycle`, `star`, `wheel`, `complete` or
    /// `bipartite`; or a pattern, in which `{n}` is that number and `(text)^n` so many copies.
    pub family: Option<String>,
    /// The family's members. On a board, `n` counts the columns.
    pub n: Vec<u32>,
    /// A second number, which varies more slowly. On a board, it counts the rows.
    pub m: Vec<u32>,
    /// Write the table here as CSV.
    pub csv: Option<FileName>,
    /// Write the table here as LaTeX.
    pub latex: Option<FileName>,
}

impl CgtTable {
    /// Gives `visit` each position with its name.
    fn each_position(
        &self,
        ruleset: Ruleset,
        workspace: &Workspace,
        job: &Job,
        mut visit: impl FnMut(Option<String>, Position) -> Result<()>,
    ) -> Result<()> {
        if self.family.is_none() && !(self.n.is_empty() && self.m.is_empty()) {
            return Err(Error::input("`n` and `m` belong to a `family`"));
        }
        match (&self.positions[..], &self.list, &self.family) {
            ([_, ..], None, None) => (1..).zip(&self.positions).try_for_each(|(number, text)| {
                let position = ruleset.position(text);
                visit(None, position.map_err(|error| error.within(format!("position {number}")))?)
            }),
            ([], Some(list), None) => {
                let text = files::read_text(workspace.path(list)?, job)?;
                let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
                for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
                    let place = || format!("{list}: line {number}");
                    let position = ruleset.position(line);
                    let in_list = |error: Error| error.in_line_of(&text, line).within(place());
                    visit(None, position.map_err(in_list)?)?;
                }
                Ok(())
            }
            ([], None, Some(_)) if self.n.is_empty() => Err(Error::input("a family needs `n`")),
            ([], None, Some(family)) => {
                let family = Family::parse(family, ruleset)?;
                let without_m = self.m.is_empty().then_some(None);
                for m in self.m.iter().copied().map(Some).chain(without_m) {
                    for &n in &self.n {
                        let place = |error: Error| error.within(format!("with n = {n}"));
                        let Member { name, position } = family.member(m, n).map_err(place)?;
                        visit(Some(name), ruleset.position(&position).map_err(place)?)?;
                    }
                }
                Ok(())
            }
            _ => Err(Error::input("give one of `positions`, `list` and `family`")),
        }
    }
}

impl Operation for CgtTable {
    const NAME: &'static str = "cgt/table";
    const REQUIRED: &'static [&'static str] = &["ruleset"];
    type Answer = ValueTable;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<ValueTable> {
        // A position, its text, its name and its row.
        const COPIES: u64 = 4;
        const BYTES_IN_ROW: u64 = 1 << 10;
        let ruleset: Ruleset = self.ruleset.parse()?;
        let csv = workspace.output(self.csv.as_ref())?;
        let latex = workspace.output(self.latex.as_ref())?;
        // All are read first, so that a slip in the last is reported before any work is done.
        let memory = job.engine.empty_reservation();
        let mut members = Vec::new();
        self.each_position(ruleset, workspace, job, |name, position| {
            job.check()?;
            let text = position.to_string();
            memory.grow(BYTES_IN_ROW + COPIES * text.len() as u64)?;
            members.push((name.unwrap_or_else(|| text.clone()), text, position));
            Ok(())
        })?;
        if members.is_empty() {
            return Err(Error::input("the list has no position"));
        }
        let session = workspace.session(job)?;
        let mut table = ValueTable { rows: Vec::new() };
        for (name, text, Position(position)) in members {
            let value = position.value(&mut session.tables, &session.store, &job.engine);
            let value = value.map_err(|stop| stopped(stop.into(), &name, table.rows.len()))?;
            let calculator = &mut Calculator::new(&session.store, &job.engine);
            table.rows.push(ValueRow::new(name, text, value, calculator)?);
            job.check()?;
        }
        if let Some(path) = csv {
            let text = table.csv(job)?;
            files::save(path, |out| out.write_all(text.as_bytes()))?;
        }
        if let Some(path) = latex {
            files::save(path, |out| out.write_all(table.latex().as_bytes()))?;
        }
        Ok(table)
    }

    fn picture(&self, table: &ValueTable, _: &mut Workspace, _: &Job) -> Result<Picture> {
        let labels = Vec::from_iter(table.rows.iter().map(|row| row.value.abridged(72)));
        let rows = table.rows.iter().zip(&labels);
        sheet(rows.map(|(row, label)| Ok((Position::new(&self.ruleset, &row.position)?, &**label))))
    }
}

/// Says which row was too hard, so that the next try can stop before it.
fn stopped(error: Error, name: &str, finished: usize) -> Error {
    if error.kind() == ErrorKind::Interrupted {
        return error;
    }
    Error::new(error.kind(), format!("{error}; that was in row {}, `{name:.80}`", finished + 1))
}
