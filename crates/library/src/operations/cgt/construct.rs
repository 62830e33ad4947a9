use serde::{Deserialize, Serialize};

use super::proof_file;
use crate::cgt::universal::Method;
use crate::cgt::{Construction, Position};
use crate::error::Result;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;

/// Build a board that has a given value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtConstruct {
    /// A value, or an expression of the calculator.
    pub value: String,
    /// `tiles`, `lattice`, `lattice-original`, `door` or `konane`.
    pub ruleset: String,
    /// Evaluate the board as any other position, and compare.
    pub check: bool,
    /// Write a proof that the board has that value here, for `verify`.
    pub proof: Option<FileName>,
}

impl Default for CgtConstruct {
    fn default() -> Self {
        Self { value: String::new(), ruleset: "tiles".to_owned(), check: false, proof: None }
    }
}

/// A board that was built to have a value.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Built {
    /// The board.
    #[serde(flatten)]
    pub construction: Construction,
    /// Whether it was evaluated, and found to have that value.
    pub checked: bool,
    /// How text was read that CGSuite would read as another value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Operation for CgtConstruct {
    const NAME: &'static str = "cgt/construct";
    const REQUIRED: &'static [&'static str] = &["value"];
    const WRITES_PROOF: bool = true;
    type Answer = Built;

    fn prepare(&self, workspace: &mut Workspace, _: &Job) -> Result<()> {
        Method::of(&self.ruleset)?;
        workspace.output(self.proof.as_ref()).map(drop)
    }

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Built> {
        let proof = workspace.output(self.proof.as_ref())?;
        let session = workspace.session(job)?;
        let construction = session.construct(&self.value, &self.ruleset, job)?;
        let notes = session.notes().to_vec();
        if self.check {
            session.check(&construction, job)?;
        }
        if let Some(path) = proof {
            proof_file::save_construction(path, &construction, session, job)?;
        }
        workspace.note_all(&notes);
        Ok(Built { construction, checked: self.check, notes })
    }

    fn picture(&self, built: &Built, _: &mut Workspace, job: &Job) -> Result<Picture> {
        Position::new(built.construction.ruleset, &built.construction.position)?.picture(job)
    }
}
