use serde::{Deserialize, Serialize};

use super::figures::StrategyFigures;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::mastermind::Strategy;
use crate::operations::file_name::FileName;
use crate::operations::operation::Operation;
use crate::operations::workspace::Workspace;
use crate::picture::Picture;

/// Check a saved strategy, and show it in other forms.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MastermindExport {
    /// A strategy file.
    pub strategy: Option<FileName>,
    /// Or its text.
    pub text: Option<String>,
    /// Give it in the notation of Knuth's "The Computer as Master Mind".
    pub knuth: bool,
    /// Give it as a graph for Graphviz.
    pub dot: bool,
    /// Give the guesses that find each secret.
    pub lines: bool,
    /// Show only this many guesses of each game in a graph or a picture.
    pub depth: Option<u32>,
}

/// A saved strategy, in the forms that were asked for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Exported {
    /// Its figures.
    #[serde(flatten)]
    pub figures: StrategyFigures,
    /// Always false: the check confirms its total, but not that this is the least.
    pub proved: bool,
    /// Knuth's notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub knuth: Option<String>,
    /// The graph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dot: Option<String>,
    /// For each secret in dictionary order, the guesses that find it; the last is the secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<Vec<String>>>,
    /// The strategy itself.
    #[serde(skip)]
    pub strategy: Strategy,
}

impl Operation for MastermindExport {
    const NAME: &'static str = "mastermind/export";
    type Answer = Exported;

    fn answer(&self, workspace: &mut Workspace, job: &Job) -> Result<Exported> {
        let strategy = match (&self.strategy, &self.text) {
            (Some(name), None) => Strategy::open(workspace.path(name)?, job)?,
            (None, Some(text)) => Strategy::read(text, job)?,
            _ => return Err(Error::input("give either `strategy` or `text`")),
        };
        Ok(Exported {
            figures: StrategyFigures::of(&strategy),
            proved: strategy.is_proved(),
            knuth: self.knuth.then(|| strategy.to_knuth()),
            dot: self.dot.then(|| strategy.to_dot(self.depth)),
            lines: self.lines.then(|| strategy.lines().collect()),
            strategy,
        })
    }

    fn picture(&self, exported: &Exported, _: &mut Workspace, _: &Job) -> Result<Picture> {
        exported.strategy.picture(self.depth)
    }

    fn file(exported: &Exported) -> Result<String> {
        exported.strategy.to_text()
    }
}
