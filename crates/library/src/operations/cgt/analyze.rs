use hissho_values::Calculator;
use serde::{Deserialize, Serialize};

use super::diagram::Diagram;
use super::proof_file;
use crate::cgt::{Analysis, Position, Ruleset};
use crate::error::Result;
use crate::job::Job;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::pictures::values::{move_tree, thermograph_of};

/// Find a position's value, outcome and best moves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtAnalyze {
    /// The name of a built-in ruleset.
    pub ruleset: String,
    /// For a board, its rows from the top, separated by `|`.
    pub position: String,
    /// A value with more characters than this is cut short, and ends in `...`.
    pub abridge: Option<u32>,
    /// What its picture shows; by default the board.
    pub draw: Option<Diagram>,
    /// The moves down to which a tree is drawn; by default as many as fit a page.
    pub depth: Option<u32>,
    /// Write a proof of the value, and of the value after each move, here, for `verify`.
    pub proof: Option<FileName>,
}

impl Operation for CgtAnalyze {
    const NAME: &'static str = "cgt/analyze";
    const REQUIRED: &'static [&'static str] = &["ruleset", "position"];
    const WRITES_PROOF: bool = true;
    type Answer = Analysis;

    fn prepare(&self, workspace: &mut Workspace, _: &Job) -> Result<()> {
        self.ruleset.parse::<Ruleset>()?;
        workspace.output(self.proof.as_ref()).map(drop)
    }

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Analysis> {
        let proof = workspace.output(self.proof.as_ref())?;
        let session = workspace.session(job)?;
        let mut analysis = session.analyze(&self.ruleset, &self.position, job)?;
        if let Some(path) = proof {
            let position = Position::new(&self.ruleset, &self.position)?;
            let found = format!("the evaluator gives {}", analysis.value.abridged(200));
            proof_file::save_analysis(path, position.0, session, job)
                .map_err(|error| error.without_proof_of(found))?;
        }
        if let Some(most) = self.abridge {
            let moves = analysis.moves.left.iter_mut().chain(&mut analysis.moves.right);
            for value in moves.map(|choice| &mut choice.value).chain([&mut analysis.value]) {
                value.cut_to(most.into());
            }
        }
        Ok(analysis)
    }

    fn picture(&self, _: &Analysis, workspace: &mut Workspace, job: &Job) -> Result<Picture> {
        let position = Position::new(&self.ruleset, &self.position)?;
        let session = workspace.session(job)?;
        let calculator = &mut Calculator::new(&session.store, &job.engine);
        match self.draw.unwrap_or(Diagram::Board) {
            Diagram::Board => position.picture(job),
            Diagram::Thermograph => {
                let value = position.0.value(&mut session.tables, &session.store, &job.engine)?;
                thermograph_of(value, calculator)
            }
            Diagram::Tree => move_tree(&position, self.depth, &mut session.tables, calculator, job),
        }
    }
}
