use serde::{Deserialize, Serialize};

use crate::cgt::Position;
use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;

/// Read a position, without evaluating it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct CgtPosition {
    ruleset: String,
    position: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlainPosition {
    position: String,
}

impl Operation for CgtPosition {
    const NAME: &'static str = "cgt/position";
    const REQUIRED: &'static [&'static str] = &["ruleset", "position"];
    type Answer = PlainPosition;

    fn answer(&self, _: &mut Workspace, _: &Job) -> Result<PlainPosition> {
        Ok(PlainPosition { position: Position::new(&self.ruleset, &self.position)?.to_string() })
    }

    fn picture(&self, _: &PlainPosition, _: &mut Workspace, job: &Job) -> Result<Picture> {
        Position::new(&self.ruleset, &self.position)?.picture(job)
    }
}
