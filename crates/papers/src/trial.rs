//! What the check of one claim is given.

use std::fs;
use std::path::{Path, PathBuf};

use hissho::cgt::Value;
use hissho::operations::{CgtAnalyze, Operation};
use hissho::shogi::Codes;
use hissho::{Error, ErrorKind, Job, Result, Statement, verify};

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

/// The check of one claim.
pub(crate) struct Trial<'a> {
    pub(crate) job: &'a Job,
    pub(crate) depth: Depth,
    pub(crate) folder: &'a Path,
    pub(crate) proofs: Vec<String>,
    /// Two claims need the codes of 4x4 shogi, which take seconds to decode.
    pub(crate) codes: &'a mut Option<Codes>,
}

impl Trial<'_> {
    /// Whichever of two bounds suits the depth.
    pub(crate) fn bound<T>(&self, quick: T, full: T) -> T {
        if self.depth == Depth::Full { full } else { quick }
    }

    /// A file that is no part of the evidence.
    pub(crate) fn scratch_file(&self) -> PathBuf {
        self.folder.join("scratch")
    }

    /// The path of a proof, which `make` writes unless an earlier claim has. One that the checker
    /// refuses is an error, as no verdict may rest on it.
    pub(crate) fn proof(
        &mut self,
        name: &str,
        make: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let job = self.job;
        self.checked_file(name, make, |path| verify(path, job).map(drop))
    }

    /// Has the checker confirm that a position has this value, and keeps the proof as `NAME.proof`.
    pub(crate) fn prove_value(
        &mut self,
        name: &str,
        [ruleset, position, value]: [&str; 3],
    ) -> Result<()> {
        let mut request = CgtAnalyze::default();
        request.ruleset = ruleset.to_owned();
        request.position = position.to_owned();
        let job = self.job;
        self.value_proof(name, value, |path| {
            request.proof = Some(path.into());
            request.run(job).map(drop)
        })
    }

    /// Has the checker confirm the proof of `value` that `make` writes, and keeps it.
    pub(crate) fn value_proof(
        &mut self,
        name: &str,
        value: &str,
        make: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        let job = self.job;
        let check = |path: &Path| match verify(path, job)?.statement {
            Statement::CgtValue { value: proved, .. }
                if proved.parse::<Value>()? == value.parse()? =>
            {
                Ok(())
            }
            _ => Err(Error::new(ErrorKind::Invalid, format!("{name} is no proof of {value}"))),
        };
        self.checked_file(&format!("{name}.proof"), make, check).map(drop)
    }

    /// Like [`proof`](Self::proof), with a check of the caller's.
    fn checked_file(
        &mut self,
        name: &str,
        make: impl FnOnce(&Path) -> Result<()>,
        check: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let path = self.folder.join(name);
        let unchecked = self.folder.join("unchecked");
        if !path.exists() {
            make(&unchecked)?;
            check(&unchecked)?;
            fs::rename(unchecked, &path)?;
        }
        self.proofs.push(name.to_owned());
        Ok(path)
    }
}
