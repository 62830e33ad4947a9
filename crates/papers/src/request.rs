//! `reproduce` as an operation.

use std::path::PathBuf;

use hissho::operations::{FileName, Operation, Workspace};
use hissho::{Job, Result};
use serde::{Deserialize, Serialize};

use crate::claim::Claim;
use crate::finding::Finding;
use crate::lab::Lab;
use crate::report::Folder;
use crate::selection::select_all;
use crate::trial::Depth;

/// Recompute the claims of the five papers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Reproduce {
    /// Ids of claims, or papers: `turning-tiles`, `green-tiles`, `tachihara`, `quan` or `ogata-kai`.
    /// By default, all.
    pub names: Vec<String>,
    /// Run the deep versions, which take several minutes.
    pub full: bool,
    /// A folder for a report with figures, and the proofs. At a limit, it has what was found so far.
    pub output: Option<FileName>,
}

/// What came of checking some claims.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Findings {
    /// One for each claim, in the papers' order.
    pub findings: Vec<Finding>,
}

/// A [`Reproduce`] request that is answered a claim at a time.
#[derive(Debug)]
pub struct Run {
    lab: Lab,
    due: std::vec::IntoIter<&'static Claim>,
    report: Option<PathBuf>,
}

impl Reproduce {
    /// Checks the names and the folder, and no claim yet.
    pub fn begin(&self, workspace: &Workspace) -> Result<Run> {
        let due = select_all(&self.names)?.into_iter();
        let report = self.output.as_ref().map(|name| workspace.path(name)).transpose()?;
        if let Some(folder) = report {
            Folder::prepare(folder)?;
        }
        let lab = Lab::new(if self.full { Depth::Full } else { Depth::Quick })?;
        Ok(Run { lab, due, report: report.map(Into::into) })
    }
}

impl Run {
    /// Checks the next claim, if there is one.
    pub fn check_next(&mut self, job: &Job) -> Result<Option<Finding>> {
        self.due.next().map(|claim| self.lab.check(claim, job)).transpose()
    }

    /// Writes the report of what has been found, if one was asked for.
    pub fn finish(self, workspace: &Workspace) -> Result<Findings> {
        if let Some(folder) = &self.report
            && !self.lab.findings.is_empty()
        {
            let page = self.lab.write_report(folder)?;
            workspace.note(&format!("the report is {}", page.display()));
        }
        Ok(Findings { findings: self.lab.findings })
    }
}

impl Operation for Reproduce {
    const NAME: &'static str = "reproduce";
    type Answer = Findings;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Findings> {
        let mut run = self.begin(workspace)?;
        loop {
            match run.check_next(job) {
                Ok(Some(_)) => {}
                Ok(None) => return run.finish(workspace),
                Err(stop) => return run.finish(workspace).and(Err(stop)),
            }
        }
    }
}
