//! Runs the checks, and keeps the proofs that they make.

use std::path::{Path, PathBuf};

use hissho::shogi::Codes;
use hissho::{Error, Job, Result};
use tempfile::TempDir;

use crate::claim::Claim;
use crate::evidence::{Evidence, Extent, listed};
use crate::finding::Finding;
use crate::report::Folder;
use crate::trial::{Depth, Trial};

/// Checks claims, and holds their findings and proofs until it is dropped.
#[derive(Debug)]
pub struct Lab {
    depth: Depth,
    proofs: TempDir,
    codes: Option<Codes>,
    pub(crate) findings: Vec<Finding>,
}

impl Lab {
    /// Proofs are kept in a temporary folder.
    pub fn new(depth: Depth) -> Result<Self> {
        let proofs = TempDir::with_prefix("hissho-")
            .map_err(|error| Error::from(error).within("cannot make a temporary folder"))?;
        Ok(Self { depth, proofs, codes: None, findings: Vec::new() })
    }

    /// Computes what a claim is about. A claim that turns out wrong is a finding, and no error.
    pub fn check(&mut self, claim: &Claim, job: &Job) -> Result<Finding> {
        let folder = self.proofs.path();
        let codes = &mut self.codes;
        let mut trial = Trial { job, depth: self.depth, folder, proofs: Vec::new(), codes };
        let Evidence { verdict, found, extent, figures } =
            (claim.check)(&mut trial).map_err(|error| error.without_bounds().within(claim.id))?;
        let (proved, extent) = match extent {
            Extent::Proved(how) => (true, how),
            Extent::Tested(how_far) => (false, how_far),
        };
        let finding = Finding {
            id: claim.id,
            paper: listed(claim.papers.iter().map(|paper| paper.citation)),
            place: claim.place,
            claim: claim.text,
            reading: claim.reading,
            found,
            verdict,
            proved,
            extent,
            commands: claim.commands,
            proofs: trial.proofs,
            figures,
        };
        self.findings.retain(|earlier| earlier.id != claim.id);
        self.findings.push(finding.clone());
        Ok(finding)
    }

    /// Writes the findings so far into `folder` as `index.html`, with their proofs beside it, and gives
    /// the page's path. The folder is made if need be, and no file in it is replaced but an earlier report's.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        Folder::prepare(folder.as_ref())?.write(&self.findings, self.depth, self.proofs.path())
    }
}
