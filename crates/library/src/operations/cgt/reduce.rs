use serde::{Deserialize, Serialize};

use crate::cgt::{self, Difference, Position};
use crate::error::Result;
use crate::job::Job;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;

/// Turn a position of Turning Tiles into one of Go on Lattice or Beyond the Door.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CgtReduce {
    /// A position of Turning Tiles without green.
    pub position: String,
    /// `lattice`, `lattice-original` or `door`.
    pub to: String,
    /// Say whether the game trees are the same, or where they first differ.
    pub compare: bool,
}

/// The image of a position in another ruleset.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reduction {
    /// The new position.
    pub position: String,
    /// Whether the game trees are the same, if they were compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_tree: Option<bool>,
    /// If they were compared: where they first differ, if they do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Option<Difference>>,
}

impl Operation for CgtReduce {
    const NAME: &'static str = "cgt/reduce";
    const REQUIRED: &'static [&'static str] = &["position", "to"];
    type Answer = Reduction;

    fn prepare(&self, _: &mut Workspace, _: &Job) -> Result<()> {
        cgt::reduce("o", &self.to).map(drop)
    }

    fn answer(&self, _: &mut Workspace, job: &Job) -> Result<Reduction> {
        let position = cgt::reduce(&self.position, &self.to)?;
        if !self.compare {
            return Ok(Reduction { position, same_tree: None, difference: None });
        }
        let difference = cgt::first_difference(&self.position, &self.to, job)?;
        Ok(Reduction {
            position,
            same_tree: Some(difference.is_none()),
            difference: Some(difference),
        })
    }

    fn picture(&self, image: &Reduction, _: &mut Workspace, job: &Job) -> Result<Picture> {
        Position::new(&self.to, &image.position)?.picture(job)
    }
}
