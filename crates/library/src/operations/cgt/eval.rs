use serde::{Deserialize, Serialize};

use super::diagram::Diagram;
use crate::cgt::Evaluation;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;
use crate::pictures::values::{canonical_tree, thermograph_of};

/// Calculate with game values.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtEval {
    /// Statements separated by `;`.
    pub expression: String,
    /// What its picture shows; by default the thermograph.
    pub draw: Option<Diagram>,
    /// The moves down to which a tree is drawn; by default as many as fit a page.
    pub depth: Option<u32>,
}

impl CgtEval {
    /// Like [`answer`](Operation::answer), but text that is only spaces and comments is no error.
    pub fn answer_if_any(
        &self,
        workspace: &mut Workspace,
        job: &Job,
    ) -> Result<Option<Evaluation>> {
        let evaluation = workspace.session(job)?.eval_if_any(&self.expression, job)?;
        if let Some(evaluation) = &evaluation {
            workspace.note_all(&evaluation.notes);
        }
        Ok(evaluation)
    }
}

impl Operation for CgtEval {
    const NAME: &'static str = "cgt/eval";
    const REQUIRED: &'static [&'static str] = &["expression"];
    type Answer = Evaluation;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Evaluation> {
        self.answer_if_any(workspace, job)?.ok_or_else(|| Error::input("the expression is empty"))
    }

    fn picture(
        &self,
        answer: &Evaluation,
        workspace: &mut Workspace,
        job: &Job,
    ) -> Result<Picture> {
        let session = workspace.session(job)?;
        let value = session.game_to_draw(answer)?;
        let calculator = &mut session.calculator(job);
        match self.draw.unwrap_or(Diagram::Thermograph) {
            Diagram::Board => {
                Err(Error::input("a value has no board; `cgt analyze` draws positions"))
            }
            Diagram::Thermograph => thermograph_of(value, calculator),
            Diagram::Tree => canonical_tree(value, self.depth, calculator, job),
        }
    }
}
