//! Runs the checks, and keeps the proofs that they make.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::evidence::{Evidence, Extent, listed};
use super::{Claim, Finding, report};
use crate::{Error, ErrorKind, Job, Result, files, verify};

/// How far the checks go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// All claims take under a minute on two cores.
    #[default]
    Quick,
    /// They take several minutes.
    Full,
}

/// Checks claims, and holds their findings and proofs until it is dropped.
#[derive(Debug)]
pub struct Lab {
    depth: Depth,
    proofs: TempDir,
    findings: Vec<Finding>,
}

/// The check of one claim.
pub(super) struct Trial<'a> {
    pub(super) job: &'a Job,
    depth: Depth,
    folder: &'a Path,
    proofs: Vec<String>,
}

impl Lab {
    /// Proofs are kept in a temporary folder.
    pub fn new(depth: Depth) -> Result<Self> {
        let proofs = TempDir::with_prefix("hissho-")
            .map_err(|error| Error::from(error).within("cannot make a temporary folder"))?;
        Ok(Self { depth, proofs, findings: Vec::new() })
    }

    /// Computes what a claim is about. A claim that turns out wrong is a finding, and no error.
    pub fn check(&mut self, claim: &Claim, job: &Job) -> Result<Finding> {
        let folder = self.proofs.path();
        let mut trial = Trial { job, depth: self.depth, folder, proofs: Vec::new() };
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

    /// Fails now, before any work is done, if a report cannot be written into `folder`.
    pub(crate) fn prepare_report(folder: &Path) -> Result<PathBuf> {
        let unwritable = |error: Error| error.within(format!("cannot write {}", folder.display()));
        if folder.exists() && !folder.is_dir() {
            return Err(unwritable(Error::new(ErrorKind::Io, "it is no folder")));
        }
        fs::create_dir_all(folder).map_err(|error| unwritable(error.into()))?;
        let page = folder.join("index.html");
        files::prepare(&page).map(|_| page)
    }

    /// Writes the findings so far into `folder` as `index.html`, with their proofs beside it, and gives
    /// the page's path. The folder is made if need be, and its other files stay.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let page = Self::prepare_report(folder.as_ref())?;
        for name in self.findings.iter().flat_map(|finding| &finding.proofs) {
            let bytes = fs::read(self.proofs.path().join(name))?;
            files::save(&page.with_file_name(name), |out| out.write_all(&bytes))?;
        }
        let html = report::page(&self.findings, self.depth);
        files::save(&page, |out| out.write_all(html.as_bytes())).map(|()| page)
    }
}

impl Trial<'_> {
    /// The one that suits the depth.
    pub(super) fn bound<T>(&self, quick: T, full: T) -> T {
        if self.depth == Depth::Full { full } else { quick }
    }

    /// A file that is no part of the evidence.
    pub(super) fn scratch_file(&self) -> PathBuf {
        self.folder.join("scratch")
    }

    /// The path of a proof, which `make` writes unless an earlier claim has. One that the checker
    /// refuses is an error, as no verdict may rest on it.
    pub(super) fn proof(
        &mut self,
        name: &str,
        make: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let job = self.job;
        self.checked_file(name, make, |path| verify(path, job).map(drop))
    }

    /// The same with a check of the caller's.
    pub(super) fn checked_file(
        &mut self,
        name: &str,
        make: impl FnOnce(&Path) -> Result<()>,
        check: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let (path, unchecked) = (self.folder.join(name), self.folder.join("unchecked"));
        if !path.exists() {
            make(&unchecked)?;
            check(&unchecked)?;
            fs::rename(unchecked, &path)?;
        }
        self.proofs.push(name.to_owned());
        Ok(path)
    }
}
